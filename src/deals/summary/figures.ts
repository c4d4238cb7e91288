import { keyFiguresOf } from '../../books/listing/key-figures.ts';
import type { KeyFigures } from '../../books/schemas.ts';
import { inWords, monthName, positionStatus, UNKNOWN } from '../../books/workbook/wording.ts';
import { type Cents, formatMoney } from '../../ledger/money.ts';
import type { BookData, RuleResult } from '../../underwriting/book-data.ts';
import { type Area, cards, paragraph, section, type TableCell, type TableColumn, table } from '../pdf/blocks.ts';
import type { Color, Pen } from '../pdf/pen.ts';

const RESULT_COLORS: Record<RuleResult['result'], Color> = { pass: 'good', fail: 'bad', not_available: 'muted' };

const left = (name: string, weight: number): TableColumn => ({ heading: name, weight });
const right = (name: string, weight: number): TableColumn => ({ heading: name, weight, align: 'right' });
const money = (amount: Cents | null, currency: string): string =>
  amount === null ? UNKNOWN : formatMoney(amount, currency);
const percent = (ratio: number | null): string => (ratio === null ? UNKNOWN : `${(ratio * 100).toFixed(1)}%`);
const count = (value: number | null): string => value?.toLocaleString('en-US', { maximumFractionDigits: 2 }) ?? UNKNOWN;
const whole = (text: string): string => text.replace(/\.00$/, '');
/** The warning at the top of the page explains the star. */
const starred = (text: string, unreconciled: boolean): string => (unreconciled ? `${text} *` : text);

/** A record's key figures are given apart: one from an upgrade keeps those that its data no longer gives. */
export function drawKeyFigures(pen: Pen, area: Area, book: BookData, key: KeyFigures = keyFiguresOf(book)): void {
  const { analytics } = book;
  const { currency } = key;
  const positions = analytics.debt_payments === null ? null : key.active_positions;
  const figures: [string, string][] = [
    ['True revenue a month', money(key.average_monthly_revenue, currency)],
    ['True revenue, whole period', money(key.true_revenue, currency)],
    ['Average daily balance', money(key.average_daily_balance, currency)],
    ['Debt to income', percent(key.debt_to_income)],
    ['Active positions', count(positions)],
    ['Debt payments, whole period', money(analytics.debt_payments, currency)],
    ['Days negative', count(key.days_negative)],
    ['NSF items / overdrafts', `${count(key.nsf_count)} / ${count(analytics.overdraft_count)}`],
  ];
  cards(
    pen,
    area,
    figures.map(([label, value]) => ({ label, value: starred(value, key.unreconciled) })),
    4,
  );
}

export function drawMonths(pen: Pen, area: Area, { analytics }: BookData, mostRows: number): void {
  if (analytics.months.length === 0 || !section(pen, area, 'Months')) return;
  const { currency } = analytics.basis;
  const rows = analytics.months
    .toReversed()
    .map((month) => [
      starred(`${monthName(month.month)}${month.coverage === 'partial' ? ' (partial)' : ''}`, month.unreconciled),
      ...[month.total_deposits, month.true_revenue, month.debt_payments, month.average_daily_balance].map((amount) =>
        money(amount, currency),
      ),
      ...[month.revenue_deposit_count, month.days_negative, month.nsf_count].map(count),
    ]);
  const amounts = ['Deposits', 'True revenue', 'Debt payments', 'Average balance'].map((name) => right(name, 5));
  table(
    pen,
    area,
    [left('Month', 5.5), ...amounts, right('Revenue deposits', 4.5), right('Days negative', 4), right('NSF items', 3)],
    rows,
    mostRows,
  );
}

export function drawPositions(pen: Pen, area: Area, { parsed, analytics }: BookData, mostRows: number): void {
  if (analytics.debt_payments === null && parsed.positions.length === 0) return;
  const positions = parsed.positions.filter((position) => !position.excluded);
  positions.sort((a, b) => Number(b.status === 'active') - Number(a.status === 'active'));
  if (!section(pen, area, 'Positions')) return;
  if (positions.length === 0) {
    paragraph(pen, area, 'No debts were found in the statements.', 1, { color: 'muted' });
    return;
  }
  const rows = positions.map((one): TableCell[] => [
    starred(one.lender, one.unreconciled),
    inWords(one.type),
    { text: positionStatus(one), color: one.status === 'stopped' ? 'bad' : 'ink' },
    inWords(one.frequency),
    ...[one.payment_amount, one.total_paid, one.total_disbursed, one.estimated_balance].map((amount) =>
      money(amount, one.currency),
    ),
  ]);
  const amounts = ['Payment', 'Paid', 'Funded', 'Estimated balance'].map((name) => right(name, 4.4));
  table(
    pen,
    area,
    [left('Lender', 9), left('Type', 3.8), left('Status', 3), left('Frequency', 3), ...amounts],
    rows,
    mostRows,
  );
}

export function drawScreening(pen: Pen, area: Area, { analytics }: BookData): void {
  const { result, rules, condition } = analytics.screening;
  if (rules.length === 0 || !section(pen, area, `Screening: ${inWords(result)}${condition ? ', unsettled' : ''}`))
    return;
  if (condition) paragraph(pen, area, `${inWords(result)}, ${condition}.`, 3, { bold: true });
  const order = ['fail', 'not_available', 'pass'];
  const rows = rules
    .toSorted((a, b) => order.indexOf(a.result) - order.indexOf(b.result))
    .map((rule): TableCell[] => [
      whole(`${rule.label}, ${rule.requirement}`),
      starred(whole(rule.found ?? UNKNOWN), rule.unreconciled),
      { text: rule.result === 'not_available' ? 'n/a' : inWords(rule.result), color: RESULT_COLORS[rule.result] },
    ]);
  table(pen, area, [left('Rule', 18.5), right('Value', 5), right('Result', 2.8)], rows, Infinity);
}
