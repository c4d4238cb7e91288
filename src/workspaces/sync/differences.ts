import type { FolderScan } from '../../sandbox/sandbox.ts';
import { roomProblem, sizeProblem, type Usage } from '../limits.ts';
import { foldersAbove, isWithinAny, pathProblem } from '../paths.ts';
import { isFolder, type Tree } from '../tree.ts';

/** How a path in the sandbox differs from what was last hydrated or synced. */
export type Difference =
  { path: string; found: 'nothing' | 'folder' } | { path: string; found: 'file'; size: number; md5: string | null };

export interface Refusal {
  path: string;
  reason: string;
}

const PYTHON_CACHE = /(^|\/)(__pycache__|\.ipynb_checkpoints|\.(pytest|mypy|ruff)_cache)(\/|$)|\.py[co]$/;

/** These neither enter a sandbox nor leave it. */
export function isPythonCache(path: string): boolean {
  return PYTHON_CACHE.test(path);
}

/** What should be staged, and what cannot be. A file that a link has replaced is left as it was. */
export function compare(known: Tree, scan: FolderScan): { differences: Difference[]; refusals: Refusal[] } {
  const filePaths = new Set(scan.files.map(({ path }) => path));
  const folders = foldersAbove([...filePaths, ...scan.emptyFolders, ...scan.skipped]);
  for (const path of scan.emptyFolders) folders.add(path);
  const skipped = new Set(scan.skipped);

  const candidates: Difference[] = [];
  for (const path of known.keys()) {
    if (!filePaths.has(path) && !folders.has(path) && !isWithinAny(skipped, path))
      candidates.push({ path, found: 'nothing' });
  }
  for (const path of [...folders].sort()) if (!isFolder(known.get(path))) candidates.push({ path, found: 'folder' });
  for (const file of scan.files)
    if (file.md5 !== known.get(file.path)?.md5) candidates.push({ ...file, found: 'file' });

  const refusals = scan.skipped.map((path) => ({ path, reason: 'Links and special files are skipped.' }));
  const differences: Difference[] = [];
  let usage = usageOf(known);
  for (const candidate of candidates.filter(({ path }) => !isPythonCache(path))) {
    const next = usageAfter(usage, known, candidate);
    const grows = next.entries > usage.entries || next.bytes > usage.bytes;
    const reason = problemOf(candidate) ?? (grows ? roomProblem(next) : null);
    if (reason) refusals.push({ path: candidate.path, reason });
    else {
      differences.push(candidate);
      usage = next;
    }
  }
  return { differences, refusals };
}

function problemOf(difference: Difference): string | null {
  if (difference.found !== 'file') return pathProblem(difference.path);
  return (
    pathProblem(difference.path) ?? sizeProblem(difference.size) ?? (difference.md5 ? null : 'It could not be read.')
  );
}

function usageOf(tree: Tree): Usage {
  let bytes = 0;
  for (const { size } of tree.values()) bytes += size;
  return { entries: tree.size, bytes };
}

function usageAfter({ entries, bytes }: Usage, known: Tree, difference: Difference): Usage {
  const before = known.get(difference.path);
  return {
    entries: entries + Number(difference.found !== 'nothing') - Number(before !== undefined),
    bytes: bytes + (difference.found === 'file' ? difference.size : 0) - (before?.size ?? 0),
  };
}
