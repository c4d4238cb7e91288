import { median, total } from '../../common/arithmetic.ts';
import { groupBy, neighbours } from '../../common/collections.ts';
import { type CalendarDate, fromDayNumber } from '../../ledger/dates.ts';
import { type Cents, roundToCents } from '../../ledger/money.ts';
import { DAYS_A_MONTH, frequencyOfAttempts, GAPS, PAYMENTS_A_MONTH } from '../cadence.ts';
import { dayRange, isBankingDayNumber } from '../periods.ts';
import type { Frequency, Schedule } from '../schema/positions.ts';

/** A debit towards a position. Its amount is positive. */
export interface Payment {
  date: CalendarDate;
  day: number;
  amount: Cents;
  returned: boolean;
}

export interface Terms {
  frequency: Frequency;
  varies: boolean;
  /** The latest payment that is not a catch-up, a fee, a remainder or a payoff, with any that are taken beside it. */
  amount: Cents | null;
  schedules: Schedule[];
}

/** Payments are oldest first. Those that the bank refused never posted, but were due, so they show the schedule too. */
export function termsOf(payments: readonly Payment[], refusedDays: readonly number[]): Terms {
  const terms = postedTerms(payments);
  if (refusedDays.length === 0 || payments.length === 0) return terms;
  const attempts = [...payments, ...refusedDays.map((day) => ({ day, returned: true }))].sort((a, b) => a.day - b.day);
  const frequency = frequencyOfAttempts(attempts);
  if (frequency === 'irregular' || frequency === terms.frequency || terms.schedules.length > 1) return terms;
  const isSparser = terms.frequency === 'irregular' || GAPS[terms.frequency].usual > GAPS[frequency].usual;
  if (!isSparser || (frequency === 'daily' && attempts.length < FEWEST_DAILY_ATTEMPTS)) return terms;
  return { ...terms, frequency, schedules: terms.schedules.map((schedule) => ({ ...schedule, frequency })) };
}

/** Fewer could be one payment and its retries. */
const FEWEST_DAILY_ATTEMPTS = 7;

function postedTerms(payments: readonly Payment[]): Terms {
  const last = payments.at(-1);
  if (!last) return { frequency: 'irregular', varies: false, amount: null, schedules: [] };
  const runs = [...groupBy(payments, ({ amount }) => amount).values()].filter((run) => run.length >= 2);
  const varies = payments.length >= 3 && runs.flat().length < payments.length / 2;
  if (varies || runs.length === 0) {
    const schedule = scheduleOf(payments);
    return { frequency: schedule.frequency, varies, amount: last.amount, schedules: [schedule] };
  }

  const schedules = runs.filter((run) => !runs.some((other) => isCatchUp(run, other))).map(scheduleOf);
  const current = currentOf(schedules);
  const change = last.amount / current.amount;
  const isNewAmount = last.date > current.last_date && change > 0.25 && change < 2;
  const frequency = current.frequency === 'irregular' ? frequencyOfAttempts(payments) : current.frequency;
  const together = [current, ...alongside(schedules, last)].filter((each) => each.frequency === current.frequency);
  const combined = total(together.map((each) => each.amount * timesADay(payments, each)));
  return {
    frequency,
    varies,
    amount: isNewAmount && together.length === 1 ? last.amount : (combined as Cents),
    schedules,
  };
}

function isCatchUp(run: readonly Payment[], regular: readonly Payment[]): boolean {
  const [first, usual] = [run[0], regular[0]] as [Payment, Payment];
  const isAmid = first.day < (regular.at(-1) as Payment).day;
  return first.amount > usual.amount && first.amount % usual.amount === 0 && isAmid && run.length * 4 <= regular.length;
}

function scheduleOf(payments: readonly Payment[]): Schedule {
  return {
    frequency: frequencyOfAttempts(payments),
    amount: median(payments.map(({ amount }) => amount)) as Cents,
    first_date: (payments[0] as Payment).date,
    last_date: (payments.at(-1) as Payment).date,
    payment_count: payments.filter(({ returned }) => !returned).length,
  };
}

const RECENT_DAYS = 60;

export function monthlyPaymentOf(
  { frequency, varies, amount, schedules }: Terms,
  payments: readonly Payment[],
  daysCovered: number,
): Cents | null {
  const last = payments.at(-1);
  if (amount === null || !last) return null;
  if (frequency === 'irregular') {
    const paid = total(payments.filter(({ returned }) => !returned).map((payment) => payment.amount));
    return roundToCents(paid / Math.max(1, daysCovered / DAYS_A_MONTH));
  }
  if (varies) {
    const recent = payments.filter(({ day }) => last.day - day < RECENT_DAYS).map((payment) => payment.amount);
    return roundToCents((total(recent) / recent.length) * PAYMENTS_A_MONTH[frequency]);
  }
  const others = alongside(schedules, last).filter((each) => each.frequency !== currentOf(schedules).frequency);
  const cost = (each: Pick<Schedule, 'amount' | 'frequency'>): number =>
    each.frequency === 'irregular' ? 0 : each.amount * PAYMENTS_A_MONTH[each.frequency];
  return roundToCents(total([{ amount, frequency }, ...others].map(cost)));
}

function currentOf(schedules: readonly Schedule[]): Schedule {
  return schedules.reduce((latest, each) => (each.last_date >= latest.last_date ? each : latest));
}

/** Merged positions run their schedules side by side. These are the ones still running beside the current one. */
function alongside(schedules: readonly Schedule[], last: Payment): Schedule[] {
  const current = currentOf(schedules);
  return schedules.filter((each) => {
    if (each === current || each.frequency === 'irregular' || each.last_date <= current.first_date) return false;
    const isRunning = each.last_date >= fromDayNumber(last.day - GAPS[each.frequency].most);
    return isRunning && each.first_date < current.last_date && each.payment_count >= 2;
  });
}

const RECENT_PAYMENT_DAYS = 7;

/** Two merged debts with the same payment show as one schedule that is taken twice a day. */
function timesADay(payments: readonly Payment[], { amount }: Schedule): number {
  const kept = payments.filter((payment) => payment.amount === amount && !payment.returned);
  const days = [...groupBy(kept, ({ day }) => day).values()].slice(-RECENT_PAYMENT_DAYS);
  return days.length < 3 ? 1 : median(days.map(({ length }) => length));
}

/** Days when a payment was due and none was tried, between the first payment and the last. */
export function missedDays(
  terms: Terms,
  payments: readonly Payment[],
  refusedDays: readonly number[],
  covered: ReadonlySet<number>,
): number[] {
  // A share of sales is rightly nothing on a day without sales.
  if (terms.frequency === 'irregular' || terms.varies) return [];
  const frequencyOn = (date: CalendarDate): Frequency =>
    terms.schedules.findLast((each) => each.first_date <= date && each.frequency !== 'irregular')?.frequency ??
    terms.frequency;
  const refusals = [...refusedDays];
  const amounts = new Set(terms.schedules.map(({ amount }) => amount));
  const byDay = [...groupBy(payments, ({ day }) => day).values()] as [Payment, ...Payment[]][];

  return neighbours(byDay).flatMap(([[earlier], sameDay]) => {
    const [later] = sameDay;
    const [before, after] = [frequencyOn(earlier.date), frequencyOn(later.date)];
    if (before !== after || before === 'irregular' || later.day - earlier.day === 1) return [];
    const due = dueBetween(earlier.day, later.day, before).filter((day) => covered.has(day));
    const unexplained = due.filter((day) => !takeRefusal(refusals, day));
    const isDoubled =
      amounts.has((later.amount / 2) as Cents) || sameDay.filter(({ amount }) => amount === later.amount).length > 1;
    return isDoubled ? unexplained.slice(0, -1) : unexplained;
  });
}

/** A payment that the bank refused was tried, not missed. The refusal is dated up to a long weekend later. */
function takeRefusal(refusals: number[], dueDay: number): boolean {
  const index = refusals.findIndex((day) => day >= dueDay && day - dueDay <= GAPS.daily.most);
  if (index >= 0) refusals.splice(index, 1);
  return index >= 0;
}

function dueBetween(earlier: number, later: number, frequency: Exclude<Frequency, 'irregular'>): number[] {
  if (frequency === 'daily') return dayRange(earlier + 1, later - 1).filter(isBankingDayNumber);
  const { usual } = GAPS[frequency];
  return dayRange(1, Math.round((later - earlier) / usual) - 1).map((count) => {
    let day = earlier + count * usual;
    while (!isBankingDayNumber(day)) day++;
    return day;
  });
}
