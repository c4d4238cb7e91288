import { addDays, type CalendarDate } from '../../ledger/dates.ts';
import { type Cents, cents, toCents } from '../../ledger/money.ts';
import { sayDate } from '../../ledger/phrasing.ts';
import type { BookData } from '../book-data.ts';
import type { Replay } from './offer.ts';
import { paymentAmounts, paymentCount, paymentDates } from './payments.ts';
import type { OfferTerms } from './terms.ts';

type Balances = Replay['balances'];

const LARGEST_AMOUNT = 1e9;

/** The statements over again, as if the offer had been funded the day before they begin and its proceeds spent. */
export function replayOffer(terms: OfferTerms, book: BookData): Replay {
  const days = book.analytics.daily_balances;
  const known = days.filter(({ balance }) => balance !== null);
  const [first, last] = [known[0]?.date, known.at(-1)?.date];
  const nothing = { days_short: null, lowest_balance: null, max_amount: null, first_day_short: null };
  const empty = { ...nothing, days: known.length, payment_count: 0, balances: [] };
  if (!first || !last) return { ...empty, assumptions: ['The statements show no balances.'] };
  const funded = addDays(first, -1);
  const dates = paymentDates(funded, terms.frequency, paymentCount(terms)).filter((date) => date <= last);
  if (dates.length === 0) return { ...empty, assumptions: ['The statements end before a first payment is due.'] };

  const spared = paymentsSpared(terms.pays_off, book);
  function balancesAt(amount: number): Balances {
    const amounts = paymentAmounts(toCents(amount), terms);
    const due = new Map(dates.map((date, index) => [date, amounts[index] ?? 0]));
    let change = 0;
    return days.map(({ date, balance }) => {
      change += (spared.get(date) ?? 0) - (due.get(date) ?? 0);
      return { date, actual: balance, replayed: balance === null ? null : cents(balance + change) };
    });
  }

  const balances = balancesAt(terms.amount);
  const short = balances.filter(isNewlyShort);
  const most = largest((amount) => !balancesAt(amount).some(isNewlyShort));
  return {
    days_short: short.length,
    lowest_balance: cents(balances.reduce((low, { replayed }) => Math.min(low, replayed ?? low), Infinity)),
    // When every day was short already, no amount adds one, which is no reason to lend any.
    max_amount: most < LARGEST_AMOUNT ? toCents(most) : null,
    first_day_short: short[0]?.date ?? null,
    days: known.length,
    payment_count: dates.length,
    assumptions: assumptions(funded, terms, book),
    balances,
  };
}

function isNewlyShort({ actual, replayed }: Balances[number]): boolean {
  return actual !== null && replayed !== null && actual >= 0 && replayed < 0;
}

/** By day: what went to the debts that are paid off, less what came back. */
function paymentsSpared(positionIds: string[], { parsed, analytics }: BookData): Map<CalendarDate, Cents> {
  const spared = new Map<CalendarDate, Cents>();
  for (const { position_id, account_id, tag, date, amount } of parsed.transactions) {
    const isPayment = tag === 'loan_payment' || tag === 'returned_payment';
    if (isPayment && positionIds.includes(position_id ?? '') && analytics.basis.account_ids.includes(account_id))
      spared.set(date, cents((spared.get(date) ?? 0) - amount));
  }
  return spared;
}

/** The largest whole amount that fits, given that every smaller one does too. */
function largest(fits: (amount: number) => boolean): number {
  let [low, high] = [0, LARGEST_AMOUNT];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

function assumptions(funded: CalendarDate, { pays_off }: OfferTerms, { parsed, analytics }: BookData): string[] {
  const paidOff = parsed.positions.filter(({ id }) => pays_off.includes(id)).map(({ lender }) => lender);
  const hasGaps = analytics.daily_balances.some(({ accounts }) =>
    analytics.basis.account_ids.some((id) => !(id in accounts)),
  );
  return [
    `It is funded on ${sayDate(funded)}, the day before the first balance, and none of its proceeds stay in the bank.`,
    'Every payment is taken, and the business earns and spends as it did, the owner’s draws included.',
    paidOff.length > 0 && `Nothing is paid to ${paidOff.join(' or ')}, but what it lent is still received.`,
    analytics.basis.account_ids.length > 1 && 'The accounts are added together.',
    hasGaps && 'Payments go on through days without a balance. An account counts only on the days that it shows.',
    'A day that already ended below zero is not counted again.',
  ].filter((line) => line !== false);
}
