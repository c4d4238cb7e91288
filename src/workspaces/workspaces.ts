import { z } from 'zod';
import { deleteBlobsLater } from '../assets/assets.ts';
import type { Actor } from '../identity/actor.ts';
import { newRow } from '../platform/database/new-row.ts';
import type { Db } from '../platform/database/tables.ts';
import { sha256 } from '../platform/ids.ts';
import type { Platform } from '../platform/platform.ts';
import { changesOf } from './changes.ts';
import { discardChanges } from './commit.ts';
import { blobFolderOf } from './contents.ts';
import type { WorkspaceRow } from './tables.ts';
import { FOLDER, loadDisplaced, loadShared, loadStaged } from './tree.ts';
import type { Checkout } from './workspace-row.ts';

export const workspaceSchema = z.object({
  id: z.string(),
  name: z.string(),
  version: z.int().describe('The number of the latest version; 0 before the first commit'),
  created_at: z.string(),
  updated_at: z.string().describe('When it was last committed to'),
  file_count: z.int().describe('Of shared files'),
  staged_count: z.int().describe('Of the caller’s staged changes'),
  staged_digest: z.string().describe('Differs whenever what the caller has staged does'),
});
type WorkspaceView = z.infer<typeof workspaceSchema>;

export async function createWorkspace(db: Db, organisationId: string, name: string): Promise<WorkspaceRow> {
  const row = newRow('workspace', organisationId);
  const workspace = { ...row, updated_at: row.created_at, name, version: 0 };
  await db.insertInto('workspaces').values(workspace).execute();
  return workspace;
}

export async function listWorkspaces(db: Db, actor: Actor): Promise<WorkspaceView[]> {
  const rows = await db
    .selectFrom('workspaces')
    .selectAll()
    .where('organisation_id', '=', actor.organisationId)
    .execute();
  rows.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  return Promise.all(rows.map((workspace) => viewWorkspace(db, { workspace, personId: actor.id })));
}

export async function viewWorkspace(db: Db, checkout: Checkout): Promise<WorkspaceView> {
  const { id, name, version, created_at, updated_at } = checkout.workspace;
  const { files } = await db
    .selectFrom('workspace_entries')
    .select((row) => row.fn.countAll().as('files'))
    .where('workspace_id', '=', id)
    .where('removed_in', 'is', null)
    .where('content', '!=', FOLDER.content)
    .executeTakeFirstOrThrow();
  const staged = await loadStaged(db, checkout);
  const changes = staged.size > 0 ? changesOf({ staged, shared: await loadShared(db, checkout.workspace) }) : [];
  const staged_digest = sha256(JSON.stringify([[...staged].sort(), (await loadDisplaced(db, checkout)).size])).slice(
    0,
    16,
  );
  return {
    id,
    name,
    version,
    created_at,
    updated_at,
    file_count: Number(files),
    staged_count: changes.length,
    staged_digest,
  };
}

export async function renameWorkspace(db: Db, workspace: WorkspaceRow, name: string): Promise<WorkspaceRow> {
  await db.updateTable('workspaces').set({ name }).where('id', '=', workspace.id).execute();
  return { ...workspace, name };
}

/** For someone who has left. Nobody else could ever see or discard what they had staged. */
export async function discardStagedBy(platform: Platform, organisationId: string, personId: string): Promise<void> {
  const displaced = platform.db
    .selectFrom('workspace_displaced')
    .select('workspace_id')
    .where('person_id', '=', personId);
  const staged = platform.db
    .selectFrom('workspace_changes')
    .select('workspace_id')
    .where('person_id', '=', personId)
    .union(displaced);
  const own = platform.db.selectFrom('workspaces').selectAll().where('organisation_id', '=', organisationId);
  for (const workspace of await own.where('id', 'in', staged).execute()) {
    await discardChanges(platform, { workspace, personId });
  }
}

/** Its versions, everyone's staged changes and its Markdown go at once; the stored bytes follow in the background. */
export async function deleteWorkspace(platform: Platform, trx: Db, workspace: WorkspaceRow): Promise<void> {
  await trx.deleteFrom('workspaces').where('id', '=', workspace.id).execute();
  await deleteBlobsLater(platform, trx, blobFolderOf(workspace));
}
