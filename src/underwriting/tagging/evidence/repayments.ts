import { median } from '../../../common/arithmetic.ts';
import { best, groupBy } from '../../../common/collections.ts';
import { DAYS_TO_FIRST_PAYMENT, frequencyOf, isFrequent, PAYMENTS_A_MONTH } from '../../cadence.ts';
import { isBankingDayNumber } from '../../periods.ts';
import { brandOf } from '../../rulebook/brands.ts';
import { costIn, terms } from '../../rulebook/lists.ts';
import { wordsOf } from '../../rulebook/words.ts';
import type { Frequency } from '../../schema/positions.ts';
import { leansTo, verdictOn } from '../decide.ts';
import { addClue, type Clue, type Entry, hasNothingAsWeighty, type Lender, type Source, WEIGHTS } from '../entry.ts';
import { areAlike, soundOf } from '../lender-names.ts';
import { besidesParty } from '../parse/wording.ts';
import { isRetry, type Stream } from '../streams.ts';
import { type Context, isRound } from './context.ts';
import { PAYMENTS_IN_A_FUNDING, rareDeposits } from './funding.ts';
import { debtClue } from './lenders.ts';
import { type Purpose, purposeReader } from './purpose.ts';

// Debts that no registry or wording names, found by how they are paid.

/** The first line that a run of equal debits meets gives its weight. Amounts are in cents. */
const PATTERNS: readonly { frequency: Frequency; debits: number; amount: number; weight: number }[] = [
  { frequency: 'daily', debits: 15, amount: 10_000, weight: 8 },
  { frequency: 'daily', debits: 8, amount: 2_500, weight: 5 },
  { frequency: 'daily', debits: 3, amount: 1_000, weight: 2 },
  { frequency: 'weekly', debits: 4, amount: 20_000, weight: 3 },
  { frequency: 'weekly', debits: 3, amount: 5_000, weight: 2 },
  { frequency: 'biweekly', debits: 3, amount: 5_000, weight: 2 },
  { frequency: 'irregular', debits: 6, amount: 5_000, weight: 2 },
  { frequency: 'monthly', debits: 2, amount: 10_000, weight: 1 },
];
/** With a monthly pattern, the first settles it and the second leaves a question. */
const NAME_WEIGHTS = { lender: 6, finance: 5 };
const BARE_ENTRY_WEIGHT = 1;
/** With a monthly pattern, just enough to count as a debt until somebody says otherwise. */
const INSTALMENT_WEIGHT = 3;
/** In cents. */
const SMALLEST_INSTALMENT = 40_000;
/** In cents. A debt that costs less a month changes no decision. */
const SMALLEST_MONTHLY_COST = 25_000;
/** In cents. Below this, a weekly debit that says nothing at all is more often a service. */
const SMALLEST_SILENT_PAYMENT = 50_000;
const FEWEST_VARYING_DEBITS = 8;

interface Pattern {
  debits: readonly Entry[];
  frequency: Frequency;
  weight: number;
  reason: string;
}

export function weighRepayments(context: Context): void {
  const purposeOf = purposeReader(context.entries);
  const deposits = rareDeposits(context);
  for (const stream of context.streams.all) {
    const debits = stream.direction === 'debit' ? stream.entries.filter(mayRepay) : [];
    const payments = debits.filter((debit) => !isRetry(debit));
    if (payments.length === 0) continue;
    const pattern = fixedPattern(payments, debits) ?? varyingPattern(payments);
    const clues = cluesOn(stream, payments, pattern, deposits, purposeOf, context);
    // A lender's every debit is a payment, but a supplier's odd ones are not put in doubt by its fixed ones.
    const isLender = verdictOn({ clues: [...(payments[0] as Entry).clues, ...clues] }).tag === 'loan_payment';
    const fixed = pattern?.debits[0]?.row.amount;
    const own =
      isLender || !pattern || pattern.debits === payments ? debits : debits.filter(({ row }) => row.amount === fixed);
    for (const clue of clues) addClue(own, clue);
  }
}

function mayRepay(debit: Entry): boolean {
  const { tag, category } = verdictOn(debit);
  const isOpen = tag === 'expense' && category !== 'card_payment' && hasNothingAsWeighty(debit, WEIGHTS.certain);
  return isOpen && debit.onDepositAccount && debit.wording.channel !== 'cash' && debit.row.amount < 0;
}

function daysOf(entries: readonly Entry[]): number[] {
  return entries.map(({ day }) => day);
}

function fixedPattern(payments: readonly Entry[], withRetries: readonly Entry[]): Pattern | null {
  if (payments.length < 2) return null;
  const debits = best(groupBy(payments, ({ row }) => row.amount).values(), ({ length }) => length) as Entry[];
  const { amount } = (debits[0] as Entry).row;
  if (debits.length < Math.max(2, payments.length / 4)) return null;
  // A payment that was refused and never posted leaves only its retry to keep the rhythm.
  const posted = frequencyOf(daysOf(debits));
  const frequency =
    posted === 'irregular' ? frequencyOf(daysOf(withRetries.filter(({ row }) => row.amount === amount))) : posted;
  const line = PATTERNS.find(
    (each) => each.frequency === frequency && debits.length >= each.debits && -amount >= each.amount,
  );
  const reason = `${debits.length} equal ${frequency === 'irregular' ? '' : `${frequency} `}debits`;
  return line ? { debits, frequency, weight: line.weight, reason } : null;
}

/** A share of sales, or interest. It proves nothing alone, but lets a name or a funding count. */
function varyingPattern(debits: readonly Entry[]): Pattern | null {
  const frequency = debits.length < 2 ? 'irregular' : frequencyOf(daysOf(debits));
  const isRegular = frequency === 'monthly' || (isFrequent(frequency) && debits.length >= FEWEST_VARYING_DEBITS);
  return isRegular ? { debits, frequency, weight: 0, reason: `${debits.length} ${frequency} debits that vary` } : null;
}

const [SAYS_REPAYMENT, PLACE] = [terms('says_repayment'), terms('place_word')];

function cluesOn(
  stream: Stream,
  payments: readonly Entry[],
  pattern: Pattern | null,
  deposits: readonly Entry[],
  purposeOf: (debit: Entry) => Purpose,
  { revenue }: Context,
): Clue[] {
  const [first] = (pattern?.debits ?? payments) as [Entry];
  const { wording } = first;
  const usual = median((pattern?.debits ?? payments).map(({ row }) => -row.amount));
  const frequency = pattern?.frequency ?? 'irregular';
  const isCostly = usual * (frequency === 'irregular' ? 1 : PAYMENTS_A_MONTH[frequency]) >= SMALLEST_MONTHLY_COST;
  // Its words may have hinted at a lender without settling it.
  const named = first.clues.find((clue) => clue.lender)?.lender;
  const sound = SAYS_REPAYMENT.in(wording.text) ? 'lender' : (soundOf(wording) ?? (named ? 'finance' : null));
  const funding =
    stream.party === '' ? undefined : deposits.find((deposit) => funds(deposit, payments, usual, pattern));
  if (!pattern && !sound && !funding) return [];

  const because = funding ? ', after a deposit from the same party' : sound ? ', to a name like a lender’s' : '';
  const reason = `${pattern?.reason ?? 'Paid'}${pattern ? because : because.slice(1)}`;
  const lender: Lender = named ?? { name: stream.name ?? 'Unnamed lender', type: null, found_by: 'cadence', reason };
  const debt = (source: Source, weight: number): Clue => debtClue(lender, 'debit', revenue, source, weight);
  const suspicion = (source: Source, weight: number): Clue[] =>
    isCostly ? [{ ...debt(source, weight), isSuspicion: true }] : [];
  const purpose = purposeOf(first);
  // A processor's fees vary with sales, and its name sounds like a funder's.
  const isFee =
    (verdictOn(first).category === 'processor_fee' && sound !== 'lender') ||
    (purpose === 'service' && !pattern?.weight);
  const name = sound && !isFee ? NAME_WEIGHTS[sound] : 0;
  const against = costClues(first, purpose, name > 0, isFrequent(frequency));

  if (funding)
    return [
      debt('cadence', pattern?.weight ?? 0),
      debt('opposite_rows', pattern ? WEIGHTS.strong : WEIGHTS.likely),
      debt('name', pattern ? name : 0),
      ...against,
    ];
  if (!pattern || (pattern.weight === 0 && (frequency === 'monthly' || !name))) {
    const isShareOfSales = frequency === 'daily' && purpose === 'payment' && !isFee && wording.channel !== 'card';
    if (sound === 'lender' && name && pattern && isCostly) return [debt('name', name), ...against];
    return (name && wording.channel !== 'card') || isShareOfSales
      ? [...suspicion('name', WEIGHTS.hint), ...against]
      : [];
  }
  // Checks that name nobody are wages and rent as often as not, so only a weekly run is asked about.
  if (stream.party === '' && wording.channel !== 'ach')
    return frequency === 'daily' || (frequency === 'weekly' && usual >= SMALLEST_SILENT_PAYMENT)
      ? suspicion('cadence', pattern.weight)
      : [];
  if (!name && (!isCostly || !isLikeAch(pattern))) return [];

  const isBare =
    purpose === 'payment' || (purpose === 'unstated' && isFrequent(frequency) && usual >= SMALLEST_SILENT_PAYMENT);
  return [
    debt('cadence', pattern.weight || WEIGHTS.hint),
    debt('name', name),
    debt('entry', isBare ? BARE_ENTRY_WEIGHT : 0),
    debt('amount', frequency === 'monthly' && !name && isLikeInstalment(usual) ? INSTALMENT_WEIGHT : 0),
    ...against,
  ];
}

/** Rent and subscriptions are priced in round figures. A loan's payment comes out of a formula. */
function isLikeInstalment(amount: number): boolean {
  return amount >= SMALLEST_INSTALMENT && ![0, 25, 50, 75, 95, 99].includes(amount % 100);
}

/** A card that is charged every day is charged at weekends too, and helpers and cleaners are paid weekly by Zelle. */
function isLikeAch({ debits, frequency }: Pattern): boolean {
  const { channel } = (debits[0] as Entry).wording;
  const onBankingDays = debits.filter(({ day }) => isBankingDayNumber(day)).length >= 0.9 * debits.length;
  if (channel === 'card' || channel === 'peer')
    return frequency === 'daily' && onBankingDays && !costIn(wordsOf((debits[0] as Entry).wording.text));
  return onBankingDays || frequency === 'monthly';
}

/** What the debit says that it buys. A lender may have chosen a name that sounds like a trade, so its entry says more. */
function costClues({ wording }: Entry, purpose: Purpose, soundsLikeLender: boolean, isOften: boolean): Clue[] {
  const name = wordsOf(wording.party);
  const place = PLACE.find(name);
  const entry = wordsOf(besidesParty(wording));
  const goodsInEntry =
    costIn(entry) !== null || (wording.entry === null && !soundsLikeLender && costIn(name.slice(2)) !== null);
  // A chain that is paid every week is a franchisor or a supplier. Paid monthly, it may be lending.
  const isChain = isOften && brandOf(wording.party) !== null;
  const goodsInName = !soundsLikeLender && (isChain || costIn(place ? name.slice(place.end) : name) !== null);
  const weight =
    purpose === 'goods' || goodsInEntry
      ? WEIGHTS.strong
      : goodsInName
        ? WEIGHTS.likely
        : (purpose === 'other' || purpose === 'service') && !soundsLikeLender
          ? WEIGHTS.hint
          : 0;
  return weight ? [{ source: 'words', tag: 'expense', weight, reason: 'Its wording suggests goods or a service' }] : [];
}

function funds(deposit: Entry, [first]: readonly Entry[], usual: number, pattern: Pattern | null): boolean {
  const { day, wording } = first as Entry;
  const fits =
    deposit.day <= day &&
    day - deposit.day <= DAYS_TO_FIRST_PAYMENT &&
    deposit.row.amount >= PAYMENTS_IN_A_FUNDING * usual;
  if (!fits) return false;
  const lends = leansTo(deposit, 'loan_disbursement') || soundOf(deposit.wording) !== null;
  // A supplier sends rebates, but not by wire, and a customer is paid now and then.
  const isRebate = deposit.wording.channel !== 'wire' && costIn(wordsOf(deposit.wording.party)) !== null;
  return (
    (lends || (!isRebate && (Boolean(pattern?.weight) || isRound(deposit, 5_000)))) &&
    areAlike(wording.party, deposit.wording.party, lends)
  );
}

const [FEE, FEE_WITH_A_PAYMENT] = [terms('fee'), terms('fee_with_a_payment')];
/** In cents. A "fee" of this much, taken week after week, is the payment. */
const SMALLEST_REGULAR_PAYMENT = 10_000;

/** A lender's debit that calls itself a fee is one, unless it comes with a payment or in the place of one. */
export function weighLendersFees({ streams }: Context): void {
  for (const { entries } of streams.named('debit')) {
    const payments = entries.filter((entry) => leansTo(entry, 'loan_payment'));
    for (const [amount, equal] of groupBy(payments, ({ row }) => row.amount)) {
      if (-amount >= SMALLEST_REGULAR_PAYMENT && equal.length >= 3) continue;
      for (const fee of equal.filter(({ wording: { text } }) => FEE.in(text) && !FEE_WITH_A_PAYMENT.in(text))) {
        const { counterparty, tagged_by } = verdictOn(fee);
        const reason = 'A lender’s fee, which is not a payment';
        if (tagged_by !== 'saved_rule')
          addClue([fee], {
            source: 'amount',
            tag: 'expense',
            category: 'financing',
            weight: WEIGHTS.banksWord,
            reason,
            counterparty,
          });
      }
    }
  }
}

/** In cents. */
const SMALLEST_RENT = 150_000;

/** A large debit that says only "lease" is the rent, in a Book that shows no other. */
export function weighLeases({ entries }: Context): void {
  if (entries.some((entry) => verdictOn(entry).category === 'rent')) return;
  const leases = entries.filter((entry) => {
    const { lender, rival } = verdictOn(entry);
    return lender?.type === 'lease' && rival && -entry.row.amount >= SMALLEST_RENT && isRound(entry, 100);
  });
  const reason = 'A large, round lease payment, in a Book that shows no other rent';
  addClue(leases, { source: 'amount', tag: 'expense', category: 'rent', weight: WEIGHTS.likely, reason });
}
