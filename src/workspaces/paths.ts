import { posix } from 'node:path';
import { z } from 'zod';
import { distinctFileName } from '../platform/text.ts';

const MAX_NAME_BYTES = 255;
const MAX_PATH_BYTES = 1024;

/** Why a path cannot name something in a workspace, or null if it can. */
export function pathProblem(path: string): string | null {
  const names = path.split('/');
  if (names.some((name) => /^\.{0,2}$/.test(name))) {
    return 'A path is names joined by single slashes, such as memos/june.docx, with no "." or "..".';
  }
  if (/[\p{Cc}\p{Surrogate}\\]/u.test(path)) return 'A name cannot hold a backslash or a control character.';
  if (Buffer.byteLength(path) > MAX_PATH_BYTES || names.some((name) => Buffer.byteLength(name) > MAX_NAME_BYTES)) {
    return `A name may be at most ${MAX_NAME_BYTES} bytes long, and a path ${MAX_PATH_BYTES}.`;
  }
  return null;
}

export const pathSchema = z
  .string()
  .superRefine((path, context) => {
    const problem = pathProblem(path);
    if (problem) context.addIssue(problem);
  })
  .describe('From the top of the workspace, such as memos/june.docx');

/** The folders that lead to a path, outermost first. */
export function ancestorsOf(path: string): string[] {
  const ancestors: string[] = [];
  for (let end = path.indexOf('/'); end > 0; end = path.indexOf('/', end + 1)) ancestors.push(path.slice(0, end));
  return ancestors;
}

export function foldersAbove(paths: Iterable<string>): Set<string> {
  const folders = new Set<string>();
  for (const path of paths) {
    const parent = path.slice(0, Math.max(0, path.lastIndexOf('/')));
    if (!folders.has(parent)) for (const ancestor of ancestorsOf(path)) folders.add(ancestor);
  }
  return folders;
}

/** The path itself counts. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

export function isWithinAny(folders: ReadonlySet<string>, path: string): boolean {
  return folders.size > 0 && (folders.has(path) || ancestorsOf(path).some((ancestor) => folders.has(ancestor)));
}

/** A free path beside this one: `memos/june (2).docx`. */
export function pathBeside(path: string, taken: Iterable<string>): string {
  const folder = posix.dirname(path);
  const names = [...taken, path]
    .filter((other) => posix.dirname(other) === folder)
    .map((other) => posix.basename(other));
  const characters = [...distinctFileName(posix.basename(path), new Set(names))];
  while (Buffer.byteLength(characters.join('')) > MAX_NAME_BYTES) characters.shift();
  return posix.join(folder, characters.join(''));
}

export function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : Number(a.path > b.path);
}
