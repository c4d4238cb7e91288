import { z } from 'zod';
import { AppError } from '../platform/errors.ts';
import type { Platform } from '../platform/platform.ts';
import { assertUnchanged, type Fields } from '../platform/stale.ts';
import { timestamp } from '../platform/time.ts';
import { inBatches } from './batches.ts';
import { type Change, changesOf, conflictsOf, describeEdits, filesAmong } from './changes.ts';
import { foldersAbove, isWithinAny } from './paths.ts';
import { type Staging, withStaging } from './staging.ts';
import {
  contentOf,
  type Edits,
  editsBetween,
  isFile,
  isFolder,
  type Layers,
  loadDisplaced,
  overlay,
  type Tree,
} from './tree.ts';
import type { Checkout } from './workspace-row.ts';

export const commitResultSchema = z.object({
  version: z.int().describe('The workspace’s latest version, which is new unless nothing was staged'),
  committed: z.int().describe('How many changes went into it'),
});

interface Choice {
  /** A folder stands for all that is staged in it. By default, everything. */
  paths?: string[];
  seen?: Fields;
}

interface Commit extends Choice {
  author: string;
  message?: string;
}

const NAMED_IN_MESSAGE = 3;

/** Makes staged changes a new version. If any of them is in conflict, none is committed. */
export function commitChanges(
  platform: Platform,
  checkout: Checkout,
  { author, message, paths, seen }: Commit,
): Promise<z.infer<typeof commitResultSchema>> {
  return withStaging(platform, checkout, async (staging) => {
    const { shared, staged } = staging.layers;
    const chosen = await chooseAsSeen(staging, { paths, seen }, 'commit');
    const conflicts = [...conflictsOf(staging.layers)].filter((path) => chosen.has(path));
    if (conflicts.length > 0) {
      throw new AppError(
        'conflict',
        `Someone else has changed ${someOf(conflicts)} meanwhile. Resolve that, then commit. Nothing was committed.`,
      );
    }
    const next = overlay({ shared, staged: new Map([...staged].filter(([path]) => chosen.has(path))) });
    const edits = editsBetween(shared, next);
    const changes = describeEdits(shared, edits);
    await staging.unstage([...chosen]);
    if (edits.size === 0) return { version: staging.checkout.workspace.version, committed: 0 };

    const about = { author, message: message || summaryOf(changes), change_count: changes.length };
    const version = await writeVersion(staging, edits, about);
    await dropFulfilled(staging, next);
    return { version, committed: changes.length };
  });
}

export function discardChanges(platform: Platform, checkout: Checkout, choice: Choice = {}): Promise<void> {
  return withStaging(platform, checkout, async (staging) =>
    staging.unstage([...(await chooseAsSeen(staging, choice, 'discard'))]),
  );
}

/** "Everything" takes in the uploads that the agent has deleted, so that nothing is left to undo. */
async function chooseAsSeen(
  { layers, trx, checkout }: Staging,
  { paths, seen }: Choice,
  action: 'commit' | 'discard',
): Promise<Set<string>> {
  if (seen) assertUnchanged(seen, { files: filesAmong(changesOf(layers), paths) });
  const displaced = paths ? [] : (await loadDisplaced(trx, checkout)).keys();
  return new Set([...choose(layers, paths, action), ...displaced]);
}

/** The staged paths at and below those named, and the folders that came or went only with them. */
export function choose(
  { shared, staged }: Layers,
  paths: string[] | undefined,
  action: 'commit' | 'discard',
): Set<string> {
  if (!paths) return new Set(staged.keys());
  const parents = foldersAbove(staged.keys());
  const unknown = paths.filter((path) => !staged.has(path) && !parents.has(path));
  if (unknown.length > 0)
    throw new AppError('not_found', `Nothing is staged at ${someOf(unknown)}. Nothing was changed.`);

  const named = new Set(paths);
  const chosen = new Set([...staged.keys()].filter((path) => isWithinAny(named, path)));
  const above = [...foldersAbove(chosen)].filter((folder) => staged.has(folder) && !chosen.has(folder));
  const stillNeeded = foldersAbove([...staged.keys()].filter((path) => !chosen.has(path) && !above.includes(path)));
  for (const folder of above) {
    const [before, after] = [shared.get(folder), staged.get(folder)?.entry];
    const [kept, other] = action === 'commit' ? [after, before] : [before, after];
    if (isFolder(kept) && isFile(other)) {
      throw new AppError('invalid_input', `${folder} changes between a file and a folder, so ${action} all of it.`);
    }
    if (!isFile(kept) && !isFile(other) && (isFolder(kept) || !stillNeeded.has(folder))) chosen.add(folder);
  }
  return chosen;
}

async function writeVersion(
  { trx, checkout }: Staging,
  edits: Edits,
  about: { author: string; message: string; change_count: number },
): Promise<number> {
  const { id: workspace_id, version } = checkout.workspace;
  const [number, now] = [version + 1, timestamp()];
  const current = trx
    .updateTable('workspace_entries')
    .where('workspace_id', '=', workspace_id)
    .where('removed_in', 'is', null);
  for (const batch of inBatches([...edits])) {
    const paths = batch.map(([path]) => path);
    const added = batch.flatMap(([path, entry]) => (entry ? { ...entry, workspace_id, path, added_in: number } : []));
    await current.where('path', 'in', paths).set({ removed_in: number }).execute();
    if (added.length > 0) await trx.insertInto('workspace_entries').values(added).execute();
  }
  await trx
    .insertInto('workspace_versions')
    .values({ ...about, workspace_id, number, created_at: now })
    .execute();
  await trx
    .updateTable('workspaces')
    .set({ version: number, updated_at: now })
    .where('id', '=', workspace_id)
    .execute();
  return number;
}

/** A staged change that the shared files now agree with is no longer a change, whoever's it is. */
async function dropFulfilled(staging: Staging, shared: Tree): Promise<void> {
  const rows = await staging.trx
    .selectFrom('workspace_changes')
    .select(['person_id', 'path', 'content'])
    .where('workspace_id', '=', staging.checkout.workspace.id)
    .execute();
  const fulfilled = rows.filter(({ path, content }) => content === contentOf(shared.get(path)));
  for (const personId of new Set(fulfilled.map((row) => row.person_id))) {
    const paths = fulfilled.filter((row) => row.person_id === personId).map((row) => row.path);
    await staging.unstage(paths, personId);
  }
}

function summaryOf(changes: Change[]): string {
  const kinds = new Set(changes.map(({ change }) => change));
  const verb = kinds.size > 1 || kinds.has('modified') ? 'Update' : kinds.has('added') ? 'Add' : 'Delete';
  return `${verb} ${someOf(changes.map(({ path }) => path))}`;
}

function someOf(paths: string[]): string {
  const named = paths.slice(0, NAMED_IN_MESSAGE).join(', ');
  return paths.length > NAMED_IN_MESSAGE ? `${named} and ${paths.length - NAMED_IN_MESSAGE} more` : named;
}
