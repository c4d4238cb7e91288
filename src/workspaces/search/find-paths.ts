import { posix } from 'node:path';
import { byPath } from '../paths.ts';
import type { Tree } from '../tree.ts';
import { fold } from './fold.ts';

export function wordsOf(query: string): string[] {
  return fold(query).replace(/["“”]/g, ' ').split(/\s+/).filter(Boolean);
}

/** The paths that hold every word, whatever its case or accents. A match in the name comes before one in a folder's. */
export function findPaths(tree: Tree, query: string): string[] {
  const words = wordsOf(query);
  return [...tree.keys()]
    .map((path) => ({ path, folded: fold(path) }))
    .filter(({ folded }) => words.every((word) => folded.includes(word)))
    .map(({ path, folded }) => ({ path, rank: rankOf(folded, words) }))
    .sort((a, b) => a.rank - b.rank || byPath(a, b))
    .map(({ path }) => path);
}

function rankOf(path: string, words: string[]): number {
  const name = posix.basename(path);
  const depth = path.split('/').length;
  if (name.startsWith(words[0] ?? '')) return depth;
  return (words.every((word) => name.includes(word)) ? 1000 : 2000) + depth;
}
