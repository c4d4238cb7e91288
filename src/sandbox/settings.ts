import { z } from 'zod';
import type { Setting } from '../platform/settings.ts';

const VERSION = String.raw`(==|>=|<=|~=|!=|<|>)[\w.*+]+`;
/** A name with optional extras and versions. Never an address or an option, which would steer pip elsewhere. */
const REQUIREMENT = new RegExp(String.raw`^[a-z0-9][\w.-]*(\[[\w,.-]+\])?(${VERSION}(,${VERSION})*)?$`, 'i');
const HOST_PATTERN = /^(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)+$/;

export const sandboxSettingsSchema = z.object({
  packages: z
    .array(z.string().trim().max(100).regex(REQUIREMENT, 'must look like statsmodels or statsmodels==0.14.4'))
    .max(50)
    .default([])
    .describe('Python packages that every sandbox has, beside the standard set'),
  network: z
    .enum(['open', 'allowlist', 'off'])
    .default('open')
    .describe('open: the public internet. allowlist: the pip index and allowed_hosts. off: nothing, not even pip'),
  allowed_hosts: z
    .array(z.string().trim().toLowerCase().max(253).regex(HOST_PATTERN, 'must look like example.com or *.example.com'))
    .max(200)
    .default([]),
  sensitive_chats_may_open: z
    .boolean()
    .default(true)
    .describe('Whether a user may open the network of a chat that holds mail, a tax return or a credit report'),
});
export type SandboxSettings = z.infer<typeof sandboxSettingsSchema>;

export const sandboxSetting: Setting<typeof sandboxSettingsSchema> = { name: 'sandbox', schema: sandboxSettingsSchema };
