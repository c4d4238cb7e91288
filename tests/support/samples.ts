import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../../src/platform/package-path.ts';

/** A fictional merchant's statements, and the right answers for them. */
export function sample(name = 'restaurant') {
  const folder = packagePath('samples', name);
  const pdfs = readdirSync(folder)
    .filter((file) => file.endsWith('.pdf'))
    .sort();
  return {
    files: pdfs.map((file) => `${folder}/${file}`),
    truth: JSON.parse(readFileSync(`${folder}/truth.json`, 'utf8')),
  };
}
