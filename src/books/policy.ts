import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { publishEvent } from '../platform/outbox.ts';
import type { Platform } from '../platform/platform.ts';
import { changeSetting, readSetting, type Setting } from '../platform/settings.ts';
import { type Policy, policySchema } from '../underwriting/policy.ts';
import { statedHoldbackLimits, withHoldbackLimit } from '../underwriting/programs.ts';

/** As it was sent, with the limit on holdback that came of it. */
const storedSchema = policySchema.extend({ holdback_limit: z.number().optional() });
type StoredPolicy = z.infer<typeof storedSchema>;

const policySetting: Setting<typeof storedSchema> = { name: 'policy', schema: storedSchema };
const OPEN_DEALS = ['new', 'in_review', 'approved'] as const;

export async function readPolicy(platform: Platform, organisationId: string): Promise<Policy> {
  return inForce(await readSetting(platform, organisationId, policySetting));
}

function inForce({ holdback_limit, ...policy }: StoredPolicy): Policy {
  const programs = policy.programs.map((program) => withHoldbackLimit(program));
  return withHoldbackLimit({ ...policy, programs }, holdback_limit);
}

/** A caller may change either `max_holdback` or the rule on holdback, and the other follows. */
function toStore(sent: Policy, stored: StoredPolicy): StoredPolicy {
  const current = inForce(stored).max_holdback;
  const stated = statedHoldbackLimits(sent);
  const changed = isDeepStrictEqual(stated, statedHoldbackLimits(stored))
    ? []
    : stated.filter((one) => one !== current);
  return { ...sent, holdback_limit: changed.length > 0 ? Math.min(...changed) : current };
}

/** Every Book follows the new policy at its next read. Connectors are told of those whose deal is still open. */
export function changePolicy(
  platform: Platform,
  organisationId: string,
  change: (policy: Policy) => Policy,
): Promise<Policy> {
  return changeSetting(platform, organisationId, policySetting, async (stored, trx) => {
    const policy = toStore(change(inForce(stored)), stored);
    const books = trx.selectFrom('books').select('id').where('organisation_id', '=', organisationId);
    for (const { id } of await books.where('deal_status', 'in', OPEN_DEALS).execute()) {
      await publishEvent(platform, trx, { type: 'book.changed', organisation_id: organisationId, subject: id });
    }
    return policy;
  }).then(inForce);
}
