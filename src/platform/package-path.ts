import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

// Two levels up from both src/platform and dist/platform.
const root = fileURLToPath(new URL('../..', import.meta.url));

/** A file shipped in the package, wherever it is installed. */
export function packagePath(...segments: string[]): string {
  return join(root, ...segments);
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version;
}
