import { dayName } from '../../books/workbook/wording.ts';
import { cents, formatMoney } from '../../ledger/money.ts';
import type { BookData } from '../../underwriting/book-data.ts';
import { type Area, heading } from '../pdf/blocks.ts';
import type { Pen } from '../pdf/pen.ts';

const PLOT_HEIGHT = 70;
const AXIS_WIDTH = 58;
const HEIGHT_WITH_LABELS = PLOT_HEIGHT + 42;
const MOST_DAYS = 400;

/** A bar for each day, where the page has room left. A day without a known balance has none. */
export function drawBalanceChart(pen: Pen, area: Area, { analytics }: BookData): void {
  const days = analytics.daily_balances.slice(-MOST_DAYS);
  const [first, last] = [days[0], days.at(-1)];
  const balances = days.flatMap((day) => day.balance ?? []);
  const [high, low] = [Math.max(0, ...balances), Math.min(0, ...balances)];
  if (!first || !last || high === low || area.bottom - area.top < HEIGHT_WITH_LABELS) return;

  heading(pen, area, `Daily balance${days.some((day) => day.unreconciled) ? ' *' : ''}`);
  const [left, width] = [area.x + AXIS_WIDTH, area.width - AXIS_WIDTH];
  const topOf = (amount: number): number => area.top + 3 + ((high - amount) / (high - low)) * PLOT_HEIGHT;
  const step = width / days.length;
  for (const [index, { balance }] of days.entries()) {
    if (balance === null) continue;
    const height = Math.abs(topOf(balance) - topOf(0));
    pen.box(left + index * step, topOf(Math.max(balance, 0)), step * 0.8, height, balance < 0 ? 'bad' : 'navy');
  }
  pen.box(left, topOf(0), width, 0.4, 'muted');

  const label = { size: 7, color: 'muted' } as const;
  for (const amount of [high, low]) {
    const text = formatMoney(cents(amount), analytics.basis.currency);
    pen.line(text, area.x, topOf(amount) - 4.5, AXIS_WIDTH - 5, { ...label, align: 'right' });
  }
  pen.line(dayName(first.date), left, topOf(low) + 3, width, label);
  pen.line(dayName(last.date), left, topOf(low) + 3, width, { ...label, align: 'right' });
}
