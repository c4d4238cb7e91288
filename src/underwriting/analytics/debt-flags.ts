import { groupBy, unique } from '../../common/collections.ts';
import { dayNumber, daysBetween } from '../../ledger/dates.ts';
import { formatMoney } from '../../ledger/money.ts';
import { sayCount, sayDate } from '../../ledger/phrasing.ts';
import { frequencyOf, isFrequent, PAYMENTS_A_MONTH } from '../cadence.ts';
import type { Transaction } from '../schema/ledger.ts';
import type { Position, Schedule } from '../schema/positions.ts';
import { type Evidence, type Finding, sayTotal } from './findings.ts';
import type { Scope } from './scope.ts';

type Check = (position: Position, rows: readonly Transaction[], evidence: Evidence) => Finding | null;

const CHECKS: Check[] = [recentFunding, stoppedPayments, returnedPayments, loweredPayment];
/** A payment on the old terms may be tried again after the new ones begin. */
const RETRY_DAYS = 7;

export function debtFlags(evidence: Evidence): Finding[] {
  const positionRows = groupBy(
    evidence.rows.filter(({ position_id }) => position_id),
    ({ position_id }) => position_id,
  );
  const findings = evidence.scope.positions.flatMap((position) =>
    CHECKS.flatMap((check) => {
      const finding = check(position, positionRows.get(position.id) ?? [], evidence);
      return finding ? [{ ...finding, position_ids: [position.id] }] : [];
    }),
  );
  return [...findings, ...stacking(evidence.scope, positionRows), ...possibleDebts(evidence)];
}

function recentFunding(
  { lender, type }: Position,
  rows: readonly Transaction[],
  { parsed, policy, analytics }: Evidence,
): Finding | null {
  const end = analytics.basis.period_end;
  const recent = rows.filter(
    ({ tag, date }) => tag === 'loan_disbursement' && end && daysBetween(date, end) <= policy.recent_funding_days,
  );
  const latest = recent.at(-1);
  if (!latest || type === 'factoring') return null;
  const message = `${lender} sent ${sayTotal(recent, parsed)}, most recently on ${sayDate(latest.date)}.`;
  return { code: 'recent_funding', severity: 'high', title: `Recent funding from ${lender}`, message, rows: recent };
}

function stoppedPayments(
  { lender, status, last_payment_date }: Position,
  rows: readonly Transaction[],
): Finding | null {
  if (status !== 'stopped' || !last_payment_date) return null;
  const found = `The last payment was on ${sayDate(last_payment_date)}, with no sign of a payoff.`;
  const message = `${found} Ask for a zero-balance letter, or for the account that now pays it.`;
  return { code: 'stopped_payments', severity: 'high', title: `Payments to ${lender} stopped`, message, rows };
}

function returnedPayments(position: Position, _: readonly Transaction[], { parsed, rows }: Evidence): Finding | null {
  const { id, lender, returned_payment_count: count } = position;
  if (count === 0) return null;
  const items = parsed.returned_items.filter(({ position_id }) => position_id === id);
  const ids = new Set(items.flatMap(({ transaction_ids }) => transaction_ids));
  return {
    code: 'returned_debt_payments',
    severity: count >= 3 ? 'high' : 'medium',
    title: `Returned payments to ${lender}`,
    message: `${sayCount(count, 'payment')} to ${lender} came back unpaid.`,
    rows: rows.filter((row) => ids.has(row.id) || (row.tag === 'returned_payment' && row.position_id === id)),
    document_ids: unique(items.filter(({ posted }) => !posted).map(({ source }) => source.document_id)),
  };
}

function loweredPayment({ lender, type, schedules, currency }: Position, rows: readonly Transaction[]): Finding | null {
  const [before, after] = schedules.slice(-2);
  if (type !== 'mca' || !before || !after || daysBetween(after.first_date, before.last_date) > RETRY_DAYS) return null;
  if (before.frequency === 'irregular' || after.frequency === 'irregular') return null;
  if (after.amount * PAYMENTS_A_MONTH[after.frequency] >= 0.9 * before.amount * PAYMENTS_A_MONTH[before.frequency])
    return null;
  const terms = ({ amount, frequency }: Schedule): string => `${formatMoney(amount, currency)} ${frequency}`;
  const message = `The payment went from ${terms(before)} to ${terms(after)} on ${sayDate(after.first_date)}, which can mean that the debt was renegotiated.`;
  return { code: 'lowered_payment', severity: 'medium', title: `${lender} lowered its payment`, message, rows };
}

/** Only a person's word settles these, so the flag stays whatever a model suggests. */
function possibleDebts({ rows, parsed }: Evidence): Finding[] {
  const open = rows.filter(
    ({ tag, category, tagged_by }) =>
      category === 'possible_debt' && tag === 'expense' && (tagged_by === 'built_in_rule' || tagged_by === 'model'),
  );
  return [...groupBy(open, ({ counterparty }) => counterparty)].map(([name, own]) => {
    const frequency = frequencyOf(own.map(({ date }) => dayNumber(date)));
    const areEqual = own.every(({ amount }) => amount === own[0]?.amount);
    const amounts = areEqual ? `of ${sayTotal(own.slice(0, 1), parsed)}` : `of ${sayTotal(own, parsed)} in all`;
    const debits = `${sayCount(own.length, frequency === 'irregular' ? 'debit' : `${frequency} debit`)} ${amounts}`;
    return {
      code: 'possible_debt',
      severity: isFrequent(frequency) ? 'medium' : 'low',
      title: `Possible debt to ${name}`,
      message: `${name} took ${debits}, with no sign of what it was for. Ask, then tag it as a loan payment or confirm it as an expense.`,
      rows: own,
    };
  });
}

function stacking({ positions }: Scope, positionRows: ReadonlyMap<string | null, Transaction[]>): Finding[] {
  const advances = positions.filter(({ type, status }) => type === 'mca' && status === 'active');
  if (advances.length < 2) return [];
  return [
    {
      code: 'stacking',
      severity: advances.length > 2 ? 'high' : 'medium',
      title: `${advances.length} advances at once`,
      message: `The business is paying ${new Intl.ListFormat('en').format(unique(advances.map(({ lender }) => lender)))}.`,
      position_ids: advances.map(({ id }) => id),
      rows: advances.flatMap(({ id }) => positionRows.get(id) ?? []),
    },
  ];
}
