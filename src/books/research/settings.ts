import { z } from 'zod';
import { AppError } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { changeSetting, readSetting, type Setting } from '../../platform/settings.ts';

const visibleSchema = z.object({
  service: z.enum(['off', 'searxng', 'brave']).default('off'),
  url: z
    .url({ protocol: /^https?$/, error: 'must be an http:// or https:// address' })
    .max(500)
    .refine((url) => !URL.canParse(url) || !new URL(url).username, 'must not hold a user name or password')
    .nullable()
    .default(null)
    .describe('The address of the SearXNG server'),
  allow_private: z.boolean().default(false).describe('Lets that one address be on a private network'),
  automatic: z.boolean().default(true).describe('Researches each Book once its documents are read'),
});

const apiKeySchema = z
  .string()
  .trim()
  .regex(/^[\x21-\x7e]{1,200}$/, 'must be the key alone, with no spaces');
const storedSchema = visibleSchema.extend({ api_key: apiKeySchema.nullable().default(null) });
export type ResearchSettings = z.infer<typeof storedSchema>;

export const researchSettingsViewSchema = visibleSchema.extend({ has_api_key: z.boolean() });
export const researchSettingsEditSchema = visibleSchema.extend({
  api_key: apiKeySchema.optional().describe('The Brave Search key. Leave it out to keep the stored one'),
});

const setting: Setting<typeof storedSchema> = { name: 'research', schema: storedSchema, secret: true };

export function readResearchSettings(
  store: Pick<Platform, 'db' | 'secrets'>,
  organisationId: string,
): Promise<ResearchSettings> {
  return readSetting(store, organisationId, setting);
}

export function viewOfSettings({ api_key, ...visible }: ResearchSettings): z.infer<typeof researchSettingsViewSchema> {
  return { ...visible, has_api_key: api_key !== null };
}

/** A key is kept only while its service is the one in use. */
export function writeResearchSettings(
  platform: Platform,
  organisationId: string,
  edit: z.infer<typeof researchSettingsEditSchema>,
): Promise<ResearchSettings> {
  return changeSetting(platform, organisationId, setting, (stored) => {
    const settings = { ...edit, api_key: edit.service === 'brave' ? (edit.api_key ?? stored.api_key) : null };
    if (settings.service === 'searxng' && !settings.url)
      throw new AppError('invalid_input', 'Enter the address of the SearXNG server.');
    if (settings.service === 'brave' && !settings.api_key)
      throw new AppError('invalid_input', 'Enter a Brave Search API key.');
    return settings;
  });
}
