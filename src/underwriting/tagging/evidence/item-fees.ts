import { groupBy } from '../../../common/collections.ts';
import { dayNumber } from '../../../ledger/dates.ts';
import type { Cents } from '../../../ledger/money.ts';
import type { LedgerStatement } from '../../assembly/ledger.ts';
import { FEE_DELAY_DAYS, quotedAmount } from '../../fee-counts.ts';
import { dayRange, isBankingDayNumber } from '../../periods.ts';
import { leansTo } from '../decide.ts';
import { addClue, type Clue, type Entry, WEIGHTS } from '../entry.ts';
import { isRetry } from '../streams.ts';
import { BOUNCED_DEPOSIT_FEE } from './bank-charges.ts';
import type { Context } from './context.ts';

const RETRY_DAYS = 10;
/** In the days before and after a fee. A weekly debit makes three. */
const FEWEST_DAILY_DEBITS = 5;

/** Banks use the same words for different fees, so the rows around an NSF fee may show that it was for something else. */
export function weighItemFees({ entries }: Context, statements: readonly LedgerStatement[]): void {
  const fees = entries.filter((entry) => leansTo(entry, 'nsf_fee'));
  if (fees.length === 0) return;
  const byDay = groupBy(entries, ({ row, day }) => `${row.account_id} ${day}`);
  const refusals = new Set(
    statements.flatMap(({ account, refused }) => refused.map(({ date }) => date && `${account.id} ${dayNumber(date)}`)),
  );
  for (const fee of fees) {
    const keys = (before: number, after: number): string[] =>
      dayRange(fee.day - before, fee.day + after).map((day) => `${fee.row.account_id} ${day}`);
    const within = (before: number, after: number): Entry[] =>
      keys(before, after).flatMap((key) => byDay.get(key) ?? []);
    const nearby = within(FEE_DELAY_DAYS, 1);
    const wasRefused =
      keys(FEE_DELAY_DAYS, 1).some((key) => refusals.has(key)) ||
      nearby.some((entry) => leansTo(entry, 'returned_payment'));
    const clue = wasRefused ? null : otherCause(fee, nearby, within(RETRY_DAYS, RETRY_DAYS));
    if (clue)
      addClue([fee], {
        ...clue,
        source: 'opposite_rows',
        weight: WEIGHTS.banksWord + WEIGHTS.strong,
        counterparty: null,
      });
  }
}

function otherCause(
  fee: Entry,
  nearby: readonly Entry[],
  around: readonly Entry[],
): Pick<Clue, 'tag' | 'reason'> | null {
  const { text } = fee.wording;
  const saysNoFunds = /\b(?:NSF|INSUF|OVERDRAFT|UNPAID)/.test(text);
  if (!saysNoFunds && nearby.some((entry) => leansTo(entry, 'returned_deposit') && fee.day - entry.day <= 1))
    return { tag: 'bank_fee', reason: BOUNCED_DEPOSIT_FEE };
  const quoted = quotedAmount(fee.row);
  return !/\b(?:RET|RTN|UNPAID)/.test(text) && quoted !== null && wasPaid(fee, quoted, around)
    ? { tag: 'overdraft_fee', reason: 'The item that it refers to was paid' }
    : null;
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
