import { z } from 'zod';
import type { Db } from '../platform/database/tables.ts';
import { notFound } from '../platform/errors.ts';
import type { JobKind } from '../platform/jobs/job.ts';
import type { Platform } from '../platform/platform.ts';
import type { WorkspaceRow } from './tables.ts';

export const workspaceRefSchema = z.object({ id: z.string(), organisation_id: z.string() });
export type WorkspaceRef = z.infer<typeof workspaceRefSchema>;

/** A workspace as one person has it: the shared files, under that person's staged changes. */
export interface Checkout {
  workspace: WorkspaceRow;
  personId: string;
}

/** The one way to a workspace from an id that a caller sent: functions that take the row trust it. */
export function getWorkspace(db: Db, organisationId: string, id: string): Promise<WorkspaceRow> {
  const own = db.selectFrom('workspaces').selectAll().where('organisation_id', '=', organisationId);
  return own.where('id', '=', id).executeTakeFirstOrThrow(() => notFound('workspace'));
}

/** Runs `work` atomically and alone, with the workspace's row as it is now. */
export function changeWorkspace<Result>(
  platform: Platform,
  { id }: WorkspaceRef,
  work: (trx: Db, current: WorkspaceRow) => Promise<Result>,
): Promise<Result> {
  return platform.transaction(async (trx) => {
    // Writing the row makes other changes to the workspace wait their turn.
    const lock = trx.updateTable('workspaces').set({ id }).where('id', '=', id).returningAll();
    return work(trx, await lock.executeTakeFirstOrThrow(() => notFound('workspace')));
  });
}

/** A new job of a kind replaces the one that waits, so it runs once the workspace has been quiet for `delayMs`. */
export function addWorkspaceJob(
  { jobs }: Platform,
  trx: Db,
  { id, organisation_id }: WorkspaceRef,
  job: { kind: JobKind<WorkspaceRef>; delayMs: number },
): Promise<void> {
  return jobs.add(trx, job.kind, {
    organisationId: organisation_id,
    payload: { id, organisation_id },
    key: id,
    delayMs: job.delayMs,
  });
}
