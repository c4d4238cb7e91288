import { z } from 'zod';
import { AppError } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { readSetting, type Setting } from '../../platform/settings.ts';
import { credentialSchema } from '../credential.ts';
import { metricSchema } from './metrics.ts';

/** Object and field names go into queries and addresses. */
export const apiNameSchema = z
  .string()
  .trim()
  .regex(/^[a-z]\w{0,99}$/i, 'must be an API name, such as Opportunity or Deal__c');

export const connectionSchema = z.object({
  url: z.string().trim().max(200).describe('The org’s My Domain address, as https://acme.my.salesforce.com'),
  client_id: credentialSchema.describe('The External Client App’s consumer key'),
  client_secret: credentialSchema,
});
export type Connection = z.infer<typeof connectionSchema>;

const mappedFieldSchema = z.object({ metric: metricSchema, field: apiNameSchema });

export const mappingSchema = z.object({
  object: apiNameSchema.default('Opportunity'),
  fields: z.array(mappedFieldSchema).max(100).default([]),
  currency: z
    .string()
    .regex(/^[A-Z]{3}$/, 'must be a code such as USD')
    .default('USD')
    .describe('Of the amounts in Salesforce. A Book in another currency is not synced'),
  send_workbook: z.boolean().default(true),
});
export type Mapping = z.infer<typeof mappingSchema>;

const storedSchema = z.object({
  connection: connectionSchema.nullable().default(null),
  mapping: mappingSchema.prefault({}),
});
export type SalesforceSettings = z.infer<typeof storedSchema>;

export const salesforceSetting: Setting<typeof storedSchema> = {
  name: 'salesforce',
  schema: storedSchema,
  secret: true,
};
export function readSalesforceSettings(platform: Platform, organisationId: string): Promise<SalesforceSettings> {
  return readSetting(platform, organisationId, salesforceSetting);
}

/**
 * The origin of an org, from whatever a person pastes. The secret goes only to Salesforce's own hosts, or to the one
 * other that the server's operator has named.
 */
export function orgOrigin(given: string, alsoAllowed?: string): string {
  const address = given.includes('://') ? given : `https://${given}`;
  const url = URL.canParse(address) ? new URL(address) : null;
  if (url && alsoAllowed && url.origin === new URL(alsoAllowed).origin) return url.origin;
  const host = url?.host.replace(/\.(?:lightning\.force|my\.salesforce-setup)\.com$/, '.my.salesforce.com') ?? '';
  if (url?.protocol === 'https:' && /^(?:[a-z0-9-]+\.)+my\.salesforce\.(?:com|mil)$/.test(host))
    return `https://${host}`;
  throw new AppError(
    'invalid_input',
    'Give your org’s My Domain address, such as https://acme.my.salesforce.com. It is in Setup, under My Domain.',
  );
}
