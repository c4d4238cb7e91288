import { best, groupBy } from '../../ledger/collections.ts';
import { formatMoney, negate } from '../../ledger/money.ts';
import { dayRange, isBankingDayNumber } from '../periods.ts';
import { sayDate } from '../phrasing.ts';
import type { Account } from '../schema/ledger.ts';
import { isWordedAsBounce } from './money-back-rules.ts';
import { accountNamedIn } from './own-money-rules.ts';
import { isRetry } from './retries.ts';
import { tagSuppliersCredits } from './suppliers-credits.ts';
import type { Entry } from './verdict.ts';
import { TRANSFER } from './vocabulary.ts';
import { holdsWords } from './words.ts';

const TRANSFER_DAYS = 4;
const RETURN_DAYS = 7;
const BOUNCE_DAYS = 14;

/** Rows not yet paired that would cancel this one, from `before` days earlier to `after` days later. */
type Opposites = (entry: Entry, before: number, after: number) => Entry[];

/** Joins the two sides of transfers, bounced debits with their returns, and bounced deposits with theirs. */
export function pairEntries(entries: readonly Entry[], accounts: ReadonlyMap<string, Account>): void {
  const opposites = indexOpposites(entries);
  const tagged = (tag: string): Entry[] => entries.filter(({ verdict }) => verdict.tag === tag);
  // A return that names its payee chooses first, so that one which names nobody cannot take its debit.
  const returns = tagged('returned_payment').sort((a, b) => Number(!a.wording.party) - Number(!b.wording.party));
  const shops = new Set(
    entries.flatMap(({ wording: { channel, party } }) => (channel === 'card' && party ? party : [])),
  );
  const retries = groupBy(entries.filter(isRetry), ({ row }) => row.amount);
  for (const credit of returns) pairReturn(credit, opposites, shops, retries.get(negate(credit.row.amount)) ?? []);
  for (const credit of tagged('refund')) if (isWordedAsBounce(credit.wording)) pairBouncedFee(credit, opposites);
  for (const credit of entries) if (mayBeSilentReturn(credit)) pairSilentReturn(credit, opposites);
  tagSuppliersCredits(entries);
  for (const debit of tagged('returned_deposit')) pairBouncedDeposit(debit, opposites);
  if (accounts.size < 2) return;
  for (const entry of tagged('internal_transfer')) pairTransfer(entry, opposites, accounts);
  for (const entry of entries) if (hintsAtTransfer(entry)) pairTransfer(entry, opposites, accounts);
}

function indexOpposites(entries: readonly Entry[]): Opposites {
  const index = groupBy(entries, ({ row, day }) => `${day} ${row.amount}`);
  return ({ row, day }, before, after) => {
    const found: Entry[] = [];
    for (let other = day - before; other <= day + after; other++) {
      for (const entry of index.get(`${other} ${-row.amount}`) ?? []) if (!entry.pair) found.push(entry);
    }
    return found;
  };
}

function join(a: Entry, b: Entry): void {
  a.pair = b;
  b.pair = a;
}

function sameAccount(a: Entry, b: Entry): boolean {
  return a.row.account_id === b.row.account_id;
}

function pairReturn(credit: Entry, opposites: Opposites, shops: ReadonlySet<string>, retries: readonly Entry[]): void {
  const candidates = opposites(credit, RETURN_DAYS, 0).filter((debit) => sameAccount(credit, debit));
  // Of two payees that take the same amount, the one that tries again is the one that was refused.
  const triesAgain = ({ wording }: Entry): boolean =>
    retries.some(
      (retry) =>
        retry.wording.party === wording.party && retry.day >= credit.day && retry.day - credit.day <= RETURN_DAYS,
    );
  const debit = best(candidates, (candidate) => fitAsOriginal(candidate, credit) + (triesAgain(candidate) ? 10 : 0));
  if (!debit) {
    if (shops.has(credit.wording.party) && !credit.verdict.tagged_by) {
      credit.verdict = { tag: 'refund', category: 'refund', reason: 'A return to a shop that is paid by card' };
    } else if (!credit.verdict.tagged_by) {
      credit.verdict = {
        ...credit.verdict,
        reason: 'Worded as a return, but no equal debit came before it',
        doubtful: true,
      };
    }
    return;
  }
  join(credit, debit);
  if (credit.verdict.tagged_by) return;
  const wasRefund = debit.wording.channel === 'card' || debit.verdict.category === 'bank_fee';
  const reason = `${wasRefund ? 'Reverses the charge' : 'Returns the payment'} of ${sayDate(debit.row.date)}`;
  credit.verdict = wasRefund ? { tag: 'refund', category: 'refund', reason } : { ...credit.verdict, reason };
}

/** A return may quote a debit that is called a fee. Only the bank's own fees are given back as refunds. */
function pairBouncedFee(credit: Entry, opposites: Opposites): void {
  const debit = opposites(credit, RETURN_DAYS, 0).findLast((each) => sameAccount(credit, each));
  if (!debit || credit.verdict.tagged_by || !canBounce(debit)) return;
  join(credit, debit);
  const reason = `Returns the payment of ${sayDate(debit.row.date)}`;
  credit.verdict = { tag: 'returned_payment', category: 'returned_item', reason };
}

function canBounce({ wording: { channel }, verdict }: Entry): boolean {
  return channel !== 'card' && channel !== 'cash' && verdict.category !== 'bank_fee';
}

function fitAsOriginal(debit: Entry, credit: Entry): number {
  const [, month, day] = debit.row.date.split('-');
  const { text } = credit.wording;
  const checkNumber = debit.wording.channel === 'check' ? /\d{3,}/.exec(debit.wording.text)?.[0] : undefined;
  const namesIt = holdsWords(text, debit.wording.party.split(' ')[0] || checkNumber || '?');
  // Most returns post on the next banking day, when a daily debit of the same amount posts too.
  const nearness = -dayRange(debit.day + 1, credit.day).filter(isBankingDayNumber).length || -1.5;
  return (namesIt ? 100 : 0) + (holdsWords(text, `${month} ${day}`) ? 50 : 0) + (canBounce(debit) ? 20 : 0) + nearness;
}

function mayBeSilentReturn({ row, verdict, wording, pair }: Entry): boolean {
  const named =
    verdict.lender !== undefined || (verdict.fallback === true && wording.party !== '' && wording.channel !== 'peer');
  return row.amount > 0 && !pair && named && !verdict.tagged_by;
}

/** Some banks show a return only as a credit in the payee's name. */
function pairSilentReturn(credit: Entry, opposites: Opposites): void {
  const nameOf = ({ verdict, wording }: Entry): string => verdict.lender?.name ?? wording.party;
  const isSameParty = (debit: Entry): boolean =>
    nameOf(debit) === nameOf(credit) || (!credit.verdict.lender && debit.wording.party === credit.wording.party);
  const candidates = opposites(credit, TRANSFER_DAYS, 0).filter(
    (debit) => sameAccount(credit, debit) && isSameParty(debit) && debit.wording.channel !== 'wire',
  );
  const debit = best(candidates, (candidate) => fitAsOriginal(candidate, credit));
  if (!debit || debit.verdict.lender?.type === 'line_of_credit') return;
  join(credit, debit);
  const reason = `Gives back the same party’s debit of ${sayDate(debit.row.date)}`;
  credit.verdict =
    debit.wording.channel === 'card'
      ? { tag: 'refund', category: 'refund', reason }
      : { tag: 'returned_payment', category: 'returned_item', reason, doubtful: !debit.verdict.lender };
}

function pairBouncedDeposit(debit: Entry, opposites: Opposites): void {
  const deposits = opposites(debit, BOUNCE_DAYS, 0).filter(
    (credit) => sameAccount(credit, debit) && credit.verdict.tag === 'revenue',
  );
  const deposit = deposits.at(-1);
  if (!deposit) return;
  join(debit, deposit);
  const reason = `The deposit of ${formatMoney(negate(debit.row.amount))} on ${sayDate(deposit.row.date)} bounced`;
  if (!debit.verdict.tagged_by) debit.verdict = { ...debit.verdict, reason, doubtful: false };
}

function hintsAtTransfer({ verdict, wording }: Entry): boolean {
  return verdict.fallback === true && (wording.fromSelf || TRANSFER.test(wording.text));
}

function pairTransfer(entry: Entry, opposites: Opposites, accounts: ReadonlyMap<string, Account>): void {
  if (entry.pair || !entry.onDepositAccount) return;
  const isCertain = entry.verdict.tag === 'internal_transfer';
  const named = isCertain ? accountNamedIn(entry.row.description) : null;
  const namesAnother = (side: Entry, opposite: Entry): boolean => {
    const [said, actual] = [accountNamedIn(side.row.description), accounts.get(opposite.row.account_id)?.last4];
    return Boolean(said && actual && said !== actual);
  };
  const candidates = opposites(entry, TRANSFER_DAYS, TRANSFER_DAYS).filter((other) => {
    if (sameAccount(entry, other) || !other.onDepositAccount) return false;
    if (other.verdict.tag === 'internal_transfer') return !(namesAnother(entry, other) && namesAnother(other, entry));
    // Equal amounts meet by chance, so a row with no such wording must be in the account that the other names.
    const isNamed = named !== null && named === accounts.get(other.row.account_id)?.last4;
    const isBare = other.verdict.fallback === true && other.wording.party === '';
    return hintsAtTransfer(other) || (isBare && (isNamed || (named === null && other.day === entry.day)));
  });
  const other = best(
    candidates,
    ({ verdict, day }) => (verdict.tag === 'internal_transfer' ? 10 : 0) - Math.abs(day - entry.day),
  );
  if (!other) return;
  join(entry, other);
  for (const [side, opposite] of [
    [entry, other],
    [other, entry],
  ] as const) {
    if (side.verdict.tagged_by) continue;
    const reason = `Matches the opposite row in ${accounts.get(opposite.row.account_id)?.label}`;
    const category = side.verdict.category === 'overdraft_protection' ? side.verdict.category : 'transfer';
    side.verdict = { tag: 'internal_transfer', category, reason, counterparty: null };
  }
}
