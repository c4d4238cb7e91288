import { readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { packagePath } from '../../platform/package-path.ts';

/** The code that runs inside a sandbox, by path relative to its folder. */
export async function readGuestFiles(): Promise<Map<string, Buffer>> {
  const root = packagePath('src/sandbox/guest');
  const entries = await readdir(root, { recursive: true, withFileTypes: true });
  const paths = entries
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)))
    .filter((path) => !/__pycache__|(^|\/)\./.test(path))
    .sort();
  return new Map(await Promise.all(paths.map(async (path) => [path, await readFile(join(root, path))] as const)));
}
