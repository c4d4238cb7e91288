import { best, groupBy } from '../../ledger/collections.ts';
import { median } from '../arithmetic.ts';
import { isBankingDayNumber } from '../periods.ts';
import type { Frequency } from '../schema/positions.ts';
import { debtVerdict } from '../tagging/debt-rules.ts';
import { isRetry } from '../tagging/retries.ts';
import type { Entry, Lender } from '../tagging/verdict.ts';
import type { Wording } from '../tagging/wording.ts';
import { anyOf, titleCase } from '../tagging/words.ts';
import { type BankHabits, habitsByAccount } from './bank-habits.ts';
import { DAYS_TO_FIRST_PAYMENT, frequencyOf, isFrequent } from './cadence.ts';
import { areAlike, namesCreditor, purposeOf, saysFunding, soundOf, soundsLikeLending } from './lender-names.ts';

/** What speaks for a debt besides the pattern, from most to least. */
type Evidence = 'funded' | 'lenders_name' | 'bare_payment' | 'bare_name' | 'run_in_entry' | 'odd_entry';

const FEWEST_IRREGULAR_DEBITS = 4;

/** The less the words say, the more the pattern must: this many equal debits, of at least so many cents. */
const NEEDED: Record<Evidence, Partial<Record<Frequency, [count: number, amount: number]>>> = {
  funded: { daily: [2, 0], weekly: [2, 0], biweekly: [2, 0], monthly: [2, 0], irregular: [FEWEST_IRREGULAR_DEBITS, 0] },
  lenders_name: {
    daily: [3, 1_000],
    weekly: [3, 5_000],
    biweekly: [3, 5_000],
    monthly: [2, 10_000],
    irregular: [6, 5_000],
  },
  bare_payment: { daily: [8, 2_500], weekly: [4, 20_000] },
  bare_name: { daily: [8, 2_500], weekly: [4, 50_000] },
  run_in_entry: { daily: [8, 2_500] },
  odd_entry: { daily: [15, 10_000] },
};
const SUPPORT: Partial<Record<Evidence, string>> = {
  funded: ', after a deposit from the same party',
  lenders_name: ', to a name like a lender’s',
};
const VARYING_DEBITS_NEEDED = 8;
/** A processor's fees are a share of sales too. */
const PROCESSING_COST = anyOf('DISC, DISCOUNT, FEES?, BILLING');
const PAYMENTS_IN_A_FUNDING = 6;
export const SMALLEST_FUNDING = 200_000;
/** A funding older than this would show its first payments. */
const FRESH_DAYS = 14;

/** A bank payment to or from a named party that no rule knew. */
export function isUnexplained({ verdict, wording: { channel, party }, onDepositAccount }: Entry): boolean {
  const byBank = channel !== 'card' && channel !== 'cash' && channel !== 'check' && channel !== 'peer';
  return verdict.fallback === true && onDepositAccount && byBank && party !== '';
}

/** Large deposits from parties that seldom pay in. One that pays in often is a customer, whatever its name. */
export function rareDeposits(entries: readonly Entry[]): Entry[] {
  const credits = entries.filter((entry) => entry.row.amount > 0 && (entry.verdict.lender || isUnexplained(entry)));
  const byParty = [...groupBy(credits, ({ wording }) => wording.party).values()];
  return byParty.flatMap((own) => (own.length <= 3 ? own.filter(({ row }) => row.amount >= SMALLEST_FUNDING) : []));
}

/** Finds lenders that no registry or wording names: by how they are paid, or by the money they have just sent. */
export function recogniseUnknownLenders(entries: readonly Entry[], lastDay: number): void {
  const deposits = rareDeposits(entries);
  const debits = entries.filter(
    (entry) => entry.row.amount < 0 && isUnexplained(entry) && entry.wording.channel !== 'wire',
  );
  const book = { deposits, habits: habitsByAccount(entries) };
  for (const [party, payments] of groupBy(debits, ({ wording }) => wording.party))
    recognisePayee(party, payments, book);
  for (const deposit of deposits) if (deposit.verdict.fallback) recogniseFunding(deposit, deposits, lastDay);
}

/** What the rest of the Book says about any one payee. */
interface BookClues {
  deposits: readonly Entry[];
  habits: ReadonlyMap<string, BankHabits>;
}

/** A payment that was refused and never posted leaves only its retry to keep the rhythm. */
function rhythmOf(payments: readonly Entry[], retries: readonly Entry[]): Frequency {
  const frequency = frequencyOf(payments.map(({ day }) => day));
  if (frequency !== 'irregular') return frequency;
  return frequencyOf([...payments, ...retries].map(({ day }) => day).sort((a, b) => a - b));
}

function recognisePayee(party: string, debits: readonly Entry[], book: BookClues): void {
  const payments = debits.filter((debit) => !isRetry(debit));
  if (payments.length < 2) return;
  const fixed = best(groupBy(payments, ({ row }) => row.amount).values(), (same) => same.length) as Entry[];
  const retries = debits.filter(isRetry);
  const [frequency, overall] = [rhythmOf(fixed, retries), rhythmOf(payments, retries)];
  if (
    frequency === 'irregular' &&
    overall === 'irregular' &&
    fixed.length < Math.max(FEWEST_IRREGULAR_DEBITS, payments.length / 2)
  )
    return;
  const { wording } = fixed[0] as Entry;
  const evidence = evidenceFor(wording, payments, book);
  if (!evidence) return;

  const isWeak = SUPPORT[evidence] === undefined;
  const [count, least] = NEEDED[evidence][frequency] ?? [Infinity, Infinity];
  // A card that is charged every day is charged at weekends too; ACH is not.
  const isLikeAch =
    fixed.length >= payments.length / 4 &&
    fixed.filter(({ day }) => isBankingDayNumber(day)).length >= 0.9 * fixed.length;
  const isFixed = fixed.length >= count && -(fixed[0] as Entry).row.amount >= least && (!isWeak || isLikeAch);
  const isShareOfSales =
    !isWeak && isFrequent(overall) && payments.length >= VARYING_DEBITS_NEEDED && !PROCESSING_COST.test(wording.text);
  if (!isFixed && !isShareOfSales) return;

  const pattern = isFixed
    ? `${fixed.length} equal ${frequency === 'irregular' ? '' : `${frequency} `}debits`
    : `${payments.length} ${overall} debits that vary`;
  const lender: Lender = {
    name: titleCase(party),
    type: null,
    found_by: 'cadence',
    reason: pattern + (SUPPORT[evidence] ?? ''),
  };
  for (const debit of debits) debit.verdict = { ...debtVerdict(lender, 'debit'), doubtful: isWeak };
}

function evidenceFor(wording: Wording, payments: readonly Entry[], book: BookClues): Evidence | null {
  const { party } = wording;
  const [{ verdict, day, row }] = payments as [Entry];
  const { printsEntries, wrapper } = book.habits.get(row.account_id) as BankHabits;
  const purpose = purposeOf(wording, wrapper);
  // A processor's fees vary with sales, and its name sounds like a funder's.
  if (verdict.category === 'processor_fee') return purpose === 'payment' ? 'bare_payment' : null;
  const sound = namesCreditor(wording) ? 'lender' : soundOf(wording);
  if (sound === 'trade' && purpose !== 'payment') return null;
  const usual = median(payments.map(({ row }) => -row.amount));
  const isFunded = book.deposits.some((deposit) => {
    const fits =
      deposit.day <= day &&
      day - deposit.day <= DAYS_TO_FIRST_PAYMENT &&
      deposit.row.amount >= PAYMENTS_IN_A_FUNDING * usual;
    if (!fits) return false;
    const lends = deposit.verdict.lender !== undefined || soundsLikeLending(deposit.wording);
    // A supplier sends rebates, but not by wire.
    const isRebate = !lends && sound === 'trade' && deposit.wording.channel !== 'wire';
    return !isRebate && areAlike(party, deposit.wording.party, lends);
  });
  if (isFunded) return 'funded';
  if (sound === 'lender') return 'lenders_name';
  if (sound === 'trade' || purpose === 'other') return 'odd_entry';
  if (purpose === 'payment') return 'bare_payment';
  // Where entries are printed, the name's last words are one, and it does not say "payment".
  return printsEntries && wording.entry === null && party.includes(' ') ? 'run_in_entry' : 'bare_name';
}

function recogniseFunding(deposit: Entry, deposits: readonly Entry[], lastDay: number): void {
  const { row, wording, verdict, day } = deposit;
  if (!soundsLikeLending(wording)) return;
  const isOnlyOne = deposits.every((other) => other === deposit || other.wording.party !== wording.party);
  const isFreshWire = wording.channel === 'wire' && lastDay - day <= FRESH_DAYS && /\bCAPITAL\b/.test(wording.party);
  // A first advance is in whole dollars. Odd sums, time and again, are a customer's.
  const isLikeSales = !isOnlyOne && row.amount % 100 !== 0;
  if (isLikeSales || !(saysFunding(wording) || (isFreshWire && isOnlyOne))) {
    deposit.verdict = {
      ...verdict,
      reason: 'The name could be a lender’s, but nothing is paid back to it',
      doubtful: true,
    };
    return;
  }
  const reason = 'A large, rare deposit from a name like a funder’s';
  const lender: Lender = { name: titleCase(wording.party), type: null, found_by: 'wording', reason };
  deposit.verdict = { ...debtVerdict(lender, 'credit'), doubtful: true };
}
