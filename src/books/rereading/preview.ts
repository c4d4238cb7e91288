import { z } from 'zod';
import { byId } from '../../common/collections.ts';
import { type Cents, formatMoney } from '../../ledger/money.ts';
import { sayCount } from '../../ledger/phrasing.ts';
import type { BookData } from '../../underwriting/book-data.ts';

export const previewSchema = z.object({
  changes: z
    .array(z.object({ what: z.string(), before: z.string(), after: z.string() }))
    .describe('In words. Empty when the new reading gives the same rows and figures'),
  lost_corrections: z.array(z.string()).describe('Those that would no longer fit. They stay in the history'),
});
export type Preview = z.infer<typeof previewSchema>;

/** How a Book would differ if it took the new readings of its documents. */
export function previewOf(before: BookData, after: BookData): Preview {
  const [old, fresh] = [describe(before), describe(after)];
  const changes = [...new Set([...old.keys(), ...fresh.keys()])]
    .map((what) => ({ what, before: old.get(what) ?? 'none', after: fresh.get(what) ?? 'none' }))
    .filter((change) => change.before !== change.after);
  const fitted = byId(before.parsed.corrections.filter(({ status }) => status === 'applied'));
  const lost = after.parsed.corrections.filter(({ id, status }) => status !== 'applied' && fitted.has(id));
  return { changes: [...changes, ...rowChanges(before, after)], lost_corrections: lost.map((one) => one.description) };
}

function describe({ parsed, analytics }: BookData): Map<string, string> {
  const money = (amount: Cents | null): string =>
    amount === null ? 'unknown' : formatMoney(amount, analytics.basis.currency);
  const words = (code: string): string => code.replaceAll('_', ' ');
  const risks = new Map(parsed.tampering.map(({ document_id, risk }) => [document_id, risk]));
  return new Map([
    ['True revenue', money(analytics.true_revenue)],
    ['Monthly revenue', money(analytics.monthly_average.true_revenue)],
    ['Debt payments', money(analytics.debt_payments)],
    ['Average daily balance', money(analytics.average_daily_balance)],
    ['Days negative', String(analytics.days_negative ?? 'unknown')],
    ['NSF count', String(analytics.nsf_count ?? 'unknown')],
    ['Screening', words(analytics.screening.result)],
    ['Business', parsed.business.name ?? 'unknown'],
    ['Accounts', parsed.accounts.map(({ label, bank }) => (bank ? `${label} at ${bank}` : label)).join(', ') || 'none'],
    ...parsed.documents.flatMap(({ id, name, kind, status }): [string, string][] => [
      [name, `${words(kind)}, ${words(status)}`],
      [`Tampering risk of ${name}`, risks.get(id) ?? 'none'],
    ]),
  ]);
}

function rowChanges(before: BookData, after: BookData): Preview['changes'] {
  const keysOf = ({ parsed }: BookData): Set<string> =>
    new Set(parsed.transactions.map(({ id, description }) => `${id} ${description}`));
  const [old, fresh] = [keysOf(before), keysOf(after)];
  const gone = [...old].filter((key) => !fresh.has(key)).length;
  const come = [...fresh].filter((key) => !old.has(key)).length;
  if (gone + come === 0) return [];
  const difference = `${sayCount(gone, 'row')} out, ${come} in`;
  return [{ what: 'Transactions', before: String(old.size), after: `${fresh.size} (${difference})` }];
}
