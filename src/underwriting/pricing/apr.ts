import { rounded, total } from '../../common/arithmetic.ts';
import { addMonths, type CalendarDate, dateParts, daysBetween } from '../../ledger/dates.ts';
import type { Cents } from '../../ledger/money.ts';
import type { Payment } from './offer.ts';
import type { PaymentFrequency } from './terms.ts';

// The actuarial method of Regulation Z (12 CFR 1026), Appendix J.

/** Whole unit-periods since funding, and the fraction of one that is left over. */
type Wait = [whole: number, fraction: number];

interface UnitPeriod {
  inAYear: number;
  between(funded: CalendarDate, paid: CalendarDate): Wait;
}

function ofDays(length: number, inAYear: number): UnitPeriod {
  return {
    inAYear,
    between(funded, paid) {
      const days = daysBetween(funded, paid);
      return [Math.floor(days / length), (days % length) / length];
    },
  };
}

/** Months are counted back from the payment, and the days left over are thirtieths. */
function monthsBetween(funded: CalendarDate, paid: CalendarDate): Wait {
  const [from, to] = [dateParts(funded), dateParts(paid)];
  const months = (to.year - from.year) * 12 + to.month - from.month;
  if (addMonths(funded, months) === paid) return [months, 0];
  const whole = to.day < from.day ? months - 1 : months;
  return [whole, daysBetween(funded, addMonths(paid, -whole)) / 30];
}

/** Daily payments skip weekends, but the unit-period is still the calendar day. */
const UNIT_PERIODS: Record<PaymentFrequency, UnitPeriod> = {
  daily: ofDays(1, 365),
  weekly: ofDays(7, 52),
  biweekly: ofDays(14, 26),
  monthly: { inAYear: 12, between: monthsBetween },
};

/** A ratio, to six places. Each payment must come after the funding, and something must be financed. */
export function annualPercentageRate(
  financed: Cents,
  funded: CalendarDate,
  payments: readonly Payment[],
  frequency: PaymentFrequency,
): number {
  const { inAYear, between } = UNIT_PERIODS[frequency];
  const timed = payments.map(({ date, amount }) => [amount, ...between(funded, date)] as const);
  const presentValue = (rate: number): number =>
    total(timed.map(([amount, whole, fraction]) => amount / ((1 + fraction * rate) * (1 + rate) ** whole)));

  let [low, high] = [0, 1];
  while (presentValue(high) > financed) high *= 2;
  for (let step = 0; step < 50; step++) {
    const middle = (low + high) / 2;
    if (presentValue(middle) > financed) low = middle;
    else high = middle;
  }
  return rounded(low * inAYear, 6);
}
