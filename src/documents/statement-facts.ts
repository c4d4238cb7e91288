import { z } from 'zod';
import { accountTypeSchema } from '../ledger/accounts.ts';
import { calendarDateSchema } from '../ledger/dates.ts';
import { centsSchema } from '../ledger/money.ts';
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
});
export type Gap = z.infer<typeof gapSchema>;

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
  gaps: z.array(gapSchema),
  /** Anything else that makes the reading uncertain, in words for the underwriter. */
  doubts: z.array(z.string()),
  /** The pages it is printed on; empty for an export. */
  pages: z.array(z.int()),
});
export type StatementFacts = z.infer<typeof statementFactsSchema>;
