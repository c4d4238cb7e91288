import { groupBy } from '../../ledger/collections.ts';
import { dayNumber } from '../../ledger/dates.ts';
import { type Cents, toCents } from '../../ledger/money.ts';
import type { Ledger, LedgerRow } from '../assembly/ledger.ts';
import { dayRange, isBankingDayNumber } from '../periods.ts';
import { BOUNCED_DEPOSIT_FEE } from './fee-rules.ts';
import { isRetry } from './retries.ts';
import type { Entry } from './verdict.ts';

/** A fee posts with its item or on the next banking day, which a long weekend delays. */
export const FEE_DELAY_DAYS = 4;
const RETRY_DAYS = 10;
/** In the days before and after a fee. A weekly debit makes three. */
const FEWEST_DAILY_DEBITS = 5;

/** The amount of the item that a fee says it is for. In "3 at $35.00" a fee quotes only itself. */
export function quotedAmount({ description, amount }: Pick<LedgerRow, 'description' | 'amount'>): Cents | null {
  const printed = /\$ ?(\d[\d,]{0,12}\.\d\d)\b/.exec(description)?.[1];
  const quoted = toCents(Number(printed?.replaceAll(',', '') ?? 0));
  return quoted > 0 && amount % quoted !== 0 ? quoted : null;
}

/** Banks use the same words for different fees, so the rows around a fee decide what it was for. */
export function settleAmbiguousFees(entries: readonly Entry[], ledger: Ledger): void {
  const fees = entries.filter(({ verdict }) => verdict.tag === 'nsf_fee' && !verdict.tagged_by);
  if (fees.length === 0) return;
  const byDay = groupBy(entries, ({ row, day }) => `${row.account_id} ${day}`);
  const refusals = new Set(
    ledger.statements.flatMap(({ account, refused }) =>
      refused.map(({ date }) => date && `${account.id} ${dayNumber(date)}`),
    ),
  );
  for (const fee of fees) {
    const keys = (before: number, after: number): string[] =>
      dayRange(fee.day - before, fee.day + after).map((day) => `${fee.row.account_id} ${day}`);
    const within = (before: number, after: number): Entry[] =>
      keys(before, after).flatMap((key) => byDay.get(key) ?? []);
    const nearby = within(FEE_DELAY_DAYS, 1);
    const wasRefused =
      keys(FEE_DELAY_DAYS, 1).some((key) => refusals.has(key)) ||
      nearby.some(({ verdict }) => verdict.tag === 'returned_payment');
    if (!wasRefused) reconsider(fee, nearby, within(RETRY_DAYS, RETRY_DAYS));
  }
}

function reconsider(fee: Entry, nearby: readonly Entry[], around: readonly Entry[]): void {
  const { text } = fee.wording;
  const quoted = quotedAmount(fee.row);
  const saysReturned = /\b(?:RET|RTN|UNPAID)/.test(text);
  const saysNoFunds = /\b(?:NSF|INSUF|OVERDRAFT|UNPAID)/.test(text);
  if (!saysNoFunds && nearby.some(({ verdict, day }) => verdict.tag === 'returned_deposit' && fee.day - day <= 1)) {
    fee.verdict = {
      ...fee.verdict,
      tag: 'bank_fee',
      reason: BOUNCED_DEPOSIT_FEE,
    };
  } else if (!saysReturned && quoted !== null && wasPaid(fee, quoted, around)) {
    fee.verdict = { ...fee.verdict, tag: 'overdraft_fee', reason: 'The item that it quotes was paid' };
  }
}

/** A daily debit shows the same amount on the days around a refusal, so only an unbroken run proves that it was paid. */
function wasPaid(fee: Entry, amount: Cents, around: readonly Entry[]): boolean {
  const items = around.filter(({ row }) => row !== fee.row && row.amount === -amount);
  if (items.some((item) => item.day >= fee.day && isRetry(item))) return false;
  const posted = new Set(items.map(({ day }) => day));
  const recent = dayRange(fee.day - FEE_DELAY_DAYS, fee.day);
  if (posted.size < FEWEST_DAILY_DEBITS) return recent.some((day) => posted.has(day));
  const due = recent.filter(isBankingDayNumber).slice(-2);
  return due.every((day) => posted.has(day));
}
