import { best, groupBy } from '../../common/collections.ts';
import { DAYS_TO_FIRST_PAYMENT, frequencyOfAttempts } from '../cadence.ts';
import { type Frequency, type PositionType, REVOLVING } from '../schema/positions.ts';
import type { Entry } from '../tagging/entry.ts';
import { isRetry } from '../tagging/streams.ts';

/** One debt's rows, each list oldest first. */
export interface Debt {
  payments: Entry[];
  fundings: Entry[];
}

const RENEWAL_DAYS = 10;
const FEWEST_VARYING_PAYMENTS = 6;
const FEWEST_TWIN_PAYMENTS = 4;

/**
 * Tells one lender's debts apart. Different amounts paid side by side are two debts. One amount after another is a
 * changed payment, unless new money came between them, which is a renewal.
 */
export function separateDebts(rows: readonly Entry[], type: PositionType | null, lastDay: number): Debt[] {
  const payments = rows.filter(({ row }) => row.amount <= 0);
  const fundings = rows.filter(({ row }) => row.amount > 0);
  if ((type && REVOLVING.includes(type)) || payments.length === 0) return [{ payments, fundings }];

  const runs = runsOfEqualPayments(payments);
  const debts = chainRuns(runs, fundings);
  const inRuns = new Set(runs.flat());
  placeOddPayments(
    debts,
    payments.filter((payment) => !inRuns.has(payment)),
  );
  for (const funding of fundings) placeFunding(debts, funding, lastDay);
  return debts;
}

function firstDay(payments: readonly Entry[]): number {
  return payments[0]?.day ?? Infinity;
}

function finalDay(payments: readonly Entry[]): number {
  return payments.at(-1)?.day ?? -Infinity;
}

function cadenceOf(payments: readonly Entry[]): Frequency {
  return frequencyOfAttempts(payments.map(({ day, pair }) => ({ day, returned: pair !== null })));
}

function runsOfEqualPayments(payments: readonly Entry[]): Entry[][] {
  const repeated = [...groupBy(payments, ({ row }) => row.amount).values()].filter((run) => run.length >= 2);
  const regular = repeated.filter((run) => {
    const frequency = cadenceOf(run);
    // Among many payments, two can be equal by chance.
    const isLongEnough = run.length >= 3 || payments.length <= 12 || run.includes(payments.at(-1) as Entry);
    return isLongEnough && (frequency !== 'irregular' || run.length >= FEWEST_VARYING_PAYMENTS);
  });
  const runs = regular.filter((run) => !regular.some((other) => catchesUp(run, other))).flatMap(splitTwins);
  return runs.sort((a, b) => firstDay(a) - firstDay(b));
}

/** The same amount taken twice a day, time after time, is two debts. Now and then, it is catching up. */
function splitTwins(run: Entry[]): Entry[][] {
  const days = [
    ...groupBy(
      run.filter((payment) => !isRetry(payment)),
      ({ day }) => day,
    ).values(),
  ];
  const seconds = days.flatMap((sameDay) => sameDay.slice(1, 2));
  const alongside = days.filter(([first]) => first && first.day >= firstDay(seconds) && first.day <= finalDay(seconds));
  if (seconds.length < FEWEST_TWIN_PAYMENTS || seconds.length < 0.8 * alongside.length) return [run];
  const twins = new Set(seconds);
  return [run.filter((payment) => !twins.has(payment)), seconds];
}

/** After a holiday or a return, a funder may take two payments in one debit. */
function catchesUp(run: readonly Entry[], regular: readonly Entry[]): boolean {
  const multiple = (run[0]?.row.amount ?? 0) / (regular[0]?.row.amount ?? 1);
  const isAmid = firstDay(run) > firstDay(regular) && firstDay(run) < finalDay(regular);
  if ((multiple !== 2 && multiple !== 3) || !isAmid || run.length * 4 > regular.length) return false;
  const regularDays = new Set(regular.map(({ day }) => day));
  return !run.every(({ day }) => regularDays.has(day));
}

function chainRuns(runs: readonly Entry[][], fundings: readonly Entry[]): Debt[] {
  const debts: Debt[] = [];
  const claimed = new Set<Entry>();
  for (const run of runs) {
    const start = firstDay(run);
    const funding = fundings.findLast(
      (each) => !claimed.has(each) && each.day <= start && start - each.day <= DAYS_TO_FIRST_PAYMENT,
    );
    const paused = debts.filter(({ payments }) => givesWayTo(payments, run));
    const earlier = best(paused, ({ payments }) => finalDay(payments));
    const isNewMoney =
      funding && (!earlier || funding.day >= Math.min(finalDay(earlier.payments), start) - RENEWAL_DAYS);
    if (isNewMoney) claimed.add(funding);
    if (earlier && !isNewMoney) earlier.payments = [...earlier.payments, ...run].sort((a, b) => a.day - b.day);
    else debts.push({ payments: [...run], fundings: [] });
  }
  return debts;
}

/** The debt makes no payment while the run lasts: it ended, or it resumes once a lowered payment is over. */
function givesWayTo(payments: readonly Entry[], run: readonly Entry[]): boolean {
  const [start, end] = [firstDay(run), finalDay(run)];
  const during = payments.filter((payment) => payment.day >= start && payment.day <= end && !isRetry(payment));
  // A returned payment may be presented again after the terms have changed.
  return firstDay(payments) < start && during.length <= (run.length >= 5 && payments.length >= 5 ? 1 : 0);
}

function placeOddPayments(debts: Debt[], odd: readonly Entry[]): void {
  const isOwnDebt = odd.length >= FEWEST_VARYING_PAYMENTS && cadenceOf(odd) !== 'irregular';
  const fixedCount = debts.reduce((count, { payments }) => count + payments.length, 0);
  if (debts.length === 0 || (isOwnDebt && odd.length > 3 * fixedCount)) {
    const all = [...debts.flatMap(({ payments }) => payments), ...odd];
    debts.splice(0, debts.length, { payments: all.sort((a, b) => a.day - b.day), fundings: [] });
    return;
  }
  const isMultiple = (payment: Entry, { payments }: Debt): boolean =>
    payment.row.amount % (payments[0]?.row.amount ?? 0) === 0;
  if (isOwnDebt && !odd.every((payment) => debts.some((debt) => isMultiple(payment, debt)))) {
    debts.push({ payments: [...odd], fundings: [] });
    return;
  }
  const homes = odd.map((payment) =>
    best(debts, (debt) => {
      const distance = Math.max(0, firstDay(debt.payments) - payment.day, payment.day - finalDay(debt.payments));
      const justEnded = payment.day >= finalDay(debt.payments) && distance <= RENEWAL_DAYS;
      return (isMultiple(payment, debt) ? 100 : 0) + (justEnded ? RENEWAL_DAYS + 1 : 0) - distance;
    }),
  );
  for (const [index, payment] of odd.entries()) homes[index]?.payments.push(payment);
  for (const { payments } of debts) payments.sort((a, b) => a.day - b.day);
}

function placeFunding(debts: Debt[], funding: Entry, lastDay: number): void {
  const waitOf = ({ payments }: Debt): number => firstDay(payments) - funding.day;
  const following = debts.filter((debt) => waitOf(debt) >= 0 && waitOf(debt) <= DAYS_TO_FIRST_PAYMENT);
  const funded = best(following, (debt) => -waitOf(debt) - (debt.fundings.length > 0 ? DAYS_TO_FIRST_PAYMENT : 0));
  const running = debts.findLast(
    ({ payments }) => firstDay(payments) <= funding.day && finalDay(payments) > funding.day,
  );
  // Money that arrives in the last days may be a new debt whose first payment is still to come.
  const isFresh = lastDay - funding.day <= 7 && !running?.fundings.some(({ day }) => funding.day - day <= RENEWAL_DAYS);
  const home = funded ?? (isFresh ? undefined : (running ?? debts.find((debt) => waitOf(debt) >= 0)));
  if (home) home.fundings.push(funding);
  else debts.push({ payments: [], fundings: [funding] });
}
