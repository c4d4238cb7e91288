import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packagePath } from '../../src/platform/package-path.ts';

/** The built code, as it ships: tsx would wrap every function and slow it down. */
function built<Module>(path: string): Promise<Module> {
  return import(pathToFileURL(packagePath(`dist/${path}.js`)).href);
}

const { readDocument } = await built<typeof import('../../src/documents/read-document.ts')>('documents/read-document');
const { buildBook, prepareBook } =
  await built<typeof import('../../src/underwriting/build-book.ts')>('underwriting/build-book');
const { DEFAULT_POLICY } = await built<typeof import('../../src/underwriting/policy.ts')>('underwriting/policy');

/** The whole analysis of one file, on this thread: reading, forgery checks, tagging and metrics. Returns its pages. */
export async function analyzeFile(path: string): Promise<number> {
  const name = basename(path);
  const facts = await readDocument({ name, bytes: await readFile(path) });
  const isProven = facts.statements.length > 0 && facts.statements.every(({ reconciled }) => reconciled);
  if (!isProven) throw new Error(`${name} was not read to the cent: ${facts.message}`);
  buildBook(prepareBook([{ id: name, name, facts }]), { corrections: [], policy: DEFAULT_POLICY });
  return facts.pages.length;
}
