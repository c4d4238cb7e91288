import type { WriteSheet } from 'hucre';
import { type Cents, sumOf, ZERO } from '../../ledger/money.ts';
import { CREDIT_TAGS, DEBIT_TAGS, type MetricUnit, type Tag } from '../../underwriting/book-data.ts';
import { type Content, type Format, live, liveMoney, liveRatio, mark, money, type StyleName } from './cells.ts';
import { monthlyAverage } from './months-sheet.ts';
import { COUNTED, CREDITS, type Criterion, countWhere, DEBITS, figureFormulas, type Plan, sumWhere } from './plan.ts';
import { type Entry, ReportPage } from './report-page.ts';
import {
  businessLine,
  caveats,
  concerns,
  coverageLine,
  inWords,
  noConcerns,
  ruleName,
  unreconciledWarning,
} from './wording.ts';

const WIDTHS = [42, 18, 18, 18, 24];
const UNIT_FORMATS: Record<MetricUnit, Format> = {
  money: 'money',
  count: 'decimal',
  ratio: 'ratio',
  multiple: 'multiple',
};
const RESULT_STYLES: Record<string, StyleName> = { pass: 'good', fail: 'warning' };
const HOW_TO_USE =
  'Change a blue cell on the Transactions sheet, and deposits, withdrawals, true revenue and debt payments follow on every sheet. ' +
  'Balances, NSF items, position terms, ranges, screening and red flags stay as they were exported. Monthly averages cover full months only.';

const text = (content: string): Entry => ({ content, format: 'text' });
const prose = (content: string): Entry => ({ content, format: 'prose' });

export function summarySheet(plan: Plan, name: string): WriteSheet {
  const { book } = plan;
  const page = new ReportPage(WIDTHS);
  page.paragraph(name, 'title');
  page.paragraph(businessLine(book), 'note');
  page.paragraph(coverageLine(book), 'note');
  page.paragraph(unreconciledWarning(book) ?? '', 'warning');

  writeKeyFigures(page, plan);
  writeQuestions(page, plan);
  writeScreening(page, plan);
  page.section('Red flags');
  const found = concerns(book);
  for (const { severity, title, message } of found) {
    page.row([{ ...prose(title), styleName: severity === 'high' ? 'warning' : 'plain' }, prose(message)]);
  }
  if (found.length === 0) page.paragraph(noConcerns(book), 'plain');
  const leftOut = caveats(book);
  if (leftOut.length > 0) page.section('What the figures leave out');
  for (const note of leftOut) page.paragraph(note, 'plain');
  page.section('Using this workbook');
  page.paragraph(HOW_TO_USE, 'note');

  if (book.analytics.total_deposits !== null) writeTagTotals(page, plan);
  return page.toSheet('Summary');
}

function writeKeyFigures(page: ReportPage, plan: Plan): void {
  const { analytics } = plan.book;
  const { monthly_average: average, debt } = analytics;
  const sums = figureFormulas(plan);
  const figure = (
    label: string,
    format: Format,
    whole: Content,
    monthly: Content = '',
    styleName?: StyleName,
  ): number => {
    const averaged: Entry = { content: monthly, format: format === 'count' ? 'decimal' : format };
    return page.row(
      [text(label), { content: whole, format }, averaged, text(''), text(mark(analytics.unreconciled))],
      styleName,
    );
  };
  const flow = (
    label: string,
    key: 'total_deposits' | 'total_withdrawals' | 'true_revenue' | 'debt_payments',
    column: Parameters<typeof monthlyAverage>[1],
  ): number =>
    figure(
      label,
      'money',
      liveMoney(sums[key], analytics[key]),
      liveMoney(monthlyAverage(plan, column), average[key]),
      key === 'true_revenue' ? 'total' : 'plain',
    );

  page.section('Key figures', ['Whole period', 'Monthly average']);
  const revenueRow = flow('True revenue', 'true_revenue', 'true_revenue');
  flow('Total deposits', 'total_deposits', 'deposits');
  flow('Total withdrawals', 'total_withdrawals', 'withdrawals');
  const debtRow = flow('Debt payments', 'debt_payments', 'debt_payments');
  figure('Debt to income', 'ratio', liveRatio(`B${debtRow}`, `B${revenueRow}`, analytics.debt_to_income));
  figure('Average daily balance', 'money', money(analytics.average_daily_balance));
  figure('Lowest balance', 'money', money(analytics.lowest_balance));
  figure('Days negative', 'count', analytics.days_negative, average.days_negative);
  figure('NSF items', 'count', analytics.nsf_count, average.nsf_count);
  figure('Overdrafts', 'count', live(sums.overdraft_count, analytics.overdraft_count));
  const isCovered = analytics.debt_payments !== null;
  figure('Active positions', 'count', isCovered ? debt.active_positions : null);
  figure('Monthly cost of active positions', 'money', isCovered ? money(debt.monthly_payment) : null);
}

function writeQuestions(page: ReportPage, { book }: Plan): void {
  const { ranges, questions } = book.analytics;
  if (questions.length === 0) return;
  const amount = (value: Cents | null): Entry => ({ content: money(value), format: 'money' });
  page.section('What open questions leave possible', ['Lowest', 'Highest']);
  page.row([text('True revenue'), amount(ranges.true_revenue.low), amount(ranges.true_revenue.high)]);
  page.row([text('Debt payments'), amount(ranges.debt_payments.low), amount(ranges.debt_payments.high)]);
  page.section('Open questions', ['Worth']);
  for (const { text: asked, effect, decisive } of questions)
    page.row([
      prose(asked),
      amount(effect),
      { content: decisive ? 'Decisive' : '', format: 'count', styleName: 'warning' },
    ]);
}

function writeScreening(page: ReportPage, { book }: Plan): void {
  const { result, rules, condition } = book.analytics.screening;
  if (rules.length === 0) return;
  page.section(`Screening: ${inWords(result)}`, ['Threshold', 'Value', 'Result']);
  if (condition) page.paragraph(`${inWords(result)}, ${condition}.`, 'warning');
  for (const rule of rules) {
    const format =
      rule.unit === 'count' && Number.isInteger(rule.value ?? 0) && Number.isInteger(rule.threshold)
        ? 'count'
        : UNIT_FORMATS[rule.unit];
    page.row([
      prose(ruleName(rule)),
      { content: rule.threshold, format },
      { content: rule.value, format },
      { content: inWords(rule.result), format: 'count', styleName: RESULT_STYLES[rule.result] },
      text(mark(rule.unreconciled)),
    ]);
  }
}

/** The bridge from what the bank shows to true revenue, and where the money went. */
function writeTagTotals(page: ReportPage, plan: Plan): void {
  const { parsed, analytics } = plan.book;
  const revenueRows = parsed.transactions.filter((row) => row.counts_in.includes('true_revenue'));
  const note = text(mark(analytics.unreconciled));
  const line = (label: string, isCredit: boolean, tag: Tag | null): void => {
    const criteria: Criterion[] = [COUNTED, isCredit ? CREDITS : DEBITS];
    if (tag) criteria.push(['tag', `"${tag}"`]);
    const totals = analytics.tag_totals.filter(
      (one) => (one.direction === 'credit') === isCredit && (!tag || one.tag === tag),
    );
    const revenue: Cents = sumOf(revenueRows, (row) =>
      row.amount > 0 === isCredit && (!tag || row.tag === tag) ? row.amount : ZERO,
    );
    const entries: Entry[] = [
      {
        content: liveMoney(
          `${isCredit ? '' : '-'}${sumWhere(plan, 'amount', ...criteria)}`,
          sumOf(totals, (one) => one.total),
        ),
        format: 'money',
      },
      {
        content: live(
          countWhere(plan, ...criteria),
          totals.reduce((count, one) => count + one.count, 0),
        ),
        format: 'count',
      },
      { content: liveMoney(sumWhere(plan, 'true_revenue', ...criteria), revenue), format: 'sparse_money' },
    ];
    page.row([text(label), ...entries, tag ? text('') : note], tag ? 'plain' : 'total');
  };

  page.breakPage();
  page.section('Deposits by tag', ['Amount', 'Rows', 'In true revenue']);
  for (const tag of CREDIT_TAGS) line(inWords(tag), true, tag);
  line('All deposits', true, null);
  page.section('Withdrawals by tag', ['Amount', 'Rows', 'In true revenue']);
  for (const tag of DEBIT_TAGS) line(inWords(tag), false, tag);
  line('All withdrawals', false, null);
}
