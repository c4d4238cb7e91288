import { median } from '../../../common/arithmetic.ts';
import { groupBy, unique } from '../../../common/collections.ts';
import { DAYS_TO_FIRST_PAYMENT, frequencyOf, GAPS, PAYMENTS_A_MONTH } from '../../cadence.ts';
import { costIn, terms } from '../../rulebook/lists.ts';
import { titleCase } from '../../rulebook/names.ts';
import { normalise, wordsOf } from '../../rulebook/words.ts';
import { REVOLVING } from '../../schema/positions.ts';
import { leansTo, verdictOn } from '../decide.ts';
import { addClue, type Entry, hasNothingAsWeighty, isUnexplained, type Lender, WEIGHTS } from '../entry.ts';
import { areAlike, distinctiveWords, soundOf } from '../lender-names.ts';
import type { Wording } from '../parse/wording.ts';
import { type Context, isRound } from './context.ts';
import { debtClue } from './lenders.ts';

// Money that arrives from lenders, and the rows that belong to a lender without naming it as the others do.

/** In cents. */
const SMALLEST_FUNDING = 200_000;
const MOST_FUNDINGS = 3;
/** A funding is worth at least this many of its payments. */
export const PAYMENTS_IN_A_FUNDING = 4;
/** A funding older than this would show its first payments. */
const FRESH_DAYS = 14;

/** Large deposits from parties that seldom pay in. One that pays in often is a customer, whatever its name. */
export function rareDeposits({ entries, streams }: Context): Entry[] {
  return entries.filter(
    (entry) =>
      entry.row.amount >= SMALLEST_FUNDING &&
      !entry.pair &&
      (leansTo(entry, 'loan_disbursement') ||
        (isRare(entry, streams) && (isUnexplained(entry) || passesForCardSales(entry)))),
  );
}

function isRare(entry: Entry, streams: Context['streams']): boolean {
  return (streams.of(entry)?.entries.length ?? 0) <= MOST_FUNDINGS;
}

/** Funders call themselves "merchant services" too, but card sales are not round. */
function passesForCardSales(entry: Entry): boolean {
  return (
    verdictOn(entry).category === 'card_sales' && hasNothingAsWeighty(entry, WEIGHTS.certain) && isRound(entry, 5_000)
  );
}

const [SAYS_FUNDING, ADVANCE_ON_A_SALE] = [terms('says_funding'), terms('says_advance_on_a_sale')];

function saysFunding({ text, party }: Wording): boolean {
  return (
    SAYS_FUNDING.in(text) && !ADVANCE_ON_A_SALE.in(text) && !ADVANCE_ON_A_SALE.in(party) && !costIn(wordsOf(party))
  );
}

/** A large, rare deposit under a name or an entry that sounds like lending, and one from a lender that does not look lent. */
export function weighLendingNames(context: Context): void {
  for (const { rows, payments, lender } of knownLenders(context.entries)) {
    // Lenders buy things too.
    const odd =
      payments.length === 0 && lender.found_by === 'registry' ? rows.filter((entry) => !isRound(entry, 100)) : [];
    const reason = 'It is an odd sum for a loan, and nothing is paid back';
    addClue(odd, { source: 'amount', tag: 'revenue', weight: WEIGHTS.strong, reason, isSuspicion: true });
  }
  for (const deposit of rareDeposits(context).filter(isUnexplained)) {
    const { wording, day } = deposit;
    const [sound, says] = [soundOf(wording), saysFunding(wording)];
    if (!sound && !says) continue;
    // An advance is in whole dollars. Odd sums, time and again, are a customer's.
    const isLikeSales = !isRound(deposit, 100) && (context.streams.of(deposit)?.entries.length ?? 0) > 1;
    const isFresh = context.lastDay - day <= FRESH_DAYS;
    const isLikely = isRound(deposit, 5_000) && (isFresh || wording.channel === 'wire');
    const reason = 'A large, rare deposit from a name like a funder’s';
    const lender: Lender = {
      name: titleCase(wording.party) || 'Unnamed lender',
      type: null,
      found_by: 'wording',
      reason,
    };
    const isPlain = says || sound === 'lender';
    const clue = debtClue(lender, 'credit', context.revenue, 'name', isPlain ? WEIGHTS.probable : WEIGHTS.likely);
    addClue([deposit], { ...clue, isSuspicion: isLikeSales || !(isPlain || isLikely) });
  }
}

interface KnownLender {
  lender: Lender;
  rows: Entry[];
  payments: Entry[];
  /** A row that rests on a doubtful lender is in doubt with it. */
  weight: number;
}

function knownLenders(entries: readonly Entry[]): KnownLender[] {
  const rows = entries.filter((entry) => verdictOn(entry).lender);
  return [...groupBy(rows, (entry) => verdictOn(entry).lender?.name).values()].map((own) => {
    const payments = own.filter(({ row }) => row.amount < 0);
    const { lender } = verdictOn((payments[0] ?? own[0]) as Entry);
    const weight = own.every((entry) => verdictOn(entry).rival) ? WEIGHTS.probable : WEIGHTS.certain;
    return { lender: lender as Lender, rows: own, payments, weight };
  });
}

/** A lender's wires, debits and retries spell its name in different ways. */
export function weighLendersOtherRows({ entries, streams, revenue }: Context): void {
  const named = streams.all.filter(({ party }) => party !== '');
  for (const known of knownLenders(entries)) {
    const { lender, rows } = known;
    const spellings = unique([normalise(lender.name), ...rows.map(({ wording }) => wording.party)]).filter(Boolean);
    const words = new Set(spellings.flatMap(distinctiveWords));
    const belongs = belongsTo(known, spellings, words);
    for (const { party, direction, entries: own } of named) {
      const mayBeIt =
        wordsOf(party).some((word) => words.has(word)) || spellings.some((name) => name.startsWith(party.slice(0, 5)));
      if (!mayBeIt) continue;
      const clue = debtClue(lender, direction, revenue, 'party', known.weight);
      const reason = `${direction === 'credit' ? 'From' : 'To'} ${lender.name}, a lender in this Book`;
      // Rows that already name it gain only from those that go the other way.
      const isConfirmed = direction === 'credit' && known.payments.length > 0;
      const open = own.filter((entry) =>
        verdictOn(entry).lender?.name === lender.name
          ? isConfirmed && verdictOn(entry).rival
          : (isUnexplained(entry) || (passesForCardSales(entry) && isRare(entry, streams))) &&
            !entry.pair &&
            belongs(entry),
      );
      addClue(open, {
        ...clue,
        reason,
        weight: known.weight < WEIGHTS.strong && open.some((entry) => verdictOn(entry).lender) ? 0 : clue.weight,
      });
    }
  }
}

function belongsTo(
  { lender, rows, payments }: KnownLender,
  spellings: readonly string[],
  words: ReadonlySet<string>,
): (entry: Entry) => boolean {
  const amounts = new Set(payments.map(({ row }) => row.amount));
  const isFixedName = lender.found_by === 'registry' || lender.found_by === 'saved_rule';
  return (entry) => {
    const { row, wording, day } = entry;
    if (amounts.has(row.amount) && wordsOf(wording.party).some((word) => words.has(word))) return true;
    const lends = soundOf(wording) !== null || saysFunding(wording);
    if (wording.channel === 'card' && !lends) return false;
    if (!spellings.some((name) => areAlike(name, wording.party, lends))) return false;
    // A registered funder may share a word with anyone: Everest, Velocity, Ford.
    const isPlainlyIt =
      lends ||
      spellings.includes(wording.party) ||
      (!isFixedName && (wording.channel === 'wire' || !costIn(wordsOf(wording.text))));
    if (row.amount > 0) return isPlainlyIt && (row.amount >= SMALLEST_FUNDING || (lends && payments.length > 0));
    const isFirstPayment = payments.length === 0 && day >= (rows[0] as Entry).day;
    return isPlainlyIt && !leansTo(entry, 'loan_payment') && (lends || isFirstPayment || wording.channel === 'wire');
  };
}

/** An advance is repaid in two to twenty months, so its funding is worth about this many months of payments. */
const MONTHS_OF_PAYMENTS = { least: 1.5, most: 16 };
const GRACE_DAYS = 3;

/**
 * Funders often send money under an affiliate's name, or the bank prints none. When an advance's payments begin in
 * mid-Book with no funding in sight, it is the one rare deposit of the right size that came just before them.
 */
export function weighFundingByTiming(context: Context): void {
  const lenders = knownLenders(context.entries);
  const unpaid = new Set(
    lenders.flatMap(({ payments, rows, lender }) =>
      payments.length > 0 || lender.found_by === 'saved_rule' ? [] : rows,
    ),
  );
  const deposits = rareDeposits(context);
  for (const { lender, rows, payments } of lenders) {
    for (const run of risingRuns(payments)) {
      const start = (run[0] as Entry).day;
      if (rows.some(({ row, day }) => row.amount > 0 && day <= start && start - day <= DAYS_TO_FIRST_PAYMENT)) continue;
      const fitting = deposits
        .filter(fitsAsFunding(run, context.firstDay))
        .filter((each) => unpaid.has(each) || isUnexplained(each));
      const lenderLike = fitting.filter((each) => unpaid.has(each) || soundOf(each.wording));
      const wires = fitting.filter(({ wording }) => wording.channel === 'wire' && !costIn(wordsOf(wording.text)));
      const funding = lenderLike.at(-1) ?? (wires.length === 1 ? wires[0] : undefined);
      const reason = `Arrived just before the first payment to ${lender.name}, and fits it in size`;
      const clue = { ...debtClue(lender, 'credit', context.revenue, 'opposite_rows', WEIGHTS.probable), reason };
      if (!funding) {
        addClue(
          fitting.filter((each) => isRound(each, 5_000)),
          { ...clue, weight: WEIGHTS.likely, isSuspicion: true },
        );
        continue;
      }
      unpaid.delete(funding);
      addClue([funding], funding.wording.party === '' ? { ...clue, weight: WEIGHTS.strong } : clue);
      const after = debtClue(lender, 'debit', context.revenue, 'opposite_rows', WEIGHTS.hint);
      addClue(
        payments.filter((payment) => verdictOn(payment).rival),
        after,
      );
    }
  }
}

/** A lender's first run of payments, and each later one for more: a lowered payment brings no new money. */
function risingRuns(payments: readonly Entry[]): (readonly Entry[])[] {
  const runs = [...groupBy(payments, ({ row }) => row.amount).values()].filter(({ length }) => length >= 3);
  if (runs.flat().length < payments.length / 2) return [payments];
  const amountOf = (run: readonly Entry[] | undefined): number => -(run?.[0]?.row.amount ?? 0);
  return runs.filter((run, index) => amountOf(run) > amountOf(runs[index - 1]));
}

function fitsAsFunding(payments: readonly Entry[], firstDay: number): (deposit: Entry) => boolean {
  const frequency = frequencyOf(payments.map(({ day }) => day));
  const start = payments[0]?.day ?? firstDay;
  if ((frequency !== 'daily' && frequency !== 'weekly') || start - firstDay <= GAPS[frequency].most) return () => false;
  const monthly = median(payments.map(({ row }) => -row.amount)) * PAYMENTS_A_MONTH[frequency];
  return ({ row, day }) => {
    const months = row.amount / monthly;
    const isJustBefore = day <= start && start - day <= GAPS[frequency].most + GRACE_DAYS;
    return isJustBefore && months >= MONTHS_OF_PAYMENTS.least && months <= MONTHS_OF_PAYMENTS.most;
  };
}

/** Too little to be funding, so a lender is giving back what it took in error. A line of credit lends any sum. */
export function weighLendersRefunds({ entries }: Context): void {
  for (const { lender, rows, payments } of knownLenders(entries)) {
    if (payments.length === 0 || (lender.type && REVOLVING.includes(lender.type)) || lender.found_by === 'saved_rule')
      continue;
    const usual = median(payments.map(({ row }) => -row.amount));
    const small = rows.filter(
      ({ row }) => row.amount > 0 && row.amount < Math.min(SMALLEST_FUNDING, PAYMENTS_IN_A_FUNDING * usual),
    );
    const reason = `Too small to be funding from ${lender.name}`;
    addClue(small, { source: 'amount', tag: 'refund', weight: WEIGHTS.banksWord, reason, counterparty: lender.name });
  }
}
