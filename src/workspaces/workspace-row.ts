import type { Db } from '../platform/database/tables.ts';
import { notFound } from '../platform/errors.ts';
import type { Platform } from '../platform/platform.ts';
import type { WorkspaceRow } from './tables.ts';

/** A workspace as one person has it: the shared files, under that person's staged changes. */
export interface Desk {
  workspace: WorkspaceRow;
  personId: string;
}

/** The one way to a workspace from an id that a caller sent: functions that take the row trust it. */
export function getWorkspace(db: Db, organisationId: string, id: string): Promise<WorkspaceRow> {
  const own = db.selectFrom('workspaces').selectAll().where('organisation_id', '=', organisationId);
  return own.where('id', '=', id).executeTakeFirstOrThrow(() => notFound('workspace'));
}

/** Inside a transaction this makes other changes to the workspace wait their turn. */
export function lockWorkspace(trx: Db, { id }: Pick<WorkspaceRow, 'id'>): Promise<WorkspaceRow> {
  const touch = trx.updateTable('workspaces').set({ id }).where('id', '=', id);
  return touch.returningAll().executeTakeFirstOrThrow(() => notFound('workspace'));
}

/** Runs `work` atomically and alone, with the workspace's row as it is now. */
export function changeWorkspace<Result>(
  platform: Platform,
  workspace: Pick<WorkspaceRow, 'id'>,
  work: (trx: Db, current: WorkspaceRow) => Promise<Result>,
): Promise<Result> {
  return platform.transaction(async (trx) => work(trx, await lockWorkspace(trx, workspace)));
}
