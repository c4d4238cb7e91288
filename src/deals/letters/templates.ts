import { z } from 'zod';
import type { Setting } from '../../platform/settings.ts';
import { printable } from '../../platform/text.ts';

export const letterKindSchema = z.enum(['request', 'offer', 'decline', 'receipt']);
export type LetterKind = z.infer<typeof letterKindSchema>;

const PLACEHOLDER = /\{\{\s*([^{}]*?)\s*\}\}/g;
const IN_EVERY_LETTER = ['business', 'broker', 'creditor', 'creditor_address', 'sender', 'date'] as const;

/** The placeholders of each kind. A body must keep those that carry the letter's substance, or what the law asks. */
export const PLACEHOLDERS = {
  request: { required: ['stips'], optional: [...IN_EVERY_LETTER, 'deadline'] },
  offer: { required: ['offer'], optional: [...IN_EVERY_LETTER, 'stips'] },
  decline: { required: ['reasons', 'creditor', 'creditor_address', 'ecoa_notice'], optional: IN_EVERY_LETTER },
  receipt: { required: [], optional: ['subject', 'broker', 'creditor'] },
} as const satisfies Record<LetterKind, { required: readonly string[]; optional: readonly string[] }>;

export type TemplateValues<Kind extends LetterKind> = Record<
  (typeof PLACEHOLDERS)[Kind]['required' | 'optional'][number],
  string
>;

export interface Template {
  subject: string;
  body: string;
}

const paragraphs = (...texts: string[]): string => texts.join('\n\n');

const DEFAULTS: Record<LetterKind, Template> = {
  request: {
    subject: '{{business}}: what we still need',
    body: paragraphs(
      'Hello,',
      'Thank you for the application of {{business}}. To finish our review, we need:',
      '{{stips}}',
      'Please reply with these by {{deadline}}. If we do not have them by then, we cannot consider the application further.',
      '{{sender}}\n{{creditor}}',
    ),
  },
  offer: {
    subject: '{{business}}: our offer',
    body: paragraphs(
      'Hello,',
      'We are glad to make {{business}} this offer:',
      '{{offer}}',
      '{{stips}}',
      'The offer sheet has the full terms. Please reply to accept, or with any question.',
      '{{sender}}\n{{creditor}}',
    ),
  },
  decline: {
    subject: '{{business}}: notice of our decision',
    body: paragraphs(
      '{{date}}',
      'To {{business}}:',
      'Thank you for applying to {{creditor}} for business financing. We have declined the application. Our principal reasons are:',
      '{{reasons}}',
      '{{sender}}\n{{creditor}}\n{{creditor_address}}',
      '{{ecoa_notice}}',
    ),
  },
  receipt: {
    subject: 'Re: {{subject}}',
    body: paragraphs(
      'We have received your submission and will review it. To add documents, reply to this message.',
      '{{creditor}}',
    ),
  },
};

function placeholdersIn(text: string): string[] {
  return [...text.matchAll(PLACEHOLDER)].map(([, name = '']) => name);
}

function templateSchema(kind: LetterKind): z.ZodDefault<z.ZodType<Template, Template>> {
  const { required, optional } = PLACEHOLDERS[kind];
  const known = new Set<string>([...required, ...optional]);
  return z
    .object({ subject: z.string().trim().min(1).max(300), body: z.string().trim().min(1).max(10_000) })
    .superRefine(({ subject, body }, context) => {
      for (const name of placeholdersIn(`${subject} ${body}`).filter((each) => !known.has(each))) {
        context.addIssue(`{{${name}}} is not a placeholder of this letter`);
      }
      const lost = required.filter((each) => !placeholdersIn(body).includes(each));
      if (lost.length > 0) context.addIssue(`The text must keep ${lost.map((name) => `{{${name}}}`).join(', ')}`);
    })
    .default(DEFAULTS[kind]);
}

const lettersSchema = z.object({
  creditor: z.string().trim().max(200).default('').describe('Your legal name. Empty takes the organisation’s name'),
  creditor_address: z.string().trim().max(500).default('').describe('A decline notice must give it'),
  agency: z
    .string()
    .trim()
    .min(1)
    .max(500)
    .default('Federal Trade Commission, Consumer Response Center, 600 Pennsylvania Avenue NW, Washington, DC 20580')
    .describe('The name and address of the federal agency that oversees you under Regulation B'),
  days_to_reply: z.int().min(1).max(90).default(10).describe('Sets the deadline of a request'),
  request: templateSchema('request'),
  offer: templateSchema('offer'),
  decline: templateSchema('decline'),
  receipt: templateSchema('receipt'),
});
export type LetterSettings = z.infer<typeof lettersSchema>;
export const letterSettings: Setting<typeof lettersSchema> = { name: 'letters', schema: lettersSchema };

/** In one pass, so that braces in a merchant's name stay text. */
export function fillTemplate<Kind extends LetterKind>(
  settings: LetterSettings,
  kind: Kind,
  values: TemplateValues<Kind>,
): Template {
  const fill = (text: string): string =>
    printable(text.replace(PLACEHOLDER, (_whole, name: keyof typeof values) => values[name]));
  const { subject, body } = settings[kind];
  return { subject: fill(subject).replace(/\s+/g, ' ').trim(), body: fill(body).replace(/\n{3,}/g, '\n\n') };
}
