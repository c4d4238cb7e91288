import { z } from 'zod';
import type { Db } from '../platform/database/tables.ts';
import { AppError, notFound } from '../platform/errors.ts';
import type { Platform } from '../platform/platform.ts';
import { changeSchema, describeEdits } from './changes.ts';
import { ancestorsOf, isWithinAny } from './paths.ts';
import { withStaging } from './staging.ts';
import type { WorkspaceRow } from './tables.ts';
import { editsBetween, isFile, loadShared, overlay, type Tree } from './tree.ts';
import type { Checkout } from './workspace-row.ts';

export const versionNumberSchema = z.coerce.number().int().min(0).max(2_000_000_000);

const versionSchema = z.object({
  number: z.int(),
  created_at: z.string(),
  author: z.string(),
  message: z.string(),
  change_count: z.int(),
});
export const versionDetailSchema = versionSchema.extend({ changes: z.array(changeSchema) });

export const historyQuerySchema = z.object({
  path: z.string().max(1024).optional().describe('Only the versions that changed this file'),
  before: versionNumberSchema.optional().describe('The next_before of the page before'),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});
export const historySchema = z.object({
  versions: z.array(versionSchema),
  next_before: z.int().nullable().describe('Null on the last page'),
});

const COLUMNS = ['number', 'created_at', 'author', 'message', 'change_count'] as const;

export async function listVersions(
  db: Db,
  workspace: WorkspaceRow,
  { path, before, limit }: z.infer<typeof historyQuerySchema>,
): Promise<z.infer<typeof historySchema>> {
  let query = db.selectFrom('workspace_versions').select(COLUMNS).where('workspace_id', '=', workspace.id);
  if (before !== undefined) query = query.where('number', '<', before);
  if (path !== undefined) {
    const lives = db.selectFrom('workspace_entries').where('workspace_id', '=', workspace.id).where('path', '=', path);
    query = query.where((row) =>
      row.or([
        row('number', 'in', lives.select('added_in')),
        row('number', 'in', lives.select('removed_in').$narrowType<{ removed_in: number }>()),
      ]),
    );
  }
  const rows = await query
    .orderBy('number', 'desc')
    .limit(limit + 1)
    .execute();
  const versions = rows.slice(0, limit);
  return { versions, next_before: rows.length > limit ? (versions.at(-1)?.number ?? null) : null };
}

export async function viewVersion(
  db: Db,
  workspace: WorkspaceRow,
  number: number,
): Promise<z.infer<typeof versionDetailSchema>> {
  const versions = db.selectFrom('workspace_versions').select(COLUMNS).where('workspace_id', '=', workspace.id);
  const version = await versions.where('number', '=', number).executeTakeFirstOrThrow(() => notFound('version'));
  const before = await loadShared(db, workspace, { version: number - 1 });
  const after = await loadShared(db, workspace, { version: number });
  return { ...version, changes: describeEdits(before, editsBetween(before, after)) };
}

/** Stages whatever makes these paths, or the whole workspace, as they were in a version. History is not rewritten. */
export function restoreVersion(
  platform: Platform,
  checkout: Checkout,
  version: number,
  paths?: string[],
): Promise<void> {
  return withStaging(platform, checkout, async (staging) => {
    const then = await loadShared(staging.trx, staging.checkout.workspace, { version });
    const now = overlay(staging.layers);
    const missing = paths?.find((path) => !then.has(path));
    if (missing) throw new AppError('not_found', `Version ${version} has no ${missing}.`);

    const edits = editsBetween(paths ? partOf(now, paths) : now, paths ? partOf(then, paths) : then);
    const precious = [...edits.keys()].find((path) => isFile(staging.layers.staged.get(path)?.entry));
    if (precious) {
      throw new AppError(
        'conflict',
        `You have a staged change to ${precious}, which this would replace. Commit or discard it first.`,
      );
    }
    await staging.stage(edits);
  });
}

/** The paths, what is in them, and the way to them. */
function partOf(tree: Tree, paths: string[]): Tree {
  const [named, leading] = [new Set(paths), new Set(paths.flatMap(ancestorsOf))];
  return new Map([...tree].filter(([path]) => leading.has(path) || isWithinAny(named, path)));
}
