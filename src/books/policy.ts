import { publishEvent } from '../platform/outbox.ts';
import type { Platform } from '../platform/platform.ts';
import { changeSetting, readSetting, type Setting } from '../platform/settings.ts';
import { type Policy, policySchema } from '../underwriting/policy.ts';

const policySetting: Setting<typeof policySchema> = { name: 'policy', schema: policySchema };
const OPEN_DEALS = ['new', 'in_review', 'approved'] as const;

export function readPolicy(platform: Platform, organisationId: string): Promise<Policy> {
  return readSetting(platform, organisationId, policySetting);
}

/** Every Book follows the new policy at its next read. Connectors are told of those whose deal is still open. */
export function changePolicy(
  platform: Platform,
  organisationId: string,
  change: (policy: Policy) => Policy,
): Promise<Policy> {
  return changeSetting(platform, organisationId, policySetting, async (stored, trx) => {
    const policy = change(stored);
    const books = trx.selectFrom('books').select('id').where('organisation_id', '=', organisationId);
    for (const { id } of await books.where('deal_status', 'in', OPEN_DEALS).execute()) {
      await publishEvent(platform, trx, { type: 'book.changed', organisation_id: organisationId, subject: id });
    }
    return policy;
  });
}
