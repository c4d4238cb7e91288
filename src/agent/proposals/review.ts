import { z } from 'zod';
import type { BookRow } from '../../books/book-row.ts';
import { checkCorrections } from '../../books/corrections.ts';
import { loadBook, previewCorrections } from '../../books/load-book.ts';
import { type Cents, formatMoney } from '../../ledger/money.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Analytics, BookData } from '../../underwriting/book-data.ts';
import type { Correction } from '../../underwriting/corrections.ts';
import { citeTransaction } from '../evidence/citations.ts';
import { citationSchema } from '../messages.ts';

export const reviewSchema = z.object({
  changes: z.array(
    z.object({
      description: z.string(),
      text: z.string().optional().describe('The details of an offer, or the body of a letter'),
      rows: z.array(citationSchema.extend({ tag: z.string() })).describe('The first of the rows that it changes'),
      row_count: z.int(),
    }),
  ),
  effects: z
    .array(z.object({ metric: z.string(), before: z.string(), after: z.string() }))
    .describe('The figures that would change, as they are shown'),
});
export type Review = z.infer<typeof reviewSchema>;

const ROWS_SHOWN = 50;
const UNKNOWN = 'unknown';

/** What the corrections would do to the Book. Fails with the reason if they do not fit it. */
export async function reviewCorrections(platform: Platform, book: BookRow, corrections: Correction[]): Promise<Review> {
  const checked = await checkCorrections(platform, book, corrections);
  const { data } = await loadBook(platform, book);
  const before = figuresOf(data.analytics);
  const after = figuresOf((await previewCorrections(platform, book, checked)).analytics);
  return {
    changes: corrections.map((correction) => changeOf(correction, data)),
    effects: Object.entries(before)
      .map(([metric, shown]) => ({ metric, before: shown, after: after[metric] ?? UNKNOWN }))
      .filter((effect) => effect.before !== effect.after),
  };
}

export function percent(ratio: number | null): string {
  return ratio === null ? UNKNOWN : `${(ratio * 100).toFixed(2)}%`;
}

function figuresOf(analytics: Analytics): Record<string, string> {
  const money = (amount: Cents | null): string =>
    amount === null ? UNKNOWN : formatMoney(amount, analytics.basis.currency ?? undefined);
  return {
    'Total deposits': money(analytics.total_deposits),
    'Total withdrawals': money(analytics.total_withdrawals),
    'True revenue': money(analytics.true_revenue),
    'Average monthly revenue': money(analytics.monthly_average.true_revenue),
    'Debt payments': money(analytics.debt_payments),
    'Debt to income': percent(analytics.debt_to_income),
    'Active positions': String(analytics.debt.active_positions),
    'Monthly debt load': money(analytics.debt.monthly_payment),
    'Operating cash flow': money(analytics.debt.operating_cash_flow),
    'NSF items': String(analytics.nsf_count ?? UNKNOWN),
    Overdrafts: String(analytics.overdraft_count ?? UNKNOWN),
    'Red flags': String(analytics.red_flags.length),
    'Open questions': String(analytics.questions.length),
    Screening: `${analytics.screening.result.replace('_', ' ')}${analytics.screening.settled ? '' : ', unsettled'}`,
  };
}

function changeOf(correction: Correction, data: BookData): Review['changes'][number] {
  const ids = new Set('transaction_ids' in correction ? correction.transaction_ids : []);
  const rows = data.parsed.transactions.filter(({ id }) => ids.has(id));
  return {
    description: describe(correction, data),
    rows: rows.slice(0, ROWS_SHOWN).map((row) => ({ ...citeTransaction(row, data), tag: row.tag })),
    row_count: rows.length,
  };
}

/** Names the lenders, since a person is about to decide on these words. */
function describe(correction: Correction, { parsed }: BookData): string {
  const lender = (id: string): string => parsed.positions.find((each) => each.id === id)?.lender ?? 'a new position';
  const words = (key: string): string => key.replaceAll('_', ' ');
  switch (correction.type) {
    case 'retag':
      return `Tag as ${words(correction.tag)}${correction.category ? ` (${words(correction.category)})` : ''}`;
    case 'rename_counterparty':
      return `Name the counterparty ${correction.counterparty}`;
    case 'assign_position':
      return correction.position_id ? `Assign to ${lender(correction.position_id)}` : 'Take out of its position';
    case 'create_position':
      return `Create a position for ${correction.lender} (${words(correction.position_type)})`;
    case 'edit_position': {
      const edits = [correction.lender, correction.position_type, correction.status].filter(
        (edit) => edit !== undefined,
      );
      return `Change ${lender(correction.position_id)} to ${edits.map(words).join(', ')}`;
    }
    case 'merge_positions':
      return `Merge ${correction.position_ids.map(lender).join(' and ')}`;
    case 'exclude_position':
      return `Leave ${lender(correction.position_id)} out of debt`;
    case 'exclude_transactions':
      return 'Leave out of the figures';
    case 'exclude_document':
      return `Leave ${parsed.documents.find(({ id }) => id === correction.document_id)?.name} out of every figure`;
    default:
      return words(correction.type);
  }
}
