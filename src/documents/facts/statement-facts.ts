import { z } from 'zod';
import { accountTypeSchema } from '../../ledger/accounts.ts';
import { calendarDateSchema } from '../../ledger/dates.ts';
import { centsSchema } from '../../ledger/money.ts';
import { placeSchema } from './source.ts';

export const readBySchema = z
  .enum(['text', 'export', 'ocr', 'ocr_corrected', 'model'])
  .describe('How the row was read. ocr_corrected: a digit was changed because the printed balances prove it');
export type ReadBy = z.infer<typeof readBySchema>;

export const rowFactsSchema = z.object({
  date: calendarDateSchema,
  description: z.string(),
  /** Positive for money in to the holder, on cards too. */
  amount: centsSchema,
  /** The balance printed after this row. */
  balance: centsSchema.nullable(),
  place: placeSchema,
  read_by: readBySchema,
  check_number: z.string().optional(),
  /** The bank's own id for the row, as in OFX. Banks reuse them. */
  bank_id: z.string().optional(),
});
export type RowFacts = z.infer<typeof rowFactsSchema>;

/** A line that the bank prints but has not posted. Its amount is positive for a refused item. */
export const memoFactsSchema = z.object({
  date: calendarDateSchema.nullable(),
  description: z.string(),
  amount: centsSchema,
  place: placeSchema,
});
export type MemoFacts = z.infer<typeof memoFactsSchema>;

/** A figure printed on the statement that its rows contradict. */
export const gapSchema = z.object({
  check: z.enum(['closing_balance', 'running_balance', 'daily_balance', 'total', 'count', 'missing_page']),
  message: z.string(),
  place: placeSchema.nullable(),
  date: calendarDateSchema.optional().describe('The day of the balance, where it has one'),
});

/** A printed figure beside what the rows made of it, so that it can be checked again after a correction. */
export const printedCheckSchema = z.object({
  /** `opening` and `closing` are a second printing of that balance, without its sign. */
  of: z.enum(['day', 'total', 'count', 'opening', 'closing']),
  /** Starts a sentence: "The daily balance for 2026-01-08". */
  name: z.string(),
  place: placeSchema,
  printed: z.int(),
  read: z.int(),
  /** A day's balance covers the rows since the balance before it, or since the opening. */
  days: z.object({ after: calendarDateSchema.nullable(), until: calendarDateSchema }).optional(),
  /** A total or count covers money in or money out. */
  direction: z.literal([1, -1]).optional(),
  /** A section's first and last row. Without them, a total covers the whole statement. */
  section: z.tuple([placeSchema, placeSchema]).optional(),
});
export type PrintedCheck = z.infer<typeof printedCheckSchema>;

const gapFactsSchema = gapSchema.extend({ failed: printedCheckSchema.optional() });
export type Gap = z.infer<typeof gapFactsSchema>;

/** One account over one period, as one file prints it. What is not printed is null. */
export const statementFactsSchema = z.object({
  account: z.object({
    last4: z.string().nullable(),
    /** Tells apart accounts in one file that share a number or have none: "Share 01", "Vacation Savings". */
    name: z.string().nullable(),
    bank: z.string().nullable(),
    type: accountTypeSchema,
    /** ISO 4217. */
    currency: z.string().nullable(),
  }),
  holder: z.object({ business: z.string().nullable(), people: z.array(z.string()), address: z.string().nullable() }),
  period_start: calendarDateSchema.nullable(),
  period_end: calendarDateSchema.nullable(),
  /**
   * A balance owed is negative, so that opening + amounts = closing for every kind of account. Where only running
   * balances are printed, these two follow from them.
   */
  opening_balance: centsSchema.nullable(),
  closing_balance: centsSchema.nullable(),
  /** Posted rows, oldest first. */
  rows: z.array(rowFactsSchema),
  /** Items that the bank lists as refused, apart from its rows. */
  returned_items: z.array(memoFactsSchema),
  pending: z.array(memoFactsSchema),
  reconciled: z.boolean().nullable(),
  discrepancy: centsSchema.nullable(),
  gaps: z.array(gapFactsSchema),
  /** The daily balances and totals that the rows agree with. A correction must not break them. */
  passed: z.array(printedCheckSchema).optional(),
  /** Anything else that makes the reading uncertain, in words for the underwriter. */
  doubts: z.array(z.string()),
  /** The pages it is printed on; empty for an export. */
  pages: z.array(z.int()),
});
export type StatementFacts = z.infer<typeof statementFactsSchema>;
