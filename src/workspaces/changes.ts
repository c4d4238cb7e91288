import { z } from 'zod';
import { ancestorsOf, byPath, foldersAbove, isWithinAny } from './paths.ts';
import type { Entry } from './tables.ts';
import { contentOf, type Edits, FOLDER, isFile, isFolder, type Layers, type Tree } from './tree.ts';

export const kindSchema = z.enum(['file', 'folder']);
const sideSchema = z.object({ sha256: z.string(), size: z.int() }).nullable();

export const changeSchema = z.object({
  path: z.string(),
  change: z.enum(['added', 'modified', 'deleted']),
  kind: kindSchema.describe('A folder is listed only when it is empty'),
  before: sideSchema.describe('Null for a folder or a new file'),
  after: sideSchema.describe('Null for a folder or a deleted file'),
});
export type Change = z.infer<typeof changeSchema>;

export const stagedChangeSchema = changeSchema.extend({
  conflict: z.boolean().describe('Someone else has committed to this path since the change was made'),
  by_agent: z.boolean(),
});
export type StagedChange = z.infer<typeof stagedChangeSchema>;

/** Edits as people think of them: a folder that comes or goes with its files is not a change of its own. */
export function describeEdits(tree: Tree, edits: Edits): Change[] {
  const implied = foldersAbove([...edits.keys(), ...tree.keys()]);
  const changes: Change[] = [];
  for (const [path, entry] of edits) {
    const earlier = tree.get(path);
    const [before, after] = [sideOf(earlier), sideOf(entry)];
    if (before?.sha256 !== after?.sha256) {
      changes.push({ path, change: after ? (before ? 'modified' : 'added') : 'deleted', kind: 'file', before, after });
    }
    if (isFolder(earlier) !== isFolder(entry) && !implied.has(path)) {
      changes.push({ path, change: isFolder(entry) ? 'added' : 'deleted', kind: 'folder', before: null, after: null });
    }
  }
  return changes.sort(byPath);
}

/** The SHA-256 that each changed file would have, or null for a deleted one. It is what a caller says it has `seen`. */
export function filesAmong(changes: Change[], paths?: string[]): Record<string, string | null> {
  const named = paths && new Set(paths);
  const files = changes.filter(({ kind, path }) => kind === 'file' && (!named || isWithinAny(named, path)));
  return Object.fromEntries(files.map(({ path, after }) => [path, after?.sha256 ?? null]));
}

function sideOf(entry: Entry | null | undefined): Change['before'] {
  return isFile(entry) ? { sha256: entry.content, size: entry.size } : null;
}

export function changesOf(layers: Layers): StagedChange[] {
  const conflicts = conflictsOf(layers);
  const edits: Edits = new Map([...layers.staged].map(([path, { entry }]) => [path, entry]));
  return describeEdits(layers.shared, edits).map((change) => ({
    ...change,
    conflict: conflicts.has(change.path),
    by_agent: layers.staged.get(change.path)?.byAgent ?? false,
  }));
}

/** Staged paths that could not be committed without overwriting something that the person has not seen. */
export function conflictsOf({ shared, staged }: Layers): Set<string> {
  const conflicts = new Set<string>();
  const untouched = [...shared.keys()].filter((path) => !staged.has(path));
  const occupiedFolders = foldersAbove(untouched);
  const isUntouchedFile = (path: string): boolean => isFile(shared.get(path)) && !staged.has(path);
  for (const [path, { entry, base }] of staged) {
    const movedOn = fileContent(base) !== fileContent(contentOf(shared.get(path)));
    const coversFolder = isFile(entry) && occupiedFolders.has(path);
    const liesBelowFile = entry !== null && ancestorsOf(path).some(isUntouchedFile);
    if (movedOn || coversFolder || liesBelowFile) conflicts.add(path);
  }
  return conflicts;
}

function fileContent(content: string | null): string | null {
  return content === FOLDER.content ? null : content;
}
