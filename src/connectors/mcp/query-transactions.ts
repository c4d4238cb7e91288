import { z } from 'zod';
import { calendarDateSchema } from '../../ledger/dates.ts';
import { centsSchema, negate, sumOf, toUnits } from '../../ledger/money.ts';
import { type Parsed, type Transaction, tagSchema, transactionSchema } from '../../underwriting/book-data.ts';

export const transactionQuerySchema = z.object({
  from: calendarDateSchema.optional().describe('First posting date, YYYY-MM-DD'),
  to: calendarDateSchema.optional().describe('Last posting date'),
  text: z.string().optional().describe('Found in the description or the counterparty, in any case'),
  tags: z.array(tagSchema).optional(),
  direction: z.enum(['in', 'out']).optional(),
  min_amount: z.number().min(0).optional().describe('Without its sign'),
  max_amount: z.number().min(0).optional().describe('Without its sign'),
  account_id: z.string().optional(),
  position_id: z.string().optional(),
  counts_in: transactionSchema.shape.counts_in.unwrap().element.optional().describe('The rows behind this metric'),
  include_excluded: z.boolean().default(false),
  offset: z.int().min(0).default(0),
  limit: z.int().min(0).max(500).default(50).describe('0 gives only the totals'),
});
type TransactionQuery = z.infer<typeof transactionQuerySchema>;

export const transactionPageSchema = z.object({
  count: z.int(),
  totals: z.array(z.object({ currency: z.string(), money_in: centsSchema, money_out: centsSchema })),
  next_offset: z.int().nullable(),
  transactions: z.array(transactionSchema),
});

/** The count and totals are of every match, whatever the page. Currencies are never added together. */
export function queryTransactions(parsed: Parsed, query: TransactionQuery): z.infer<typeof transactionPageSchema> {
  const rows = parsed.transactions.filter((row) => matches(row, query));
  const currencyOf = new Map(parsed.accounts.map(({ id, currency }) => [id, currency]));
  const totals = [...new Set(currencyOf.values())].map((currency) => {
    const own = rows.filter(({ account_id }) => currencyOf.get(account_id) === currency);
    const total = (sign: number): Transaction['amount'] =>
      sumOf(
        own.filter(({ amount }) => Math.sign(amount) === sign),
        ({ amount }) => amount,
      );
    return { currency, money_in: total(1), money_out: negate(total(-1)) };
  });
  const end = query.offset + query.limit;
  const next_offset = query.limit > 0 && end < rows.length ? end : null;
  return { count: rows.length, totals, next_offset, transactions: rows.slice(query.offset, end) };
}

function matches(row: Transaction, query: TransactionQuery): boolean {
  const { from, to, text, tags, direction, min_amount, max_amount, account_id, position_id, counts_in } = query;
  const size = Math.abs(toUnits(row.amount));
  return (
    (query.include_excluded || !row.excluded) &&
    (!from || row.date >= from) &&
    (!to || row.date <= to) &&
    (!text || `${row.description}\n${row.counterparty ?? ''}`.toLowerCase().includes(text.toLowerCase())) &&
    (!tags?.length || tags.includes(row.tag)) &&
    (!direction || (direction === 'in' ? row.amount > 0 : row.amount < 0)) &&
    (min_amount === undefined || size >= min_amount) &&
    (max_amount === undefined || size <= max_amount) &&
    (!account_id || row.account_id === account_id) &&
    (!position_id || row.position_id === position_id) &&
    (!counts_in || row.counts_in.includes(counts_in))
  );
}
