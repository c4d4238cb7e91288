import { byId, compareText, groupBy, unique } from '../../common/collections.ts';
import { dayNumber, daysBetween, fromDayNumber } from '../../ledger/dates.ts';
import { type Cents, formatMoney, negate, roundToCents, sumOf, ZERO } from '../../ledger/money.ts';
import { GAPS, isFrequent } from '../cadence.ts';
import { coveredDays, spanOf } from '../periods.ts';
import type { Account, ReturnedItem, Transaction } from '../schema/ledger.ts';
import type { Frequency, Position, PositionStatus, PositionType } from '../schema/positions.ts';
import type { PositionSeed } from './find-positions.ts';
import { missedDays, monthlyPaymentOf, type Payment, type Terms, termsOf } from './schedules.ts';

interface Evidence {
  accounts: readonly Account[];
  transactions: readonly Transaction[];
  returned_items: readonly ReturnedItem[];
}

/** Calendar days without a payment after which a debt is no longer being paid. */
const SILENT_DAYS: Record<Frequency, number> = { daily: 7, weekly: 17, biweekly: 31, monthly: 50, irregular: 75 };
const RENEWAL_DAYS = 14;
/** Funding over payment. A weekly advance is repaid in fewer. */
const FEWEST_DAILY_PAYMENTS = 60;
const TYPICAL_FACTOR = 1.35;
const LOWEST_FACTOR = 1.1;
const TYPICAL_FEE = 0.04;

/** Describes each position from the rows that carry its id. One with no rows left is dropped. */
export function summarisePositions(seeds: Iterable<PositionSeed>, evidence: Evidence): Position[] {
  const rows = groupBy(
    evidence.transactions.filter((row) => row.position_id && !row.excluded),
    (row) => row.position_id,
  );
  const positions = [...seeds].flatMap((seed) => {
    const own = rows.get(seed.id);
    return own ? [{ seed, position: summarise(seed, own, evidence) }] : [];
  });
  for (const sameLender of groupBy(positions, ({ position }) => position.lender).values()) linkRenewals(sameLender);
  for (const { position } of positions) Object.assign(position, estimateBalance(position));
  const startOf = ({ disbursements, first_payment_date }: Position): string =>
    disbursements[0]?.date ?? first_payment_date ?? '';
  return positions.map(({ position }) => position).sort((a, b) => compareText(startOf(a) + a.id, startOf(b) + b.id));
}

function summarise(seed: PositionSeed, rows: readonly Transaction[], evidence: Evidence): Position {
  const accountsById = byId(evidence.accounts);
  const accounts = unique(rows.map(({ account_id }) => accountsById.get(account_id) as Account));
  const statements = accounts.flatMap((account) => account.statements).filter(({ excluded }) => !excluded);
  const covered = coveredDays(statements);
  const unreconciled = new Set(statements.filter(({ reconciled }) => reconciled === false).map(({ id }) => id));

  const returns = rows.filter(({ tag }) => tag === 'returned_payment');
  const payments = paymentsOf(rows, returns);
  const refused = evidence.returned_items.filter(
    (item) => item.position_id === seed.id && !item.posted && !item.excluded,
  );
  const refusedDays = refused.map(({ date }) => dayNumber(date));
  const seen = termsOf(payments, refusedDays);
  const fundings = rows.filter(({ tag }) => tag === 'loan_disbursement');
  const total_disbursed = fundings.length > 0 ? sumOf(fundings, ({ amount }) => amount) : null;
  const total_paid = negate(
    sumOf(
      rows.filter(({ tag }) => tag !== 'loan_disbursement'),
      ({ amount }) => amount,
    ),
  );
  const lastDay = dayNumber(spanOf(statements)?.end ?? (rows.at(-1) as Transaction).date);
  const isLone = seen.frequency === 'irregular' && payments.length === 1;
  const presumed = isLone
    ? presumedFrequency(seed.type, payments[0] as Payment, total_disbursed, lastDay, covered.size)
    : null;
  const terms = presumed ? { ...seen, frequency: presumed } : seen;
  const type = seed.type ?? typeFrom(terms.frequency, payments.length);
  // A debt taken in mid-Book cost nothing in the days before it.
  const funded = fundings[0] ? dayNumber(fundings[0].date) : Infinity;
  const daysOwed =
    funded <= (payments[0]?.day ?? 0) ? [...covered].filter((day) => day >= funded).length : covered.size;

  const lastTry = Math.max(payments.at(-1)?.day ?? lastDay, ...refusedDays);
  const isRepaid = total_disbursed !== null && total_paid >= total_disbursed * (type === 'mca' ? LOWEST_FACTOR : 1);
  const status = seed.status ?? statusOf(terms, payments, lastDay - lastTry, isRepaid);
  const regular = terms.schedules.at(-1)?.amount ?? null;

  return {
    id: seed.id,
    lender: seed.lender,
    type,
    status,
    frequency: terms.frequency,
    found_by: seed.found_by,
    reason: seed.reason,
    currency: (accounts[0] as Account).currency,
    // The last payment of a debt that is over is often a remainder.
    payment_amount: status === 'paid_off' && !terms.varies ? regular : terms.amount,
    payment_varies: terms.varies,
    payment_count: Math.max(0, payments.length - returns.length),
    total_paid,
    first_payment_date: payments[0]?.date ?? null,
    last_payment_date: payments.at(-1)?.date ?? null,
    monthly_payment: monthlyPaymentOf(terms, payments, daysOwed),
    returned_payment_count: returns.length + refused.length,
    missed_payment_dates: missedDays(terms, payments, refusedDays, covered).map(fromDayNumber),
    total_disbursed,
    estimated_balance: null,
    estimate_basis: null,
    renews_position_id: null,
    disbursements: fundings.map(({ id, date, amount }) => ({ transaction_id: id, date, amount })),
    schedules: terms.schedules,
    excluded: seed.excluded,
    unreconciled: rows.some(({ statement_id }) => unreconciled.has(statement_id)),
  };
}

function paymentsOf(rows: readonly Transaction[], returns: readonly Transaction[]): Payment[] {
  const returned = new Set(returns.map(({ paired_with }) => paired_with));
  return rows
    .filter(({ tag }) => tag === 'loan_payment')
    .map(({ id, date, amount }) => ({
      date,
      day: dayNumber(date),
      amount: negate(amount),
      returned: returned.has(id),
    }));
}

function typeFrom(frequency: Frequency, paymentCount: number): PositionType {
  return isFrequent(frequency) || paymentCount === 0 ? 'mca' : 'term_loan';
}

/** One payment has no rhythm. When there has been no time for a second, its size or the kind of debt must tell. */
function presumedFrequency(
  type: PositionType | null,
  payment: Payment,
  funding: Cents | null,
  lastDay: number,
  daysCovered: number,
): Frequency | null {
  const silence = lastDay - payment.day;
  if (type !== null && type !== 'mca' && type !== 'line_of_credit') {
    const isPaidMonthly = type !== 'factoring' && type !== 'collection';
    return isPaidMonthly && (daysCovered < 62 || silence <= GAPS.monthly.usual) ? 'monthly' : null;
  }
  if (funding === null) return type === null && daysCovered < 62 ? 'monthly' : null;
  const frequency = funding / payment.amount >= FEWEST_DAILY_PAYMENTS ? 'daily' : 'weekly';
  return silence < GAPS[frequency].most ? frequency : null;
}

function statusOf(terms: Terms, payments: readonly Payment[], silentDays: number, isRepaid: boolean): PositionStatus {
  const last = payments.at(-1);
  const regular = terms.schedules.at(-1)?.amount;
  if (!last || !regular) return 'active';
  const endsOddly = !terms.varies && !last.returned && payments.length > 2;
  if (endsOddly && last.amount >= 4 * regular) return 'paid_off';
  if (silentDays <= SILENT_DAYS[terms.frequency]) return 'active';
  const endsWithRemainder = endsOddly && last.amount < regular && !payments.slice(-5).some(({ returned }) => returned);
  return (isRepaid && !last.returned) || endsWithRemainder ? 'paid_off' : 'stopped';
}

/** A debt whose payments end as new money arrives from the same lender was rolled into the new one. */
function linkRenewals(sameLender: readonly { seed: PositionSeed; position: Position }[]): void {
  for (const { position: next } of sameLender) {
    const funded = next.disbursements[0]?.date;
    const renewed = sameLender.find(({ position: { id, status, last_payment_date: ended } }) => {
      if (!funded || !ended || id === next.id || status === 'renewed') return false;
      const gaveWay = next.first_payment_date ? ended < next.first_payment_date : status !== 'active';
      const isOver = status !== 'active' || next.payment_count >= 3;
      return gaveWay && isOver && Math.abs(daysBetween(ended, funded)) <= RENEWAL_DAYS;
    });
    if (!renewed) continue;
    next.renews_position_id = renewed.position.id;
    renewed.position.status = renewed.seed.status ?? 'renewed';
  }
}

function estimateBalance(position: Position): Pick<Position, 'estimated_balance' | 'estimate_basis'> {
  const { status, type, total_disbursed, total_paid, disbursements, first_payment_date, currency } = position;
  if (status === 'paid_off' || status === 'renewed')
    return { estimated_balance: ZERO, estimate_basis: 'It appears to have ended' };
  const funded = disbursements[0]?.date;
  if (total_disbursed === null || !funded || (first_payment_date !== null && first_payment_date < funded)) {
    return { estimated_balance: null, estimate_basis: 'The statements do not show all of its funding' };
  }
  if (type === 'factoring') return { estimated_balance: null, estimate_basis: 'Customers repay a factor directly' };

  const payback =
    type === 'mca' ? roundToCents((total_disbursed / (1 - TYPICAL_FEE)) * TYPICAL_FACTOR) : total_disbursed;
  const assumed =
    type === 'mca'
      ? `Assumes a factor rate of ${TYPICAL_FACTOR} and a ${TYPICAL_FEE * 100}% fee: ${formatMoney(payback, currency)} to pay back`
      : 'What was received less what was paid, without interest';
  const floor = position.renews_position_id ? '. The true balance is higher by what was rolled over' : '';
  return { estimated_balance: Math.max(0, payback - total_paid) as Cents, estimate_basis: assumed + floor };
}
