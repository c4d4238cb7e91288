import { unassignAll } from '../deals/queue/submissions.ts';
import type { Actor } from '../identity/actor.ts';
import { removeMember } from '../identity/organisations.ts';
import type { Platform } from '../platform/platform.ts';
import { discardStagedBy } from '../workspaces/workspaces.ts';
import { revokeEmbedsBy } from './embeds/embeds.ts';
import { disconnect } from './gmail/accounts.ts';

/** Removes a member, with every way in that they made. The result tells whether Google has ended their grant. */
export async function offboard(platform: Platform, actor: Actor, userId: string): Promise<{ revoked: boolean }> {
  const leaver = { id: userId, organisationId: actor.organisationId };
  const result = await disconnect(platform, leaver, () =>
    removeMember(platform.db, actor, userId, (trx) => revokeEmbedsBy(platform, trx, leaver)),
  );
  await unassignAll(platform.db, actor.organisationId, userId);
  await discardStagedBy(platform, actor.organisationId, userId);
  return result;
}
