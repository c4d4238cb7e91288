import { onOrNextBankingDay } from '../../ledger/banking-calendar.ts';
import { addDays, addMonths, type CalendarDate } from '../../ledger/dates.ts';
import { type Cents, cents, roundToCents } from '../../ledger/money.ts';
import { PAYMENTS_A_MONTH } from '../cadence.ts';
import { type OfferTerms, type PaymentFrequency, ratesOf } from './terms.ts';

export function paymentCount({ term_months, frequency }: OfferTerms): number {
  return Math.max(1, Math.round(term_months * PAYMENTS_A_MONTH[frequency]));
}

/** What a term loan's balance grows by from one payment to the next. */
function periodicRate({ interest_rate = 0, frequency }: OfferTerms): number {
  return interest_rate / (12 * PAYMENTS_A_MONTH[frequency]);
}

/** Each payment's share of the amount, before rounding. */
export function paymentRate(terms: OfferTerms): number {
  const [count, rate] = [paymentCount(terms), periodicRate(terms)];
  return rate > 0 ? rate / (1 - (1 + rate) ** -count) : (ratesOf(terms).factor_rate ?? 1) / count;
}

/** Equal payments, but for the last, which takes up the rounding. */
export function paymentAmounts(amount: Cents, terms: OfferTerms): Cents[] {
  const [count, rate] = [paymentCount(terms), periodicRate(terms)];
  const owed = roundToCents(amount * (ratesOf(terms).factor_rate ?? 1));
  const exact = rate > 0 ? amount * paymentRate(terms) : owed / count;
  const payment = cents(Math.floor(exact));
  // What each payment falls short by bears interest until the last. Capped, for terms over which that would snowball.
  const periods = rate > 0 ? Math.min(((1 + rate) ** count - 1) / rate, 10 * count) : count;
  const last = roundToCents(payment + (exact - payment) * periods);
  return [...Array<Cents>(count - 1).fill(payment), last];
}

/** A payment that falls due while the banks are closed is taken on the next banking day. The later ones do not move. */
export function paymentDates(
  funded: CalendarDate,
  frequency: PaymentFrequency,
  count: number,
  first?: CalendarDate,
): CalendarDate[] {
  const dates: CalendarDate[] = [];
  for (let index = 0; index < count; index++) {
    const [from, periods] = first ? [first, index] : [funded, index + 1];
    const due = {
      daily: () => (index === 0 ? addDays(from, periods) : addDays(dates[index - 1] as CalendarDate, 1)),
      weekly: () => addDays(from, 7 * periods),
      biweekly: () => addDays(from, 14 * periods),
      monthly: () => addMonths(from, periods),
    }[frequency]();
    dates.push(onOrNextBankingDay(due));
  }
  return dates;
}
