import { groupBy } from '../../ledger/collections.ts';
import { dayNumber } from '../../ledger/dates.ts';
import { type Cents, toCents } from '../../ledger/money.ts';
import type { Ledger } from '../assembly/ledger.ts';
import { dayRange } from '../periods.ts';
import { BOUNCED_DEPOSIT_FEE } from './fee-rules.ts';
import type { Entry } from './verdict.ts';

/** A fee posts with its item or on the next banking day, which a long weekend delays. */
export const FEE_DELAY_DAYS = 4;

/** The amount of the item that a fee says it is for. */
export function quotedAmount(description: string): Cents | null {
  const printed = /\$ ?(\d[\d,]{0,12}\.\d\d)\b/.exec(description)?.[1];
  return printed ? toCents(Number(printed.replaceAll(',', ''))) : null;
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
    const days = dayRange(fee.day - FEE_DELAY_DAYS, fee.day + 1).map((day) => `${fee.row.account_id} ${day}`);
    const nearby = days.flatMap((key) => byDay.get(key) ?? []);
    const wasRefused =
      days.some((key) => refusals.has(key)) || nearby.some(({ verdict }) => verdict.tag === 'returned_payment');
    if (!wasRefused) reconsider(fee, nearby);
  }
}

function reconsider(fee: Entry, nearby: readonly Entry[]): void {
  const { text } = fee.wording;
  const quoted = quotedAmount(fee.row.description);
  const saysReturned = /\b(?:RET|RTN|UNPAID)/.test(text);
  const saysNoFunds = /\b(?:NSF|INSUF|OVERDRAFT|UNPAID)/.test(text);
  if (!saysNoFunds && nearby.some(({ verdict, day }) => verdict.tag === 'returned_deposit' && fee.day - day <= 1)) {
    fee.verdict = {
      ...fee.verdict,
      tag: 'bank_fee',
      reason: BOUNCED_DEPOSIT_FEE,
    };
  } else if (!saysReturned && quoted !== null && nearby.some(({ row }) => row !== fee.row && row.amount === -quoted)) {
    fee.verdict = { ...fee.verdict, tag: 'overdraft_fee', reason: 'The item that it quotes was paid' };
  }
}
