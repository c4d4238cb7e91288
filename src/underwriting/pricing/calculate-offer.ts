import { ratioOf } from '../../common/arithmetic.ts';
import { onOrNextBankingDay } from '../../ledger/banking-calendar.ts';
import { type CalendarDate, daysBetween } from '../../ledger/dates.ts';
import { add, type Cents, formatMoney, roundToCents, subtract, sumOf, toCents, ZERO } from '../../ledger/money.ts';
import { sayDate, sayPercent } from '../../ledger/phrasing.ts';
import { hasUnknownCost } from '../analytics/scope.ts';
import type { BookData } from '../book-data.ts';
import { PAYMENTS_A_MONTH } from '../cadence.ts';
import type { Program } from '../policy.ts';
import { annualPercentageRate } from './apr.ts';
import { brokenBounds } from './bounds.ts';
import type { Offer, Payoff } from './offer.ts';
import { paymentAmounts, paymentCount, paymentDates, paymentRate } from './payments.ts';
import { replayOffer } from './replay.ts';
import { type OfferTerms, ratesOf } from './terms.ts';

/** Why these terms cannot be priced on this Book, or null. */
export function offerProblem(terms: OfferTerms, book: BookData, today: CalendarDate): string | null {
  // Ignoring it would price the offer as if nothing were paid off.
  const unknown = terms.pays_off.find((id) => !book.parsed.positions.some((position) => position.id === id));
  if (unknown !== undefined) return `This Book has no position ${unknown}.`;
  const stray = Object.keys(terms.payoff_amounts).find((id) => !terms.pays_off.includes(id));
  if (stray !== undefined) return `${stray} has a payoff amount, but is not in pays_off.`;
  const funded = fundingDate(terms, today);
  if (terms.first_payment_date && terms.first_payment_date <= funded)
    return `The first payment must come after the funding on ${sayDate(funded)}.`;

  const say = (amount: Cents): string => formatMoney(amount, book.analytics.basis.currency);
  const financed = subtract(toCents(terms.amount), feesOf(terms));
  if (financed <= 0) return `Fees of ${say(feesOf(terms))} leave nothing of ${say(toCents(terms.amount))}.`;
  const payoffs = payoffsOf(terms, book);
  const owed = sumOf(payoffs, ({ amount }) => amount ?? ZERO);
  if (owed <= financed) return null;
  const isEstimate = payoffs.some(({ estimated }) => estimated);
  const advice = isEstimate ? 'Raise the amount, or enter the figure from the payoff letter.' : 'Raise the amount.';
  return `${say(financed)} after fees cannot pay off ${isEstimate ? 'an estimated ' : ''}${say(owed)}. ${advice}`;
}

/** For terms in which `offerProblem` finds none. */
export function calculateOffer(terms: OfferTerms, book: BookData, program: Program, today: CalendarDate): Offer {
  const { currency } = book.analytics.basis;
  const { frequency } = terms;
  const { factor_rate, buy_rate, commission_rate } = ratesOf(terms);
  const amount = toCents(terms.amount);
  const financed = subtract(amount, feesOf(terms));
  const payoffs = payoffsOf(terms, book);
  const arePayoffsKnown = payoffs.every((payoff) => payoff.amount !== null);

  const funding_date = fundingDate(terms, today);
  const amounts = paymentAmounts(amount, terms);
  const dates = paymentDates(funding_date, frequency, amounts.length, terms.first_payment_date);
  const schedule = dates.map((date, index) => ({ date, amount: amounts[index] ?? ZERO }));
  const payback = sumOf(amounts, (each) => each);
  const apr = annualPercentageRate(financed, funding_date, schedule, frequency);
  const payment = amounts[0] ?? ZERO;
  const load = debtLoad(payment, terms, book, program);
  const overLimit = `Total holdback${load.total_holdback ? ` of ${sayPercent(load.total_holdback)}` : ''} is over the limit of ${sayPercent(program.max_holdback)}.`;

  return {
    product: factor_rate === null ? 'term_loan' : 'advance',
    program: program.name,
    currency,
    amount,
    factor_rate,
    buy_rate,
    interest_rate: terms.interest_rate ?? null,
    commission: roundToCents(amount * commission_rate),
    fees: feesOf(terms),
    payback,
    net_funding: financed,
    amount_financed: financed,
    payoffs,
    net_after_payoffs: arePayoffsKnown
      ? subtract(
          financed,
          sumOf(payoffs, (payoff) => payoff.amount ?? ZERO),
        )
      : null,
    finance_charge: subtract(payback, financed),
    apr,
    funding_date,
    term_days: daysBetween(funding_date, dates.at(-1) ?? funding_date),
    frequency,
    payment_count: amounts.length,
    payment,
    last_payment: amounts.at(-1) ?? ZERO,
    ...load,
    outside_program: [
      ...brokenBounds(program.pricing, terms, { apr, currency }),
      ...(load.within_limit === false ? [overLimit] : []),
    ],
    unreconciled: book.analytics.unreconciled,
    replay: replayOffer(terms, book),
    schedule,
  };
}

function fundingDate({ funding_date }: OfferTerms, today: CalendarDate): CalendarDate {
  return funding_date ?? onOrNextBankingDay(today);
}

function feesOf({ amount, fee_rate, other_fees }: OfferTerms): Cents {
  return add(roundToCents(toCents(amount) * fee_rate), toCents(other_fees));
}

function payoffsOf({ pays_off, payoff_amounts }: OfferTerms, { parsed }: BookData): Payoff[] {
  return parsed.positions
    .filter(({ id }) => pays_off.includes(id))
    .map(({ id, lender, estimated_balance }) => {
      const given = payoff_amounts[id];
      const amount = given === undefined ? estimated_balance : toCents(given);
      return { position_id: id, lender, amount, estimated: given === undefined };
    });
}

type DebtLoad = Pick<
  Offer,
  | 'monthly_payment'
  | 'existing_monthly_payment'
  | 'average_monthly_revenue'
  | 'holdback'
  | 'existing_holdback'
  | 'total_holdback'
  | 'total_holdback_range'
  | 'max_holdback'
  | 'within_limit'
  | 'unpriced_lenders'
  | 'max_amount'
>;

/** The offer beside the debts that remain, against revenue. */
function debtLoad(payment: Cents, terms: OfferTerms, { parsed, analytics }: BookData, program: Program): DebtLoad {
  const paymentsAMonth = Math.min(PAYMENTS_A_MONTH[terms.frequency], paymentCount(terms));
  const monthly_payment = roundToCents(payment * paymentsAMonth);
  const counted = new Set(analytics.debt.positions.map(({ position_id }) => position_id));
  const remaining = parsed.positions.filter(
    ({ id, status }) => status === 'active' && counted.has(id) && !terms.pays_off.includes(id),
  );
  const existing = sumOf(remaining, (position) => position.monthly_payment ?? ZERO);
  const revenue = analytics.monthly_average.true_revenue;
  const room = revenue === null ? null : Math.max(0, revenue * program.max_holdback - existing);
  const fits = room === null ? null : monthly_payment <= Math.round(room);
  const unpriced = remaining.filter(hasUnknownCost);
  const largest = room === null || unpriced.length > 0 ? null : room / paymentsAMonth / paymentRate(terms);
  return {
    monthly_payment,
    existing_monthly_payment: existing,
    average_monthly_revenue: revenue,
    holdback: ratioOf(monthly_payment, revenue),
    existing_holdback: ratioOf(existing, revenue),
    total_holdback: ratioOf(monthly_payment + existing, revenue),
    total_holdback_range: {
      low: ratioOf(monthly_payment + existing, analytics.ranges.monthly_revenue.high),
      high: ratioOf(monthly_payment + existing, analytics.ranges.monthly_revenue.low),
    },
    max_holdback: program.max_holdback,
    within_limit: fits && unpriced.length > 0 ? null : fits,
    unpriced_lenders: unpriced.map(({ lender }) => lender),
    max_amount: largest === null ? null : toCents(Math.floor(roundToCents(largest) / 100)),
  };
}
