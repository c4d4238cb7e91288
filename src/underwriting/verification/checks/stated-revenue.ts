import { type CalendarDate, lastOfMonth } from '../../../ledger/dates.ts';
import { roundToCents, sumOf } from '../../../ledger/money.ts';
import { sayCount } from '../../../ledger/phrasing.ts';
import type { CrossCheck, TaxReturn } from '../../schema/papers.ts';
import type { MonthOfRevenue } from '../inputs.ts';
import { amountValue, bankValue, compareAmounts, type Evidence, type Value } from './comparison.ts';

/** Applicants round their revenue, and sales reach the bank late, with sales tax and without fees. */
export const LIKE_PERIODS = 0.2;
/** A return is older than the statements, and a few months may be a season. */
export const UNLIKE_PERIODS = 0.35;
export const TRUE_REVENUE = 'true revenue in the bank';

export function statedRevenue({ applications, months }: Evidence): CrossCheck[] {
  const bank = averageOver('Bank, a month', 1, months);
  return applications.map(({ fields, sources }) => {
    const { stated_monthly_revenue: monthly, stated_annual_revenue: annual } = fields;
    const claim =
      monthly === null && annual !== null
        ? amountValue('Application, a twelfth of the year', roundToCents(annual / 12), sources.stated_annual_revenue)
        : amountValue('Application, a month', monthly, sources.stated_monthly_revenue);
    const finding = compareAmounts('Stated revenue', claim, TRUE_REVENUE, bank, LIKE_PERIODS);
    return { check: 'stated_revenue', title: 'Stated revenue against the bank', ...finding };
  });
}

export function taxReceipts({ tax_returns, months }: Evidence): CrossCheck[] {
  const ofBusinesses = tax_returns.filter(({ form }) => form !== '1040');
  const latest = Math.max(...ofBusinesses.map(({ fields }) => fields.tax_year ?? 0));
  return ofBusinesses
    .filter(({ fields }) => (fields.tax_year ?? 0) === latest)
    .map((taxReturn) => {
      const sameYear = months.filter(({ month }) => month.startsWith(`${latest}-`));
      const bank = averageOver('Bank, a year', 12, sameYear.length >= 3 ? sameYear : months);
      const tolerance = sameYear.length === 12 ? LIKE_PERIODS : UNLIKE_PERIODS;
      const finding = compareAmounts('Revenue on the tax return', receiptsOf(taxReturn), TRUE_REVENUE, bank, tolerance);
      return { check: 'tax_receipts', title: 'Tax receipts against the bank', ...finding };
    });
}

/** The first of these fields that the return has. */
export function receiptsOf(
  { form, fields, sources }: TaxReturn,
  keys: ('gross_receipts' | 'net_receipts')[] = ['gross_receipts', 'net_receipts'],
): Value {
  const key = keys.find((each) => fields[each] !== null) ?? 'net_receipts';
  return amountValue(`Form ${form}${fields.tax_year ? `, ${fields.tax_year}` : ''}`, fields[key], sources[key]);
}

/** What the bank took in over so many months, at the rate of these. */
export function averageOver(label: string, count: number, months: readonly MonthOfRevenue[]): Value {
  const [first, last] = [months[0], months.at(-1)];
  if (!first || !last) return amountValue(label, null);
  const amount = roundToCents((count * sumOf(months, (month) => month.true_revenue)) / months.length);
  const rows = { metric: 'true_revenue' as const, from: firstDayOf(first), to: lastOfMonth(firstDayOf(last)) };
  return bankValue(`${label} (from ${sayCount(months.length, 'full month')})`, amount, rows);
}

export function firstDayOf({ month }: MonthOfRevenue): CalendarDate {
  return `${month}-01` as CalendarDate;
}
