import { z } from 'zod';
import { documentFactsSchema, documentStatusSchema } from '../documents/facts/facts.ts';
import { calendarDateSchema } from '../ledger/dates.ts';
import { centsSchema } from '../ledger/money.ts';
import { nameSchema } from '../platform/text.ts';
import { figuresSchema, rangesSchema, screeningSchema, settlementShape } from '../underwriting/book-data.ts';

/** The name of a Book that was given none, until its documents show whose they are. */
export const UNTITLED = 'Untitled Book';

export const MAX_NOTES_LENGTH = 100_000;

export const dealStatusSchema = z.enum(['new', 'in_review', 'approved', 'declined', 'funded', 'withdrawn']);
export type DealStatus = z.infer<typeof dealStatusSchema>;

export const bookStatusSchema = z.enum(['empty', 'processing', 'ready']);
export type BookStatus = z.infer<typeof bookStatusSchema>;

export const bookEditSchema = z
  .object({
    name: nameSchema,
    deal_status: dealStatusSchema,
    notes: z.string().max(MAX_NOTES_LENGTH).describe('The comments, as one text'),
    decline_reasons: z.array(z.string().trim().min(1).max(500)).max(20),
  })
  .partial();

export const outcomeSchema = documentFactsSchema.pick({
  kind: true,
  format: true,
  status: true,
  message: true,
  needs: true,
});

const readingProgressSchema = z.object({
  progress: z.object({ done: z.int(), total: z.int() }).nullable().describe('Pages, while it is being read'),
  queue: z
    .object({
      ahead: z.int().describe('Documents whose turn comes before its next. 0 while it is being worked on'),
      seconds_left: z.int().nullable().describe('An estimate, from the pace of recent work. Null until there is some'),
    })
    .nullable()
    .describe('While it is being read, or waits to be'),
});
export type ReadingProgress = z.infer<typeof readingProgressSchema>;

export const documentViewSchema = z.object({
  id: z.string(),
  name: z.string(),
  url: z.string(),
  size: z.int(),
  created_at: z.string(),
  ...outcomeSchema.shape,
  status: z.enum([...documentStatusSchema.options, 'processing']),
  ...readingProgressSchema.shape,
});
export type DocumentView = z.infer<typeof documentViewSchema>;

export const bookShape = {
  id: z.string(),
  name: z.string(),
  status: bookStatusSchema,
  deal_status: dealStatusSchema,
  created_at: z.string(),
  updated_at: z.string(),
};

export const bookViewSchema = z.object({
  ...bookShape,
  notes: z.string(),
  decline_reasons: z.array(z.string()),
  revision: z.int().describe('Goes up when the Book’s data changes'),
  data_version: z.string().describe('Changes with the revision, and with the organisation’s policy'),
  documents: z.array(documentViewSchema),
});
export type BookView = z.infer<typeof bookViewSchema>;

export const keyFiguresSchema = z.object({
  business: z.string().nullable(),
  currency: z.string(),
  ...figuresSchema.pick({
    true_revenue: true,
    average_daily_balance: true,
    days_negative: true,
    nsf_count: true,
    debt_to_income: true,
    unreconciled: true,
  }).shape,
  average_monthly_revenue: figuresSchema.shape.true_revenue.describe('Over full months'),
  active_positions: z.int(),
  screening: screeningSchema.shape.result,
  documents_to_review: z.int().describe('Those that failed or need review'),
  documents_at_risk: z.int().describe('Those with a medium or high risk of tampering'),
  amount_requested: centsSchema.nullish().describe('On the latest application that states one'),
  current_to: calendarDateSchema.nullish().describe('The statements’ last day, or null once they are out of date'),
  open_questions: z.int().optional(),
  monthly_revenue_range: rangesSchema.shape.monthly_revenue.optional(),
  condition: settlementShape.condition.optional(),
});
export type KeyFigures = z.infer<typeof keyFiguresSchema>;
