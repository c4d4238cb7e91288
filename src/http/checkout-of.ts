import type { Actor } from '../identity/actor.ts';
import type { Platform } from '../platform/platform.ts';
import { type Checkout, getWorkspace } from '../workspaces/workspace-row.ts';

export interface WorkspaceCall {
  platform: Platform;
  actor: Actor;
  params: { id: string };
}

/** The workspace that a route's `{id}` names, as the caller has it, if it is the caller's organisation's. */
export async function checkoutOf({ platform, actor, params }: WorkspaceCall): Promise<Checkout> {
  return { workspace: await getWorkspace(platform.db, actor.organisationId, params.id), personId: actor.id };
}
