import { type Cents, roundToCents } from '../../../../ledger/money.ts';
import { type ReportLine, valueIn } from '../../../facts/financial-facts.ts';
import { type Agree, addedUp, amountOf, computed, type Figure, type Findings, gapIn, unsigned } from './column.ts';

// Debt schedules and aging reports list one party on each line, and end with a total.

/** A year has about 252 banking days and 52 weeks. */
const TIMES_A_MONTH = { daily: 21, weekly: 52 / 12, biweekly: 26 / 12, monthly: 1, quarterly: 1 / 3, yearly: 1 / 12 };
const CURRENT = /current|not (?:yet )?due|^0\b|<|under|less than/i;
const OVER_90_DAYS = /^\D*(?:9[01]\b(?<!-\s?90)|1[2-8][01]\b)(?<!^\D*(?:<|under)\D*\d+)|older|^\D*[3-9] ?\+? months/i;

/** What a debt's payments cost in a month. One that names no frequency is monthly, as schedules usually are. */
export function monthlyPaymentOf(line: ReportLine): Cents | null {
  const payment = valueIn(line, 'payment');
  return payment ? roundToCents(Math.abs(payment.amount) * TIMES_A_MONTH[line.frequency ?? 'monthly']) : null;
}

export function debtSchedule(lines: readonly ReportLine[], agree: Agree): Findings {
  const balance = totalOf(lines, (line) => valueIn(line, 'balance'), agree);
  const payments = totalOf(lines, (line) => valueIn(line, 'payment'), agree);
  const debts = lines.filter(({ role }) => role === 'item');
  const monthly = debts.reduce((sum, line) => sum + (monthlyPaymentOf(line) ?? 0), 0);
  // A total of daily and monthly payments together means nothing.
  const allMonthly = debts.every(({ frequency = 'monthly' }) => frequency === 'monthly');
  const unknown = debts.filter((line) => !valueIn(line, 'balance'));
  const incomplete = unknown.length > 0 && !balance.proven ? [`No balance was read for ${unknown[0]?.label}.`] : [];
  return {
    figures: {
      total_balance: unsigned(balance.figure),
      total_monthly_payment: allMonthly
        ? unsigned(payments.figure)
        : payments.figure && computed(monthly, payments.figure),
    },
    gaps: [...balance.gaps, ...(allMonthly ? payments.gaps : []), ...incomplete],
    proven: balance.proven,
  };
}

export function receivablesAging(lines: readonly ReportLine[], agree: Agree): Findings {
  const inBuckets = (line: ReportLine, wording = /./): Figure[] =>
    line.values.filter(({ column }) => column !== 'total' && wording.test(column));
  const owed = totalOf(lines, (line) => valueIn(line, 'total') ?? addedUp(inBuckets(line)), agree);
  const uneven = lines.flatMap((line) => {
    const [total, buckets] = [valueIn(line, 'total'), inBuckets(line)];
    const differs = total && buckets.length > 0 && !agree(total.amount, amountOf(buckets), buckets.length);
    return differs ? gapIn(line.label, total.amount, 'its buckets add up to', amountOf(buckets)) : [];
  });
  const bucket = (wording: RegExp): Figure | undefined =>
    totalOf(lines, (line) => addedUp(inBuckets(line, wording)), agree).figure;
  return {
    figures: { total: owed.figure, current: bucket(CURRENT), over_90_days: bucket(OVER_90_DAYS) },
    gaps: [...owed.gaps, ...uneven],
    proven: owed.proven,
  };
}

/** The closing total, held against the lines. Where there are only subtotals, or none, the lines' sum. */
function totalOf(
  lines: readonly ReportLine[],
  figureOn: (line: ReportLine) => Figure | undefined,
  agree: Agree,
): { figure: Figure | undefined; gaps: string[]; proven: boolean } {
  const figures = (role: ReportLine['role']): Figure[] =>
    lines.flatMap((line) => (line.role === role && figureOn(line)) || []);
  const [items, totals] = [figures('item'), figures('total')];
  const fits = (amount: Cents): boolean => agree(amount, amountOf(items), items.length);
  const printed = totals.findLast(({ amount }) => fits(amount));
  if (printed) return { figure: printed, gaps: [], proven: true };
  const closing = lines.findLast((line) => line.role !== 'heading' && figureOn(line));
  const figure = closing?.role === 'total' && !fits(amountOf(totals)) && figureOn(closing);
  if (!closing || !figure)
    return { figure: addedUp(items), gaps: [], proven: totals.length > 0 && fits(amountOf(totals)) };
  const gaps = items.length > 0 ? [gapIn(closing.label, figure.amount, 'the lines add up to', amountOf(items))] : [];
  return { figure, gaps, proven: false };
}
