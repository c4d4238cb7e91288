import type { WriteSheet } from 'hucre';
import { type CalendarDate, lastOfMonth } from '../../ledger/dates.ts';
import type { Figures, MonthFigures } from '../../underwriting/book-data.ts';
import { type Content, type Format, live, liveMoney, liveRatio, mark, money, serial } from './cells.ts';
import { type Column, listSheet } from './list-sheet.ts';
import { figureFormulas, type Plan } from './plan.ts';
import { inWords } from './wording.ts';

type Key = Plan['months']['keys'][number];
type Formulas = ReturnType<typeof figureFormulas>;

const firstDay = ({ month }: MonthFigures): CalendarDate => `${month}-01` as CalendarDate;

export function monthsSheet(plan: Plan): WriteSheet {
  const { analytics } = plan.book;
  const within = (month: MonthFigures): Formulas =>
    figureFormulas(
      plan,
      ['date', `">=${serial(firstDay(month))}"`],
      ['date', `"<=${serial(lastOfMonth(firstDay(month)))}"`],
    );
  // A month and the whole Book have the same figures, so one definition serves the rows and the total.
  const figure = (
    heading: string,
    format: Format,
    content: (figures: Figures, formulas: Formulas, beside: (key: Key) => string) => Content,
  ): Column<MonthFigures, Key> => ({
    heading,
    format,
    width: format === 'money' || format === 'text' ? 15 : 11,
    content: (month, beside) => content(month, within(month), beside),
    total: (beside) => content(analytics, figureFormulas(plan), beside),
  });

  return listSheet(
    plan.months,
    analytics.months,
    {
      month: {
        heading: 'Month',
        width: 12,
        format: 'month',
        content: (month) => serial(firstDay(month)),
        total: () => 'All',
      },
      coverage: { heading: 'Coverage', width: 12, format: 'text', content: (month) => inWords(month.coverage) },
      deposits: figure('Deposits', 'money', (of, sum) => liveMoney(sum.total_deposits, of.total_deposits)),
      withdrawals: figure('Withdrawals', 'money', (of, sum) => liveMoney(sum.total_withdrawals, of.total_withdrawals)),
      net: figure('Net cash flow', 'money', (of, _, at) =>
        liveMoney(`${at('deposits')}-${at('withdrawals')}`, of.net_cash_flow),
      ),
      true_revenue: figure('True revenue', 'money', (of, sum) => liveMoney(sum.true_revenue, of.true_revenue)),
      revenue_deposits: figure('Revenue deposits', 'count', (of, sum) =>
        live(sum.revenue_deposit_count, of.revenue_deposit_count),
      ),
      debt_payments: figure('Debt payments', 'money', (of, sum) => liveMoney(sum.debt_payments, of.debt_payments)),
      debt_to_income: figure('Debt to income', 'ratio', (of, _, at) =>
        liveRatio(at('debt_payments'), at('true_revenue'), of.debt_to_income),
      ),
      average_balance: figure('Average daily balance', 'money', (of) => money(of.average_daily_balance)),
      lowest_balance: figure('Lowest balance', 'money', (of) => money(of.lowest_balance)),
      days_negative: figure('Days negative', 'count', (of) => of.days_negative),
      nsf: figure('NSF items', 'count', (of) => of.nsf_count),
      overdrafts: figure('Overdrafts', 'count', (of, sum) => live(sum.overdraft_count, of.overdraft_count)),
      statement: figure('Note', 'text', (of) => mark(of.unreconciled)),
    },
    'No month is covered by a statement.',
  );
}

/** The mean of a column over the months that statements cover in full. */
export function monthlyAverage({ months }: Plan, key: Key): string {
  return `AVERAGEIFS(${months.range(key)},${months.range('coverage')},"Full")`;
}
