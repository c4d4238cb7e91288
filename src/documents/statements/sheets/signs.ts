import { best } from '../../../common/collections.ts';
import { absolute, type Cents, cents, negate } from '../../../ledger/money.ts';
import { countOf } from '../../tables/sheets/sheet-values.ts';
import {
  type Direction,
  flagDirection,
  isBankDebit,
  isBarePayment,
  isCardPayment,
  namesShop,
  typeDirection,
  wordDirection,
} from '../../values/lexicon/flags.ts';
import { byDate, oldestFirst, quote } from '../exports/statement.ts';
import type { Entry } from './entries.ts';
import { inPostingOrder, isProven, proofOf } from './posting-order.ts';

export interface SignClues {
  /** `named`: headed debit and credit columns. `unnamed`: two such columns without headings. */
  columns: 'named' | 'unnamed' | 'single';
  isCard: boolean;
  opening: Cents | null;
  /** What the table's title says of all its rows. */
  section: Direction;
  /** Whether any row of the table, in this account or another, is negative. */
  hasNegatives: boolean;
}

export interface Signed {
  /** Oldest first, with money in positive and a balance owed negative. */
  entries: Entry[];
  /** Whether the file writes a balance owed as a positive number. */
  balancesOwed: boolean;
  /** False when nothing in the file shows which way the money went. */
  directed: boolean;
  doubts: string[];
}

type Directed = Pick<Signed, 'entries' | 'directed' | 'doubts'>;

const flipAmounts = (entries: Entry[]): Entry[] => entries.map((entry) => ({ ...entry, amount: negate(entry.amount) }));
const flipBalances = (entries: Entry[]): Entry[] =>
  entries.map((entry) => ({ ...entry, balance: entry.balance === null ? null : negate(entry.balance) }));
const settled = (entries: Entry[]): Directed => ({ entries, directed: true, doubts: [] });

/** Settles one account's sign convention from its columns and words, and proves it against the balances. */
export function settleSigns(written: Entry[], clues: SignClues): Signed {
  const signed = clues.columns === 'single' ? signSingleColumn(written, clues) : settled(written);
  const entries = inPostingOrder(signed.entries);
  const proof = proofOf(entries);
  if (proof.breaks === 0) {
    return { ...signed, entries, balancesOwed: false, doubts: [...signed.doubts, ...wordDoubts(entries, clues)] };
  }

  const owed = inPostingOrder(flipBalances(signed.entries));
  if (!isProven(proofOf(owed)) || proofOf(owed).holds <= proof.holds)
    return { ...signed, entries, balancesOwed: false };
  if (clues.isCard) return { ...signed, entries: owed, balancesOwed: true };
  if (clues.columns === 'unnamed' || agreement(entries, (entry) => wordDirection(entry.description)) < 0) {
    return { ...signed, entries: inPostingOrder(flipAmounts(signed.entries)), balancesOwed: false };
  }
  const doubt = 'The balance rises with each debit, so it was read as an amount owed. Check the kind of account.';
  return { ...signed, entries: owed, balancesOwed: true, doubts: [...signed.doubts, doubt] };
}

/** From 1, when every row that suggests a direction has that sign, to -1 when none has. */
function agreement(entries: Entry[], directionOf: (entry: Entry) => Direction): number {
  const votes = entries.map((entry) => directionOf(entry) * Math.sign(entry.amount)).filter((vote) => vote !== 0);
  return votes.reduce((total, vote) => total + vote, 0) / (votes.length || 1);
}

function signSingleColumn(entries: Entry[], clues: SignClues): Directed {
  const typeOf = (entry: Entry): Direction => typeDirection(entry.type);
  const negatives = countOf(entries, (entry) => entry.amount < 0);
  const debits = entries.filter((entry) => typeOf(entry) < 0);
  const credits = entries.filter((entry) => typeOf(entry) > 0);
  const mostlyPositive = (some: Entry[]): boolean => agreement(some, () => 1) > 0;
  if (negatives === 0 || (mostlyPositive(debits) && mostlyPositive(credits) && negatives * 5 < entries.length)) {
    return signUnsigned(entries, clues);
  }
  if (!clues.isCard)
    return settled(agreement(entries, typeOf) < -0.5 && debits.length > 1 ? flipAmounts(entries) : entries);

  // On a card, payments and refunds are money in, and most rows are charges.
  const vote =
    agreement(entries, (entry) => (paysCard(entry) ? 1 : 0)) ||
    agreement(entries, typeOf) ||
    agreement(entries, () => -1);
  if (vote !== 0) return settled(vote < 0 ? flipAmounts(entries) : entries);
  return {
    entries,
    directed: true,
    doubts: ['Nothing shows whether this card writes charges as positive or negative.'],
  };
}

function paysCard({ description, type }: Entry): boolean {
  return isCardPayment(description) || /^payment$/i.test(type) || isBarePayment(description);
}

function signUnsigned(entries: Entry[], { isCard, opening, section, hasNegatives }: SignClues): Directed {
  const typed = (entry: Entry): Direction => {
    if (!isCard) return section || typeDirection(entry.type);
    return section || flagDirection(entry.type) || (paysCard(entry) ? 1 : typeDirection(entry.type) || -1);
  };
  const sign = (entry: Entry, direction: Direction): Entry => ({
    ...entry,
    amount: cents(entry.amount * (direction || 1)),
  });
  if (entries.every((entry) => typed(entry) !== 0 || entry.amount === 0)) {
    const byType = entries.map((entry) => sign(entry, typed(entry)));
    if (isCard || proofOf(inPostingOrder(byType)).breaks === 0) return settled(byType);
  }

  const fromBalances = directionsFromBalances(entries, opening);
  if (fromBalances.size === 0 && entries.every((entry) => typed(entry) === 0)) {
    if (hasNegatives) return settled(entries);
    const doubt = 'Every amount is positive, and nothing shows which are withdrawals. All were read as deposits.';
    return { entries, directed: false, doubts: entries.length > 0 ? [doubt] : [] };
  }
  const doubts: string[] = [];
  const signed = entries.map((entry) => {
    const known = fromBalances.get(entry) ?? (typed(entry) || directionOfTwins(entry, fromBalances));
    if (known || entry.amount === 0) return sign(entry, known);
    const guess = wordDirection(entry.description) || -1;
    const reading = guess > 0 ? 'a deposit' : 'a withdrawal';
    doubts.push(
      `Line ${entry.row}: nothing shows the direction of ${quote(entry.description)}. It was read as ${reading}.`,
    );
    return sign(entry, guess);
  });
  return { entries: signed, directed: true, doubts };
}

/** No balance comes before the first row, but the balances may prove the direction of rows worded like it. */
function directionOfTwins({ description }: Entry, proven: Map<Entry, Direction>): Direction {
  const directions = new Set<Direction>();
  for (const [other, direction] of proven) if (other.description === description) directions.add(direction);
  return directions.size === 1 && description !== '' ? ([...directions][0] ?? 0) : 0;
}

function directionsFromBalances(entries: Entry[], opening: Cents | null): Map<Entry, Direction> {
  const along = (order: Entry[]): Map<Entry, Direction> => {
    const directions = new Map<Entry, Direction>();
    for (const [at, entry] of order.entries()) {
      const before = at === 0 ? opening : (order[at - 1]?.balance ?? null);
      if (before === null || entry.balance === null) continue;
      const change = entry.balance - before;
      if (Math.abs(change) === absolute(entry.amount))
        directions.set(entry, Math.sign(change * entry.amount) as Direction);
    }
    return directions;
  };
  const orders = [oldestFirst(entries), entries.toSorted(byDate), entries.toReversed().toSorted(byDate)];
  return best(orders.map(along), (directions) => directions.size) ?? new Map();
}

/** Without a balance to prove them, signs that go against the descriptions are worth a look. */
function wordDoubts(entries: Entry[], { columns, isCard }: SignClues): string[] {
  const isFlagged = entries.every((entry) => flagDirection(entry.type) !== 0);
  if (columns === 'named' || isCard || isFlagged || isProven(proofOf(entries))) return [];
  const vote = agreement(entries, (entry) => wordDirection(entry.description));
  if (columns === 'unnamed') {
    return vote > 0.5
      ? []
      : ['The columns have no headings. The first was read as withdrawals, the second as deposits.'];
  }
  const telling = countOf(entries, (entry) => wordDirection(entry.description) !== 0);
  if (vote < -0.5 && telling > 1) return ['Deposits are negative and withdrawals positive: the signs may be reversed.'];

  const negatives = countOf(entries, (entry) => entry.amount < 0);
  const unexplained = vote <= 0 && entries.every((entry) => typeDirection(entry.type) === 0);
  if (!unexplained || negatives === 0) return [];
  // A card's negative rows are few, and are payments to it.
  if (
    negatives * 2 >= entries.length ||
    entries.some(({ amount, description }) => amount < 0 && isBankDebit(description))
  )
    return [];
  return ['Most amounts are positive, and were read as deposits. If they are charges, mark this as a card statement.'];
}

/** Whether rows that nothing calls a card's are, all the same, charges written as positive amounts. */
export function seemsToBeCard(entries: Entry[], { columns, section }: Pick<SignClues, 'columns' | 'section'>): boolean {
  const isSilent = (entry: Entry): boolean => entry.balance === null && typeDirection(entry.type) === 0;
  if (columns !== 'single' || section !== 0 || !entries.every(isSilent)) return false;
  return agreement(entries, (entry) => wordDirection(entry.description)) <= 0 && looksLikeCharges(entries);
}

/** Shops are positive, or the only negative rows are payments to nobody and money back from the same shops. */
function looksLikeCharges(entries: Entry[]): boolean {
  const shops = entries.filter((entry) => namesShop(entry.description));
  if (shops.length > 1 && agreement(shops, () => 1) > 0) return true;
  const positives = new Set(entries.filter((entry) => entry.amount > 0).map((entry) => entry.description));
  const rest = entries.filter((entry) => entry.amount < 0 && !positives.has(entry.description));
  return positives.size > rest.length && rest.length > 0 && rest.every((entry) => isBarePayment(entry.description));
}
