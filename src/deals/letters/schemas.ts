import { z } from 'zod';
import { emailSchema } from '../../identity/people.ts';
import type { OrganisationRow } from '../../platform/database/tables.ts';
import { type LetterKind, letterKindSchema } from './templates.ts';

export const letterEditSchema = z
  .object({
    to: z.array(emailSchema).max(10),
    subject: z
      .string()
      .overwrite((text) => text.replace(/\s+/g, ' '))
      .trim()
      .min(1)
      .max(500),
    body: z.string().trim().min(1).max(50_000),
  })
  .partial();
export type LetterEdit = z.infer<typeof letterEditSchema>;

export const newLetterSchema = letterEditSchema.extend({
  kind: letterKindSchema.exclude(['receipt']).describe('What is left out comes from this kind’s template'),
  offer_id: z.string().max(100).optional().describe('For an offer: the saved offer'),
});
export type NewLetter = z.infer<typeof newLetterSchema>;

export const letterSchema = z.object({
  id: z.string(),
  kind: letterKindSchema,
  to: z.array(z.string()),
  subject: z.string(),
  body: z.string(),
  offer_id: z.string().nullable(),
  status: z.enum(['draft', 'sending', 'sent', 'failed']).describe('failed: it can be edited and sent again'),
  problem: z.string().nullable().describe('Why it cannot be sent as it stands'),
  error: z.string().nullable().describe('What the mail server said at the latest attempt'),
  by_hand: z.boolean().describe('A person sent it some other way, and said so'),
  sent_by: z.string().nullable(),
  sent_at: z.string().nullable(),
  created_at: z.string(),
});
export type Letter = z.infer<typeof letterSchema>;

/** What a letter was drafted from. */
export interface Grounds {
  stip_ids?: string[];
  offer_id?: string;
  decision_id?: string;
}

export interface LetterRow extends OrganisationRow, Pick<Letter, 'subject' | 'body' | 'status' | 'error'> {
  book_id: string;
  kind: LetterKind;
  recipients: string;
  grounds: string;
  /** Its Message-ID header, once it is handed to the mail server. Replies name it. */
  message_id: string | null;
  sent_by: string | null;
  sent_at: string | null;
}

export function groundsOf({ grounds }: LetterRow): Grounds {
  return JSON.parse(grounds);
}

declare module '../../platform/database/tables.ts' {
  interface Tables {
    letters: LetterRow;
  }
}
