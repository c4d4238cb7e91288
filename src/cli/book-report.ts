import { type Cents, formatMoney } from '../ledger/money.ts';
import type { Account, BookData, Range, Statement } from '../underwriting/book-data.ts';

const UNKNOWN = 'unknown';

/** A Book's headline figures, for a terminal. */
export function bookReport({ parsed, analytics }: BookData): string {
  const money = (amount: Cents | null, currency = analytics.basis.currency): string =>
    amount === null ? UNKNOWN : formatMoney(amount, currency);
  const range = ({ low, high }: Range): string => (low === high ? '' : ` (could be ${money(low)} to ${money(high)})`);
  const ratio = analytics.debt_to_income;
  const figures = [
    ['Total deposits', money(analytics.total_deposits)],
    ['Total withdrawals', money(analytics.total_withdrawals)],
    ['True revenue', money(analytics.true_revenue) + range(analytics.ranges.true_revenue)],
    ['Average daily balance', money(analytics.average_daily_balance)],
    ['Days negative', String(analytics.days_negative ?? UNKNOWN)],
    ['Returned items (NSF)', String(analytics.nsf_count ?? UNKNOWN)],
    ['Overdrafts', String(analytics.overdraft_count ?? UNKNOWN)],
    ['Debt payments', money(analytics.debt_payments) + range(analytics.ranges.debt_payments)],
    ['Debt to income', ratio === null ? UNKNOWN : `${(ratio * 100).toFixed(2)}%`],
  ];
  const positions = parsed.positions.map(
    ({ lender, type, status, frequency, payment_amount, total_paid, currency }) => [
      lender,
      type,
      status,
      `${money(payment_amount, currency)} ${frequency}`,
      `${money(total_paid, currency)} paid`,
    ],
  );
  const nameOf = (id: string): string => parsed.documents.find((document) => document.id === id)?.name ?? id;
  const signals = parsed.tampering
    .filter(({ risk }) => risk === 'medium' || risk === 'high')
    .flatMap(({ document_id, signals }) =>
      signals.map(({ severity, message }) => [nameOf(document_id), severity, message]),
    );

  const report = [
    parsed.business.name ?? 'Unnamed business',
    section(
      'Documents',
      parsed.documents.map(({ name, kind, status }) => [name, kind, status]),
    ),
    section(
      'Statements',
      parsed.accounts.flatMap((account) => account.statements.map((each) => statementRow(account, each))),
    ),
    section(analytics.unreconciled ? 'Figures (they rest on a statement that does not add up)' : 'Figures', figures),
    section(
      'Left out of the figures',
      analytics.basis.left_out.map(({ message }) => [message]),
    ),
    section(
      'Open questions',
      analytics.questions.map(({ text, decisive }) => [decisive ? `${text} (decisive)` : text]),
    ),
    section('Positions', positions),
    section(
      'Red flags',
      analytics.red_flags.map(({ severity, message }) => [severity, message]),
    ),
    section('Signs of tampering', signals),
  ];
  // Text from a document must not steer the terminal.
  return report
    .filter(Boolean)
    .join('\n\n')
    .replace(/[^\P{Cc}\n]/gu, ' ');
}

function statementRow({ label, currency }: Account, statement: Statement): string[] {
  const { period_start, period_end, transaction_count, reconciled, discrepancy } = statement;
  const gap = discrepancy ? `off by ${formatMoney(discrepancy, currency)}` : 'does not add up';
  const proof = reconciled === null ? 'nothing to check against' : reconciled ? 'reconciled' : gap;
  return [label, `${period_start ?? '?'} to ${period_end ?? '?'}`, `${transaction_count} rows`, proof];
}

function section(title: string, rows: string[][]): string {
  if (rows.length === 0) return '';
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const widths = rows[0]?.map((_, column) => widthOf(column)) ?? [];
  const lines = rows.map((row) =>
    `  ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')}`.trimEnd(),
  );
  return [title, ...lines].join('\n');
}
