import { isDeepStrictEqual } from 'node:util';
import type { Place } from '../../documents/facts/source.ts';
import type { Gap, PrintedCheck } from '../../documents/facts/statement-facts.ts';
import { cents, formatMoney, sumOf } from '../../ledger/money.ts';
import { sayDate } from '../../ledger/phrasing.ts';
import { type Reconciliation, reconcile } from '../../ledger/reconcile.ts';
import type { LedgerRow, LedgerStatement } from '../assembly/ledger.ts';

/** What the corrections did to a statement's rows. A fixed row is in both lists, as it was and as it is. */
interface RowChanges {
  gone: LedgerRow[];
  come: LedgerRow[];
}

const GAP_OF = {
  day: 'daily_balance',
  total: 'total',
  count: 'count',
  opening: 'closing_balance',
  closing: 'closing_balance',
} as const;

/** Runs every check that the statement prints on its corrected rows and balances. */
export function checkAgain(home: LedgerStatement, rowsAsRead: LedgerRow[]): void {
  const { statement, rows, reading } = home;
  const [before, after] = [new Set(rowsAsRead), new Set(rows)];
  const changes = { gone: rowsAsRead.filter((row) => !after.has(row)), come: rows.filter((row) => !before.has(row)) };
  const result = reconcile(statement.opening_balance, rows, statement.closing_balance);
  const failed = reading.gaps.flatMap((gap) => gap.failed ?? []);
  const checks = withChanges([...failed, ...(reading.passed ?? [])], home, changes);

  const gaps = [
    ...balanceGaps(home, result),
    ...checks.filter(({ printed, read }) => printed !== read).map((check) => gapOf(check, home)),
    ...reading.gaps.filter((gap) => !gap.failed && staysOpen(gap, home, result, changes)),
  ];
  // A gap that the reader noted beside balances that add up, such as a missing last page, does not undo them.
  const isContradicted = gaps.some(({ check }) => check !== 'missing_page' || reading.reconciled === false);
  Object.assign(statement, {
    reconciled: isContradicted ? false : result.reconciled,
    discrepancy: result.discrepancy,
    gaps,
    transaction_count: rows.length,
  });
}

function balanceGaps(
  { account, statement, rows }: LedgerStatement,
  { discrepancy, firstBreak }: Reconciliation,
): Gap[] {
  const money = (amount: number): string => formatMoney(cents(amount), account.currency);
  const gaps: Gap[] = [];
  if (discrepancy && statement.closing_balance !== null) {
    const message = `With its corrections, the rows differ from the closing balance by ${money(discrepancy)}.`;
    gaps.push({ check: 'closing_balance', message, place: null });
  }
  if (firstBreak) {
    const { date, source } = rows[firstBreak.index] as LedgerRow;
    const { document_id: _document, ...place } = source;
    const message = `On ${sayDate(date)} the rows lead to ${money(firstBreak.expected)}, but the statement prints ${money(firstBreak.printed)}.`;
    gaps.push({ check: 'running_balance', message, place, date });
  }
  return gaps;
}

/** The checks, with what the rows and balances lead to now. */
function withChanges(printed: PrintedCheck[], home: LedgerStatement, { gone, come }: RowChanges): PrintedCheck[] {
  const checks = printed.map((check) => ({
    ...check,
    read: withBalances(check, home) + shareOf(check, come) - shareOf(check, gone),
  }));
  // An added row has no place on the page, so it goes to the section that lacks it.
  for (const { amount } of come.filter(({ source }) => !source.box)) {
    const short = checks.filter(
      (each) => each.section && each.direction === Math.sign(amount) && each.read < each.printed,
    );
    const chosen = short.find(({ printed, read }) => printed - read === Math.abs(amount)) ?? short[0];
    for (const check of short) if (isDeepStrictEqual(check.section, chosen?.section)) check.read += Math.abs(amount);
  }
  return checks;
}

function withBalances({ of, days, read }: PrintedCheck, { statement, reading }: LedgerStatement): number {
  if (of === 'opening' || of === 'closing') return Math.abs(statement[`${of}_balance`] ?? read);
  return days?.after === null ? read + (statement.opening_balance ?? 0) - (reading.opening_balance ?? 0) : read;
}

/** What these rows add to the figure. */
function shareOf({ of, days, direction, section }: PrintedCheck, rows: LedgerRow[]): number {
  if (days) {
    const covered = rows.filter(({ date }) => date > (days.after ?? '') && date <= days.until);
    return sumOf(covered, ({ amount }) => amount);
  }
  const covered = rows.filter(
    ({ amount, source }) => Math.sign(amount) === direction && (!section || liesWithin(source, section)),
  );
  return of === 'count' ? covered.length : Math.abs(sumOf(covered, ({ amount }) => amount));
}

function liesWithin(place: Place, [first, last]: [Place, Place]): boolean {
  const order = (a: Place, b: Place): number => (a.page ?? 0) - (b.page ?? 0) || (a.box?.[1] ?? 0) - (b.box?.[1] ?? 0);
  return place.box !== undefined && order(first, place) <= 0 && order(place, last) <= 0;
}

function gapOf({ of, name, place, printed, read, days }: PrintedCheck, { account }: LedgerStatement): Gap {
  const say = (value: number): string => (of === 'count' ? String(value) : formatMoney(cents(value), account.currency));
  const message = `${name} is printed as ${say(printed)}, but with the corrections it comes to ${say(read)}.`;
  return { check: GAP_OF[of], message, place, ...(days && { date: days.until }) };
}

/**
 * For a gap that is stored without its figures, as version 0.1.0 stored all. It closes only if rows alone, with no
 * change to a balance, have closed the statement, and one of them is no later than the day that the gap names.
 */
function staysOpen(
  gap: Gap,
  home: LedgerStatement,
  { reconciled }: Reconciliation,
  { gone, come }: RowChanges,
): boolean {
  if (gap.check === 'closing_balance' || gap.check === 'running_balance') return false;
  const { statement, reading } = home;
  const keptBalances =
    statement.opening_balance === reading.opening_balance && statement.closing_balance === reading.closing_balance;
  if (gap.check === 'missing_page' || !reconciled || !reading.discrepancy || !keptBalances) return true;
  const day = gap.check === 'daily_balance' && /\d{4}-\d\d-\d\d/.exec(gap.message)?.[0];
  return Boolean(day) && [...gone, ...come].every(({ date }) => date > String(day));
}
