import { z } from 'zod';
import { AppError } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { changeSetting } from '../../platform/settings.ts';
import { checkMapping } from './fields.ts';
import { METRICS, metricKindSchema, metricSchema } from './metrics.ts';
import { connectedOrg, Org } from './org.ts';
import {
  type Connection,
  connectionSchema,
  type Mapping,
  mappingSchema,
  readSalesforceSettings,
  type SalesforceSettings,
  salesforceSetting,
} from './settings.ts';
import { requestSync } from './sync.ts';

export const setUpSchema = z.object({
  connection: connectionSchema.omit({ client_secret: true }).nullable(),
  mapping: mappingSchema,
  metrics: z.array(z.object({ metric: metricSchema, label: z.string(), kind: metricKindSchema })),
});
type SetUp = z.infer<typeof setUpSchema>;

export async function viewSetUp(platform: Platform, organisationId: string): Promise<SetUp> {
  const { connection, mapping } = await readSalesforceSettings(platform, organisationId);
  return {
    connection: connection && { url: connection.url, client_id: connection.client_id },
    mapping,
    metrics: metricSchema.options.map((metric) => ({
      metric,
      label: METRICS[metric].label,
      kind: METRICS[metric].kind,
    })),
  };
}

/** Nothing is stored unless Salesforce accepts it. */
export async function connect(platform: Platform, organisationId: string, connection: Connection): Promise<SetUp> {
  const org = new Org(platform, connection);
  await org.signIn();
  return change(platform, organisationId, { connection: org.connection });
}

/** The mapping and the links stay, and sync again once it is reconnected. */
export function disconnect(platform: Platform, organisationId: string): Promise<SetUp> {
  return change(platform, organisationId, { connection: null });
}

export async function saveMapping(platform: Platform, organisationId: string, mapping: Mapping): Promise<SetUp> {
  const described = await (await connectedOrg(platform, organisationId)).org.describe(mapping.object);
  if (!described.some(({ name }) => name === 'Name')) {
    throw new AppError('invalid_input', `${mapping.object} has no Name field to find its records by.`);
  }
  const fields = checkMapping(mapping, described).map(({ metric, field }) => ({ metric, field: field.name }));
  return change(platform, organisationId, { mapping: { ...mapping, fields } });
}

async function change(
  platform: Platform,
  organisationId: string,
  settings: Partial<SalesforceSettings>,
): Promise<SetUp> {
  await changeSetting(platform, organisationId, salesforceSetting, async (stored, trx) => {
    await requestSync(platform, trx, { organisation_id: organisationId });
    return { ...stored, ...settings };
  });
  return viewSetUp(platform, organisationId);
}
