import { createHash } from 'node:crypto';
import { z } from 'zod';
import { deleteBlobsLater } from '../assets/assets.ts';
import type { Db } from '../platform/database/tables.ts';
import { AppError } from '../platform/errors.ts';
import { sha256 } from '../platform/ids.ts';
import { type JobHandler, type JobKind, jobHandler } from '../platform/jobs/job.ts';
import type { Platform } from '../platform/platform.ts';
import { MINUTE, timestamp } from '../platform/time.ts';
import type { Entry, WorkspaceRow } from './tables.ts';
import { changeWorkspace, getWorkspace } from './workspace-row.ts';

type Owner = Pick<WorkspaceRow, 'id' | 'organisation_id'>;

/** Content is stored before it is staged, so what is younger than this may be about to be used. */
const GRACE_MS = 30 * MINUTE;

const sweep: JobKind<Owner> = {
  name: 'sweep-workspace',
  payload: z.object({ id: z.string(), organisation_id: z.string() }),
};

export function blobFolderOf(workspace: Owner): string {
  return `workspaces/${workspace.id}/`;
}

export function blobKeyOf(workspace: Owner, content: string): string {
  return blobFolderOf(workspace) + content;
}

export function contentIdOf(workspace: Owner, content: string): string {
  return `${workspace.id}/${content}`;
}

export function readContent({ blobs }: Platform, workspace: Owner, content: string): Promise<Buffer> {
  return blobs.get(blobKeyOf(workspace, content));
}

export async function holdsContent(db: Db, workspace: Owner, content: string): Promise<boolean> {
  const row = db.selectFrom('workspace_contents').select('id').where('id', '=', contentIdOf(workspace, content));
  return (await row.executeTakeFirst()) !== undefined;
}

/** Stores bytes under their SHA-256, once for each workspace. */
export async function storeContent(platform: Platform, workspace: Owner, bytes: Uint8Array): Promise<Entry> {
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
export function sweepLater({ jobs }: Platform, trx: Db, { id, organisation_id }: Owner): Promise<void> {
  const job = { organisationId: organisation_id, payload: { id, organisation_id }, key: id };
  return jobs.add(trx, sweep, { ...job, delayMs: GRACE_MS + MINUTE });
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
export async function sweepContents(platform: Platform, workspace: Owner, cutoff: string): Promise<void> {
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
export async function usedContents(db: Db, { id }: Owner): Promise<Set<string | null>> {
  const staged = db.selectFrom('workspace_changes').select('content').where('workspace_id', '=', id);
  const committed = db.selectFrom('workspace_entries').select('content').where('workspace_id', '=', id);
  return new Set((await staged.union(committed).execute()).map(({ content }) => content));
}
