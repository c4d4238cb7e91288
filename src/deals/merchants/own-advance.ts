import { z } from 'zod';
import { ratioOf } from '../../common/arithmetic.ts';
import { mostCommon } from '../../common/collections.ts';
import { dayNumber } from '../../ledger/dates.ts';
import { centsSchema, negate, sumOf } from '../../ledger/money.ts';
import { includedStatements } from '../../underwriting/analytics/scope.ts';
import type { BookData, Transaction } from '../../underwriting/book-data.ts';
import { coveredDays } from '../../underwriting/periods.ts';
import type { Offer } from '../../underwriting/pricing/offer.ts';
import { businessKey } from '../../underwriting/rulebook/names.ts';

export const ownAdvanceSchema = z.object({
  payment_count: z.int().describe('Payments in these statements, less those that came back'),
  paid: centsSchema.describe('Net of returns'),
  returned_count: z.int().describe('Payments that came back or were refused'),
  transaction_ids: z.array(z.string()),
  position_id: z.string().nullable().describe('The position that holds them'),
  scheduled: z
    .object({
      payback: centsSchema,
      payment_count: z.int().describe('Due on the days that the statements cover'),
      due: centsSchema.describe('On those days'),
      share_due: z.number().nullable().describe('Of the payback, by the statements’ last day'),
    })
    .nullable()
    .describe('Null if it was funded without an offer'),
});
export type OwnAdvance = z.infer<typeof ownAdvanceSchema>;

/** Our own payments in a later Book: by our name, or else by the amount that the offer set. */
export function ownAdvance(book: BookData, offer: Offer | null, funder: string): OwnAdvance {
  const { transactions, positions, returned_items } = book.parsed;
  const counts = ({ date, excluded }: Pick<Transaction, 'date' | 'excluded'>): boolean =>
    !excluded && date > (offer?.funding_date ?? '');
  const since = transactions.filter(counts);
  const matching = since.filter(({ amount }) => amount === -(offer?.payment ?? Number.NaN));
  const named = positions.findLast(({ lender }) => businessKey(lender) === businessKey(funder));
  const position_id = named?.id ?? mostCommon(matching.map((row) => row.position_id));
  const isPayment = ({ tag }: Transaction): boolean => tag === 'loan_payment' || tag === 'returned_payment';
  const rows = position_id ? since.filter((row) => row.position_id === position_id && isPayment(row)) : matching;
  const returned = rows.filter(({ amount }) => amount > 0).length;
  const refused = returned_items
    .filter(counts)
    .filter((item) => position_id && item.position_id === position_id && !item.posted);
  return {
    payment_count: rows.length - 2 * returned,
    paid: negate(sumOf(rows, ({ amount }) => amount)),
    returned_count: returned + refused.length,
    transaction_ids: rows.map(({ id }) => id),
    position_id,
    scheduled: offer && scheduled(book, offer),
  };
}

function scheduled({ parsed, analytics: { basis } }: BookData, { schedule, payback }: Offer): OwnAdvance['scheduled'] {
  const accounts = parsed.accounts.filter(({ id }) => basis.account_ids.includes(id));
  const covered = coveredDays(accounts.flatMap(includedStatements));
  const due = schedule.filter(({ date }) => covered.has(dayNumber(date)));
  const dueByTheEnd = schedule.filter(({ date }) => date <= (basis.period_end ?? ''));
  return {
    payback,
    payment_count: due.length,
    due: sumOf(due, ({ amount }) => amount),
    share_due: ratioOf(
      sumOf(dueByTheEnd, ({ amount }) => amount),
      payback,
    ),
  };
}
