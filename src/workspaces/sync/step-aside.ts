import { ancestorsOf, foldersAbove, pathBeside } from '../paths.ts';
import { contentOf, type Edits, isFile, type Layers, type Tree } from '../tree.ts';

/**
 * While a turn runs, its person may stage a file at the same path, by an upload or in another chat. That file exists
 * nowhere else, so it stays, and the agent's goes beside it. `copies` remembers where, by the contested path.
 */
export function stepAside(edits: Edits, known: Tree, layers: Layers, copies: Map<string, string>): Edits {
  const theirs = new Set<string>();
  for (const [path, { entry }] of layers.staged) {
    const agreed = [known.get(path), edits.get(path)].some((ours) => contentOf(ours) === contentOf(entry));
    if (isFile(entry) && !agreed) theirs.add(path);
  }
  if (theirs.size === 0) return edits;

  const theirFolders = foldersAbove(theirs);
  const placed: Edits = new Map();
  for (const [path, entry] of edits) {
    const coversFolder = isFile(entry) && theirFolders.has(path);
    const contested = [...ancestorsOf(path), path].find((each) => theirs.has(each)) ?? (coversFolder ? path : null);
    if (contested === null) placed.set(path, entry);
    else if (entry || copies.has(contested)) {
      const taken = (): string[] => [
        ...layers.shared.keys(),
        ...layers.staged.keys(),
        ...edits.keys(),
        ...copies.values(),
      ];
      const copy = copies.get(contested) ?? pathBeside(contested, taken());
      copies.set(contested, copy);
      placed.set(copy + path.slice(contested.length), entry);
    }
  }
  return placed;
}
