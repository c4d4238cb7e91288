import { best } from '../../../common/collections.ts';
import type { ReportPeriod } from '../../../documents/facts/financial-facts.ts';
import { lastOfMonth } from '../../../ledger/dates.ts';
import { roundToCents, sumOf, ZERO } from '../../../ledger/money.ts';
import { sayCount } from '../../../ledger/phrasing.ts';
import { coveredDays, daysOf } from '../../periods.ts';
import type { CrossCheck, FinancialReport } from '../../schema/papers.ts';
import { headlinePeriod, monthsIn } from '../financial-reports.ts';
import type { MonthOfRevenue } from '../inputs.ts';
import {
  bankValue,
  compareAmounts,
  type Evidence,
  type Finding,
  notAvailable,
  reportsOf,
  reportValue,
  restingOn,
  sayReportPeriod,
  type Value,
  withNote,
} from './comparison.ts';
import { averageOver, firstDayOf, LIKE_PERIODS, receiptsOf, TRUE_REVENUE, UNLIKE_PERIODS } from './stated-revenue.ts';

/** The books and the return of one year differ only by timing, as do a processor's sales and its deposits. */
const SAME_SALES = 0.1;
/** Fewer say nothing about a longer period. */
const FEWEST_MONTHS = 3;
const SUBJECT = 'Revenue on the P&L';
const UNDATED = 'The report’s dates were not found, so there is no period to compare. Type them in from the page.';

export function reportedAgainstBank(evidence: Evidence): CrossCheck[] {
  if (evidence.accounts.length === 0) return [];
  return reportsOf(evidence, 'profit_and_loss').map((report) => ({
    check: 'reported_revenue',
    title: 'P&L against the bank',
    ...restingOn(report, againstBank(report, evidence.months)),
  }));
}

function againstBank(report: FinancialReport, months: readonly MonthOfRevenue[]): Finding {
  const within = ({ start, end }: ReportPeriod): MonthOfRevenue[] =>
    months.filter((month) => start && end && firstDayOf(month) >= start && lastOfMonth(firstDayOf(month)) <= end);
  const periods = report.periods.filter(({ fields, start }) => fields.revenue !== null && start);
  const covered = apart(periods.filter((period) => within(period).length === monthsIn(period)));
  if (covered.length > 0) {
    const basis = covered.flatMap(within);
    const bank = averageOver('Bank, the same days', basis.length, basis);
    return compareAmounts(SUBJECT, revenueOver(report, covered), TRUE_REVENUE, bank, LIKE_PERIODS);
  }

  const period = best(periods, (each) => within(each).length + Number(each.headline) / 2) ?? headlinePeriod(report);
  const claim = reportValue('P&L', report, period, 'revenue');
  const [length, basis] = [monthsIn(period), within(period)];
  if (claim.amount === null) return notAvailable(`${SUBJECT} was not found.`, claim);
  if (length === null) return notAvailable(UNDATED, claim);
  if (basis.length >= Math.min(FEWEST_MONTHS, length / 2)) {
    const finding = compareAmounts(
      SUBJECT,
      claim,
      TRUE_REVENUE,
      averageOver('Bank average, for the same number of months', length, basis),
      UNLIKE_PERIODS,
    );
    return withNote(finding, `The statements cover ${sayCount(basis.length, 'month')} of its period.`);
  }
  const bank = averageOver('Bank average, for the same number of other months', length, months);
  const why = `The statements cover ${basis.length > 0 ? 'too little' : 'none'} of the P&L’s period, so they cannot be compared.`;
  return withNote(notAvailable(why, claim, bank), forScale(claim, bank, 'the bank’s'));
}

/** The longest periods that do not overlap, oldest first: a total column holds its months already. */
function apart(periods: ReportPeriod[]): ReportPeriod[] {
  const kept: ReportPeriod[] = [];
  const overlap = (a: ReportPeriod, b: ReportPeriod): boolean =>
    `${a.start}` <= `${b.end}` && `${b.start}` <= `${a.end}`;
  for (const period of periods.toSorted((a, b) => (monthsIn(b) ?? 0) - (monthsIn(a) ?? 0))) {
    if (!kept.some((other) => overlap(period, other))) kept.push(period);
  }
  return kept.sort((a, b) => `${a.start}`.localeCompare(`${b.start}`));
}

function revenueOver(report: FinancialReport, periods: ReportPeriod[]): Value {
  const first = periods[0] as ReportPeriod;
  const revenue = sumOf(periods, ({ fields }) => fields.revenue ?? ZERO);
  return reportValue('P&L', report, { ...first, end: periods.at(-1)?.end ?? null, fields: { revenue } }, 'revenue');
}

/** Unlike periods prove nothing, but a business seldom doubles or halves. */
function forScale({ amount: claimed }: Value, { amount: other }: Value, whose: string): string | false {
  const ratio = claimed && other && other > 0 ? claimed / other : 1;
  return (ratio >= 2 || ratio <= 0.5) && `Even so, it runs at ${ratio.toFixed(1)} times ${whose} rate.`;
}

export function reportedAgainstTax(evidence: Evidence): CrossCheck[] {
  const returns = evidence.tax_returns.filter(({ form }) => form !== '1040');
  const latest = best(returns, ({ fields }) => fields.tax_year ?? 0);
  if (!latest) return [];
  return reportsOf(evidence, 'profit_and_loss').flatMap((report) => {
    // A return is named for the year in which its twelve months begin.
    const findings = returns.flatMap((taxReturn) => {
      const year = report.periods.find(
        (each) => monthsIn(each) === 12 && each.start?.startsWith(`${taxReturn.fields.tax_year}-`),
      );
      const receipts = receiptsOf(taxReturn, ['net_receipts', 'gross_receipts']);
      if (!year) return [];
      const claim = reportValue('P&L', report, year, 'revenue');
      if (receipts.amount === null) return notAvailable('No receipts were found on the return.', claim, receipts);
      return compareAmounts(SUBJECT, claim, 'receipts on the tax return', receipts, SAME_SALES);
    });
    if (findings.length === 0) findings.push(ofUnlikeYears(report, receiptsOf(latest)));
    return findings.map((finding) => ({
      check: 'reported_tax_receipts',
      title: 'P&L against the tax return',
      ...restingOn(report, finding),
    }));
  });
}

function ofUnlikeYears(report: FinancialReport, receipts: Value): Finding {
  const period = headlinePeriod(report);
  const [claim, length] = [reportValue('P&L', report, period, 'revenue'), monthsIn(period)];
  if (length === null) return notAvailable(UNDATED, claim, receipts);
  const yearly = { ...claim, amount: claim.amount && roundToCents((12 * claim.amount) / length) };
  const finding = notAvailable(
    'The P&L and the return are not of the same year, so they cannot be compared.',
    claim,
    receipts,
  );
  return withNote(finding, forScale(yearly, receipts, 'the return’s'));
}

export function cardVolume(evidence: Evidence): CrossCheck[] {
  if (evidence.accounts.length === 0) return [];
  return reportsOf(evidence, 'processor_statement').map((report) => ({
    check: 'card_volume',
    title: 'Card sales against card deposits',
    ...restingOn(report, againstCardDeposits(report, evidence)),
  }));
}

function againstCardDeposits(report: FinancialReport, { headlineAccounts, rows }: Evidence): Finding {
  const period = headlinePeriod(report);
  const { start: from, end: to } = period;
  const gross = reportValue('Processor’s sales', report, period, 'gross_volume');
  if (!from || !to) return notAvailable(UNDATED, gross);
  const covered = coveredDays(
    headlineAccounts.flatMap(({ statements }) => statements.filter(({ excluded }) => !excluded)),
  );
  if (!daysOf({ period_start: from, period_end: to }).every((day) => covered.has(day))) {
    return notAvailable(`The statements do not cover ${sayReportPeriod(period)}, so they cannot be compared.`, gross);
  }
  const deposits = rows.filter(({ category, date }) => category === 'card_sales' && date >= from && date <= to);
  const bank = bankValue(
    'Bank, card deposits',
    sumOf(deposits, ({ amount }) => amount),
    { category: 'card_sales', from, to },
  );
  const net = reportValue('Processor’s deposits', report, period, 'net_deposits');
  // What it says it paid is nearer to what arrived, unless it takes its fees later.
  const ofSales = compareAmounts('The processor’s volume', gross, 'card deposits in the bank', bank, SAME_SALES);
  const ofDeposits = compareAmounts('What the processor paid', net, 'card deposits in the bank', bank, SAME_SALES);
  const finding = ofSales.result !== 'agrees' && ofDeposits.result === 'agrees' ? ofDeposits : ofSales;
  const cause =
    (gross.amount ?? 0) > (bank.amount ?? 0) ? 'It may pay into another account.' : 'There may be another processor.';
  const values = net.amount === null ? [gross, bank] : [gross, net, bank];
  return withNote({ ...finding, values }, finding.result === 'differs' && cause);
}
