import { z } from 'zod';
import type { Setting } from '../../platform/settings.ts';
import { nameSchema } from '../../platform/text.ts';
import { domainOf } from './authentication.ts';

/** Anyone can get an address at these. */
const PUBLIC_DOMAINS =
  /^(gmail|googlemail|outlook|hotmail|live|msn|yahoo|aol|icloud|me|protonmail|gmx)\.com$|^proton\.me$/;

const senderSchema = z.object({
  from: z
    .string()
    .trim()
    .toLowerCase()
    .overwrite((text) => text.replace(/^\*?@/, ''))
    .max(254)
    .regex(/^([^\s@]+@)?[a-z\d-]+(\.[a-z\d-]+)+$/, 'must be an address or a domain')
    .refine((from) => !PUBLIC_DOMAINS.test(from), 'is open to everyone. Give the whole address')
    .describe('An address, or a domain for everyone at it'),
  broker: nameSchema,
  assignee_id: z.string().max(100).nullable().default(null).describe('Who gets this sender’s deals'),
});
export type Sender = z.infer<typeof senderSchema>;

const intakeSchema = z.object({
  senders: z
    .array(senderSchema)
    .max(2000)
    .refine((senders) => new Set(senders.map(({ from }) => from)).size === senders.length, 'A sender is listed twice')
    .default([]),
  share_among: z
    .array(z.string().max(100))
    .max(200)
    .default([])
    .describe('Members’ ids. A deal whose sender has no assignee goes to the one with the fewest open deals'),
  receipt: z.boolean().default(false).describe('Answer each new submission with a receipt'),
});
export type IntakeRules = z.infer<typeof intakeSchema>;
export const intakeSettings: Setting<typeof intakeSchema> = { name: 'intake', schema: intakeSchema };

/** A rule for the address wins over one for its domain. */
export function allowedSender({ senders }: IntakeRules, address: string): Sender | undefined {
  return senders.find(({ from }) => from === address) ?? senders.find(({ from }) => from === domainOf(address));
}
