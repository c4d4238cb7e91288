import { best, groupBy, unique } from '../../../common/collections.ts';
import { negate } from '../../../ledger/money.ts';
import { sayDate } from '../../../ledger/phrasing.ts';
import { dayRange, isBankingDayNumber } from '../../periods.ts';
import { phrasesOf, terms } from '../../rulebook/lists.ts';
import { holdsWords, normalise } from '../../rulebook/words.ts';
import { leansTo, verdictOn } from '../decide.ts';
import { addClue, type Clue, type Entry, hasNothingAsWeighty, isUnexplained, WEIGHTS } from '../entry.ts';
import { besidesParty } from '../parse/wording.ts';
import { isRetry } from '../streams.ts';
import { feeSizeOf } from './bank-charges.ts';
import { type Context, isRound, join, sameAccount } from './context.ts';
import { isWordedAsReturn } from './money-back.ts';

// Credits that undo one of the business's own debits.

const RETURN_DAYS = 7;
const SILENT_RETURN_DAYS = 4;
const REFUND_DAYS = 45;
/** In cents: what the banks along the way may keep of a wire that they send back. */
const WIRE_COSTS = 10_000;

export function weighReturns(context: Context): void {
  const credits = context.entries.filter(({ row, onDepositAccount }) => row.amount > 0 && onDepositAccount);
  const worded = new Set(unique(credits.map(({ wording }) => wording)).filter(isWordedAsReturn));
  const isWorded = (credit: Entry): boolean => worded.has(credit.wording) || leansTo(credit, 'returned_payment');
  const debits = context.entries.filter(({ row }) => row.amount < 0);
  const retries = groupBy(debits.filter(isRetry), ({ row }) => row.amount);
  const wires = debits.filter(({ wording }) => wording.channel === 'wire');

  // A return that names its payee chooses first, so that one which names nobody cannot take its debit.
  for (const credit of credits.filter(isWorded).sort((a, b) => Number(!a.wording.party) - Number(!b.wording.party)))
    weighWordedReturn(credit, context, retries.get(negate(credit.row.amount)) ?? []);
  for (const credit of credits) {
    if (credit.pair || isWorded(credit)) continue;
    const clue = silentReturn(credit, context) ?? returnedWire(credit, wires);
    if (clue) addClue([credit], clue);
  }
}

const UNMISTAKABLE = phrasesOf(
  '@no_funds, @undeliverable, ITEM, CHECK, UNPAID, RETURNED, REVERSAL, REVERSE, REVERSED, ACH RETURN, RETURN ACH/OF',
);
const FEE = terms('fee');

function weighWordedReturn(credit: Entry, context: Context, retries: readonly Entry[]): void {
  const { streams, opposites } = context;
  // Of two payees that take the same amount, the one that tries again is the one that was refused.
  const triesAgain = (debit: Entry): boolean =>
    retries.some(
      (retry) =>
        streams.of(retry) === streams.of(debit) && retry.day >= credit.day && retry.day - credit.day <= RETURN_DAYS,
    );
  const candidates = opposites(credit, RETURN_DAYS, 0).filter((debit) => sameAccount(credit, debit));
  const debit = best(candidates, (each) => fitAsOriginal(each, credit) + (triesAgain(each) ? 10 : 0));
  const banks = { source: 'opposite_rows', weight: WEIGHTS.banksWord } as const;
  if (debit) {
    join(credit, debit);
    const day = sayDate(debit.row.date);
    addClue(
      [credit],
      canBounce(debit)
        ? {
            ...banks,
            tag: 'returned_payment',
            category: causeOf(credit, debit),
            reason: `Returns the payment of ${day}`,
          }
        : { ...banks, tag: 'refund', reason: `Reverses the charge of ${day}` },
    );
    return;
  }

  const { text, party } = credit.wording;
  const paid = streams.oppositeOf(credit);
  if (FEE.in(text) && feeSizeOf(credit.row.amount) !== 'large')
    addClue([credit], { ...banks, tag: 'refund', reason: 'A fee given back', counterparty: null });
  else if (paid.some(({ wording }) => wording.channel === 'card'))
    addClue([credit], { ...banks, tag: 'refund', reason: 'A return to a shop that is paid by card' });
  else if (!leansTo(credit, 'refund')) {
    // A customer may be called Return Path.
    const weight =
      party === '' || paid.length > 0 || verdictOn(credit).lender || UNMISTAKABLE.in(besidesParty(credit.wording))
        ? WEIGHTS.banksWord
        : WEIGHTS.probable;
    const reason = 'Described as a return, though no equal debit came before it';
    addClue([credit], { source: 'words', weight, tag: 'returned_payment', category: causeOf(credit), reason });
  }
}

function canBounce(debit: Entry): boolean {
  return (
    debit.wording.channel !== 'card' && debit.wording.channel !== 'cash' && verdictOn(debit).category !== 'bank_fee'
  );
}

const [NO_FUNDS, REFUSED] = [terms('no_funds'), terms('refused')];

/** Only an item that the bank refused is an NSF. A wire or an instant payment is never sent without funds. */
function causeOf(credit: Entry, debit = credit): Clue['category'] {
  const worded = credit.clues.find(({ tag }) => tag === 'returned_payment')?.category;
  const { text, party } = credit.wording;
  const isPushed = [credit, debit].some(({ wording: { channel } }) => channel === 'wire' || channel === 'peer');
  // The ACH rules keep this entry for a payee that takes back its own mistake.
  const isPayeesReversal = party !== '' && text.indexOf(' REVERSAL') > text.indexOf(party);
  // With no debit to show for it, a bare REVERSAL, or a RETURN from a named party, is more often a refund.
  const saysRefused = REFUSED.in(text) && (party === '' || UNMISTAKABLE.in(text));
  const isUnproven = debit === credit && !saysRefused && !verdictOn(credit).lender;
  return NO_FUNDS.in(text)
    ? 'returned_item'
    : (worded ?? (isPushed || isPayeesReversal || isUnproven ? 'refund' : 'returned_item'));
}

function fitAsOriginal(debit: Entry, credit: Entry): number {
  const [, month, day] = debit.row.date.split('-');
  const text = normalise(credit.row.description);
  const checkNumber = debit.wording.channel === 'check' ? /\d{3,}/.exec(debit.row.description)?.[0] : undefined;
  const namesIt = holdsWords(text, debit.wording.party.split(' ')[0] || checkNumber || '?');
  // Most returns post on the next banking day, when a daily debit of the same amount posts too.
  const nearness = -dayRange(debit.day + 1, credit.day).filter(isBankingDayNumber).length || -1.5;
  return (namesIt ? 100 : 0) + (holdsWords(text, `${month} ${day}`) ? 50 : 0) + (canBounce(debit) ? 20 : 0) + nearness;
}

/** Some banks show a return only as a credit for the same amount, with the payee's name or with none. */
function silentReturn(credit: Entry, { streams, opposites }: Context): Clue | null {
  const { lender, category } = verdictOn(credit);
  if (lender?.type === 'line_of_credit' || !(lender || hasNothingAsWeighty(credit, WEIGHTS.certain))) return null;
  const earlier = opposites(credit, REFUND_DAYS, 0).filter((debit) => sameAccount(credit, debit));
  if (earlier.length === 0) return null;
  const party = streams.partyOf(credit);
  const isSameParty = (debit: Entry): boolean =>
    party !== '' &&
    (streams.partyOf(debit) === party ||
      (debit.wording.party !== '' && holdsWords(credit.wording.text, debit.wording.party)));
  const recent = earlier.filter(({ day }) => credit.day - day <= SILENT_RETURN_DAYS);
  const clue = (debit: Entry, tag: Clue['tag'], weight: number, what: string): Clue => {
    join(credit, debit);
    return {
      source: 'opposite_rows',
      tag,
      weight,
      category: 'refund',
      reason: `Gives back ${what} of ${sayDate(debit.row.date)}`,
    };
  };

  const own = best(recent.filter(isSameParty), (debit) => fitAsOriginal(debit, credit));
  if (own && (lender || verdictOn(own).lender))
    return {
      ...clue(own, 'returned_payment', WEIGHTS.banksWord, 'this lender’s debit'),
      category: causeOf(credit, own),
    };
  if (!isUnexplained(credit)) return null;
  const paidBack = own ?? earlier.findLast(isSameParty);
  // Between two people, or with a regular customer, equal sums meet by chance.
  const isByChance = credit.wording.channel === 'peer' || (streams.of(credit)?.entries.length ?? 0) > 3;
  if (paidBack && !isByChance)
    return clue(
      paidBack,
      canBounce(paidBack) ? 'returned_payment' : 'refund',
      own ? WEIGHTS.certain : WEIGHTS.probable,
      'the same party’s debit',
    );

  if (
    credit.wording.channel === 'peer' ||
    credit.wording.entry !== null ||
    category === 'deposit' ||
    category === 'cash'
  )
    return null;
  const fee = recent.findLast((debit) => verdictOn(debit).category === 'bank_fee');
  if (fee) return { ...clue(fee, 'refund', WEIGHTS.strong, 'the fee'), counterparty: null };
  // Sums with odd cents seldom meet by chance.
  const isAlone = (streams.of(credit)?.entries.length ?? 1) === 1;
  const equal =
    isAlone && !isRound(credit, 100) && (party === '' || credit.wording.channel === 'unknown')
      ? recent.at(-1)
      : undefined;
  return equal ? clue(equal, 'returned_payment', WEIGHTS.probable, 'the equal debit') : null;
}

const BANK = phrasesOf('BANK, BK, NA, N A, BANCORP*, FCU, CREDIT UNION');

/** A wire that could not be delivered comes back from the payee's bank, less its costs. */
function returnedWire(credit: Entry, wires: readonly Entry[]): Clue | null {
  const { channel, party } = credit.wording;
  if (channel !== 'wire' || !isUnexplained(credit)) return null;
  const sent = wires.findLast(({ row, day, pair }) => {
    const kept = -row.amount - credit.row.amount;
    return !pair && kept >= 0 && kept <= WIRE_COSTS && day <= credit.day && credit.day - day <= RETURN_DAYS;
  });
  if (!sent) return null;
  const isFromBank = party === '' || party === sent.wording.party || BANK.in(party);
  const reason = `Nearly equals the wire sent on ${sayDate(sent.row.date)}`;
  return {
    source: 'opposite_rows',
    tag: 'returned_payment',
    category: 'refund',
    reason,
    weight: isFromBank ? WEIGHTS.strong : WEIGHTS.likely,
  };
}
