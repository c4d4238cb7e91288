import { createHash } from 'node:crypto';
import { deleteBlobsLater } from '../assets/assets.ts';
import type { Db } from '../platform/database/tables.ts';
import { AppError } from '../platform/errors.ts';
import { sha256 } from '../platform/ids.ts';
import { type JobHandler, type JobKind, jobHandler } from '../platform/jobs/job.ts';
import type { Platform } from '../platform/platform.ts';
import { MINUTE, timestamp } from '../platform/time.ts';
import type { Entry } from './tables.ts';
import {
  addWorkspaceJob,
  changeWorkspace,
  getWorkspace,
  type WorkspaceRef,
  workspaceRefSchema,
} from './workspace-row.ts';

/** Content is stored before it is staged, so what is younger than this may be about to be used. */
const GRACE_MS = 30 * MINUTE;

const sweep: JobKind<WorkspaceRef> = {
  name: 'sweep-workspace',
  payload: workspaceRefSchema,
};

export function blobFolderOf(workspace: WorkspaceRef): string {
  return `workspaces/${workspace.id}/`;
}

export function blobKeyOf(workspace: WorkspaceRef, content: string): string {
  return blobFolderOf(workspace) + content;
}

export function contentIdOf(workspace: WorkspaceRef, content: string): string {
  return `${workspace.id}/${content}`;
}

export function readContent({ blobs }: Platform, workspace: WorkspaceRef, content: string): Promise<Buffer> {
  return blobs.get(blobKeyOf(workspace, content));
}

export async function holdsContent(db: Db, workspace: WorkspaceRef, content: string): Promise<boolean> {
  const row = db.selectFrom('workspace_contents').select('id').where('id', '=', contentIdOf(workspace, content));
  return (await row.executeTakeFirst()) !== undefined;
}

/** Stores bytes under their SHA-256, once for each workspace. */
export async function storeContent(platform: Platform, workspace: WorkspaceRef, bytes: Uint8Array): Promise<Entry> {
  const content = sha256(bytes);
  const stored_at = timestamp();
  const row = { id: contentIdOf(workspace, content), workspace_id: workspace.id, sha256: content, stored_at };
  await changeWorkspace(platform, workspace, async (trx) => {
    await trx
      .insertInto('workspace_contents')
      .values({ ...row, indexed: 0, words: '' })
      .onConflict((conflict) => conflict.column('id').doUpdateSet({ stored_at }))
      .execute();
    await sweepLater(platform, trx, workspace);
  });
  const key = blobKeyOf(workspace, content);
  if (!(await platform.blobs.has(key))) await platform.blobs.put(key, bytes);
  // The workspace may have been deleted, and its folder cleared, while the bytes were on their way.
  await getWorkspace(platform.db, workspace.organisation_id, workspace.id).catch(async (error: unknown) => {
    if (error instanceof AppError) await deleteBlobsLater(platform, platform.db, blobFolderOf(workspace));
    throw error;
  });
  return { content, md5: createHash('md5').update(bytes).digest('hex'), size: bytes.length };
}

/** Has content that was discarded, or replaced before any commit, deleted. */
export function sweepLater(platform: Platform, trx: Db, workspace: WorkspaceRef): Promise<void> {
  return addWorkspaceJob(platform, trx, workspace, { kind: sweep, delayMs: GRACE_MS + MINUTE });
}

export function sweepHandler(platform: Platform): JobHandler {
  return jobHandler({
    kind: sweep,
    concurrency: 1,
    maxAttempts: 10,
    run: (workspace) => sweepContents(platform, workspace, timestamp(-GRACE_MS)),
  });
}

/** Deletes content stored before `cutoff` that no version and no staging area uses. */
export async function sweepContents(platform: Platform, workspace: WorkspaceRef, cutoff: string): Promise<void> {
  const { db, blobs } = platform;
  const stored = db.selectFrom('workspace_contents').select('sha256').where('workspace_id', '=', workspace.id);
  const old = await stored.where('stored_at', '<', cutoff).execute();
  const used = await usedContents(db, workspace);
  for (const { sha256: content } of old.filter((row) => !used.has(row.sha256))) {
    // Only storing it again can bring unused content back into use, and that renews its date.
    await platform.transaction(async (trx) => {
      const row = trx.deleteFrom('workspace_contents').where('id', '=', contentIdOf(workspace, content));
      const { numDeletedRows } = await row.where('stored_at', '<', cutoff).executeTakeFirst();
      if (numDeletedRows > 0n) await blobs.delete(blobKeyOf(workspace, content));
    });
  }
}

/** One statement, so that content which a commit is moving from one table to the other is seen in either. */
export async function usedContents(db: Db, { id }: WorkspaceRef): Promise<Set<string | null>> {
  const staged = db.selectFrom('workspace_changes').select('content').where('workspace_id', '=', id);
  const committed = db.selectFrom('workspace_entries').select('content').where('workspace_id', '=', id);
  const displaced = db.selectFrom('workspace_displaced').select('content').where('workspace_id', '=', id);
  return new Set((await staged.union(displaced).union(committed).execute()).map(({ content }) => content));
}
