import { sayDate } from '../../../ledger/phrasing.ts';
import { leansTo, verdictOn } from '../decide.ts';
import { addClue, type Clue, type Entry, isUnexplained, WEIGHTS } from '../entry.ts';
import { type Context, isRound } from './context.ts';
import { isPerson } from './related-parties.ts';

// What the business pays a party says something of what it gets from it.

/** A customer that is also paid now and then has fewer debits than this for each credit. */
const DEBITS_FOR_A_CREDIT = 2;
/** In cents. */
const SMALLEST_ROUND_TRIP = 100_000;
const MOST_CLAIMS = 4;
const ROUND_TRIP_DAYS = 45;
const PASS_THROUGH_DAYS = 3;

export function weighTwoWayParties(context: Context): void {
  for (const stream of context.streams.named('credit')) {
    const credits = stream.entries.filter(({ pair, onDepositAccount }) => !pair && onDepositAccount);
    const debits = credits[0] ? paidTo(credits[0], context) : [];
    if (debits.length === 0) continue;
    if (debits.some((debit) => verdictOn(debit).category === 'insurance')) {
      const reason = 'From an insurer that the business pays premiums to';
      // A shop may work for its own insurer, which then pays it often.
      const claims = (credits.length <= MOST_CLAIMS ? credits : []).filter(({ clues }) =>
        clues.some(({ category }) => category === 'insurance_payout'),
      );
      addClue(claims, {
        source: 'party',
        tag: 'refund',
        category: 'insurance_payout',
        weight: WEIGHTS.certain + WEIGHTS.hint,
        reason,
      });
      continue;
    }
    const open = credits.filter(isUnexplained);
    const clue =
      isPerson(stream) && !debits.every((debit) => debit.wording.channel === 'card')
        ? withPerson(open, debits)
        : withFirm(open, debits);
    if (clue) addClue(open, clue);
  }
  for (const credit of context.entries) {
    const clue =
      credit.row.amount >= SMALLEST_ROUND_TRIP && !credit.pair && isUnexplained(credit) && roundTrip(credit, context);
    if (clue) addClue([credit], clue);
  }
}

/** An insurer's claims and premiums seldom bear quite the same name. */
function paidTo(credit: Entry, { streams }: Context): readonly Entry[] {
  const same = streams.oppositeOf(credit);
  if (same.length > 0 || !credit.clues.some(({ category }) => category === 'insurance_payout')) return same;
  const first = (party: string): string => party.slice(0, 6);
  return streams.named('debit').find(({ party }) => first(party) === first(streams.partyOf(credit)))?.entries ?? [];
}

function withPerson(credits: readonly Entry[], debits: readonly Entry[]): Clue | null {
  const isStake = (entry: Entry): boolean =>
    isRound(entry, 10_000) && Math.abs(entry.row.amount) >= SMALLEST_ROUND_TRIP / 2;
  if (!credits.every(isStake) || !debits.some(isStake)) return withFirm(credits, debits);
  const weight = debits.length >= 2 ? WEIGHTS.probable : WEIGHTS.likely;
  return {
    source: 'party',
    tag: 'owner_contribution',
    weight,
    reason: 'Round sums go both ways with this person, as with an owner',
  };
}

function withFirm(credits: readonly Entry[], debits: readonly Entry[]): Clue | null {
  if ([...credits, ...debits].every((entry) => isRound(entry)) && debits.every(isUnexplained))
    return {
      source: 'party',
      tag: 'internal_transfer',
      category: 'related_company',
      weight: WEIGHTS.likely,
      reason: 'Round sums go both ways with this party',
    };
  if (debits.length <= DEBITS_FOR_A_CREDIT * credits.length || !debits.every((debit) => leansTo(debit, 'expense')))
    return null;
  const largest = debits.reduce((most, { row }) => Math.max(most, -row.amount), 0);
  const isSuspicion = credits.some(({ row }) => row.amount > largest);
  return {
    source: 'party',
    tag: 'refund',
    weight: isSuspicion ? WEIGHTS.likely : WEIGHTS.probable,
    reason: 'From a party that the business usually pays',
    isSuspicion,
  };
}

/** Money that leaves again as it came swells the deposits and earns nothing. */
function roundTrip(credit: Entry, { streams, opposites }: Context): Clue | null {
  const party = streams.partyOf(credit);
  const clue = { source: 'opposite_rows', tag: 'owner_contribution', weight: WEIGHTS.likely } as const;
  const back = party && opposites(credit, 0, ROUND_TRIP_DAYS).find((debit) => streams.partyOf(debit) === party);
  if (back)
    return {
      ...clue,
      isSuspicion: !isRound(credit),
      reason: `The same sum went back to the same party on ${sayDate(back.row.date)}`,
    };
  const { channel } = credit.wording;
  if (channel !== 'wire' && channel !== 'cash' && channel !== 'peer') return null;
  const out = opposites(credit, PASS_THROUGH_DAYS, PASS_THROUGH_DAYS).find(
    (debit) => debit.wording.channel === channel && isUnexplained(debit),
  );
  return out
    ? { ...clue, isSuspicion: true, reason: `The same sum left the same way on ${sayDate(out.row.date)}` }
    : null;
}
