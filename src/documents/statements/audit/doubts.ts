import { addDays } from '../../../ledger/dates.ts';
import type { Figure } from '../../tables/figures.ts';
import type { TokenLine } from '../../tables/token-lines.ts';
import { isDescribed } from '../../tables/transactions/entries.ts';
import type { Product } from '../details/account-type.ts';
import type { Calendar } from '../ledger/calendar.ts';
import { chanceOfCard } from '../ledger/card-signs.ts';
import type { CandidateLedger } from '../ledger/choose-ledger.ts';
import { type Basis, type Group, groupsOf, isIncluded, type Posting } from '../ledger/postings.ts';
import type { Row } from '../ledger/rows.ts';
import { countOf, nameOfRow } from './wording.ts';

/** The doubt that the read option `date_order` settles. */
export const DATE_ORDER_DOUBT =
  'The dates could be day first or month first. They were read month first; choose the order to be sure.';

/** Card rows carry the day of the purchase, which may lie well before the day on which it was posted. */
const DAYS_OUTSIDE = { debt: 62, deposit: 7 };

/** Where no period is printed, rows lie no further than this from the middle one. */
const DAYS_WITHOUT_PERIOD = 400;

const MAX_UNREAD_IF_PROVEN = 3;
const PRINTED_BASES: Basis[] = ['mark', 'column', 'heading', 'contrast'];

export interface DoubtEvidence {
  reading: CandidateLedger;
  calendar: Calendar;
  /** Lines that start with a date and hold an amount, but became neither a row nor a figure of the summary. */
  unread: TokenLine[];
  figures: Figure[];
  isDebt: boolean;
  product: Product;
}

/** Whatever leaves the reading unproven though no printed figure contradicts it. */
export function doubtsAbout(evidence: DoubtEvidence): string[] {
  const doubts = [
    ...signDoubts(evidence),
    ...proofDoubts(evidence),
    ...omissionDoubts(evidence),
    ...dateDoubts(evidence),
  ];
  return doubts.filter((doubt) => typeof doubt === 'string');
}

/** Falsy where there is nothing to doubt. */
type Doubt = string | false | undefined;

/** Names the first of some rows, and counts them. */
function aboutRows(what: string, rows: Row[]): Doubt {
  return rows[0] && `${what}: ${countOf(rows.length, 'row')}, starting with ${nameOfRow(rows[0])}.`;
}

function rowsOf(postings: Posting[]): Row[] {
  return postings.map(({ row }) => row);
}

function signDoubts({ reading, isDebt, product }: DoubtEvidence): Doubt[] {
  const { ledger, ambiguous, contradicted, convention } = reading;
  const turned = ledger.postings.filter(
    ({ group }) => group.included && group.flipped && PRINTED_BASES.includes(group.basis),
  );
  return [
    product.guessedFrom === 'rows' &&
      'It was read as a card because of its rows, though nothing says that it is one. If it is a bank account, choose that kind.',
    (product.guessedFrom === 'nothing' || product.guessedFrom === 'mixed wording') &&
      chanceOfCard(reading) !== 'none' &&
      'It was read as a bank account, though its rows would fit a card with every sign reversed. If it is a card, choose that kind.',
    ambiguous && 'The statement adds up in more than one way, so some rows may have the wrong direction.',
    convention.owed &&
      !isDebt &&
      'The balances add up only as amounts owed, though nothing says that this is a card or a loan.',
    (contradicted || (!isDebt && convention.minusMeans === 1)) &&
      'The signs and the descriptions disagree about which rows are money in. Check the direction of a few rows.',
    aboutRows('Read with the opposite sign, because only then do the balances add up', rowsOf(turned)),
  ];
}

/** For a statement that does not plainly print both an opening and a closing balance. */
function proofDoubts({ reading: { ledger, addsUp, opening, closing } }: DoubtEvidence): Doubt[] {
  if (addsUp !== null) {
    const unknown = [opening, closing].find(
      (figure) => figure?.kind === 'other' || (figure?.kind === 'total' && figure.listed),
    );
    return [unknown ? `"${unknown.label}" was taken as a balance only because the rows add up to it.` : false];
  }
  const included = ledger.postings.filter(isIncluded);
  const provenTables = new Set(included.filter(({ proven }) => proven).map(({ row }) => row.table));
  const guessed = included.filter(
    ({ group, free, row, proven }) =>
      !proven && (group.basis === 'guess' || group.basis === 'words') && (free || !provenTables.has(row.table)),
  );
  const unchecked = closing
    ? []
    : included.slice(included.findLastIndex((posting) => ledger.balances.has(posting)) + 1);
  return [
    ledger.stretches.length === 0
      ? 'The statement prints no opening and closing balance to check its rows against, so rows may be missing.'
      : aboutRows('After the last printed balance, and so unchecked', rowsOf(unchecked)),
    aboutRows('The direction was guessed', rowsOf(guessed)),
  ];
}

function omissionDoubts({
  reading: { addsUp, breaks, ledger, opening, closing },
  unread,
  figures,
}: DoubtEvidence): Doubt[] {
  const isProven = breaks === 0 && (addsUp ?? (ledger.stretches.length > 0 && closing !== null));
  const otherOpening = figures.find(
    ({ kind, listed, token }) =>
      kind === 'opening' && !listed && token.money.magnitude !== opening?.token.money.magnitude,
  );
  // The balances prove nothing about rows that follow another account's opening balance.
  const isForeign = ({ postings: [first], undated }: Group): boolean =>
    !undated && (first?.row.entry.line.index ?? 0) > (otherOpening?.line.index ?? Infinity);
  const left = groupsOf(ledger.postings).filter((group) => isDoubtfulOmission(group, isProven && !isForeign(group)));
  const [line] = !isProven || unread.length > MAX_UNREAD_IF_PROVEN ? unread : [];
  return [
    aboutRows(
      'Left out because they do not seem to be this account’s transactions',
      rowsOf(left.flatMap(({ postings }) => postings)),
    ),
    line &&
      `Not read as rows: ${countOf(unread.length, 'line')} with a date and an amount, starting with "${line.text.slice(0, 60)}" on page ${line.page.number}.`,
  ];
}

/** Even beside a proven ledger, a table of dated and described rows may be another account's. */
function isDoubtfulOmission({ included, aside, table, undated, postings }: Group, isProven: boolean): boolean {
  if (included || (aside !== null && aside !== 'stray')) return false;
  const hasWords = postings.some(({ row }) => isDescribed(row.entry));
  // Amounts with neither date nor words are the totals of their columns.
  if (undated && !hasWords) return false;
  return !isProven || (table.sure && (aside === null || (hasWords && !undated)));
}

function dateDoubts({ reading, calendar, isDebt }: DoubtEvidence): Doubt[] {
  const rows = rowsOf(reading.ledger.postings.filter(isIncluded));
  const median = rows.map(({ date }) => date).sort()[rows.length >> 1];
  if (!median) return [];
  const { start, end } = calendar;
  const first = start
    ? addDays(start, -DAYS_OUTSIDE[isDebt ? 'debt' : 'deposit'])
    : addDays(median, -DAYS_WITHOUT_PERIOD);
  const last = end ? addDays(end, DAYS_OUTSIDE.deposit) : addDays(median, DAYS_WITHOUT_PERIOD);
  // Fees and interest without a date are charged on the last day anyway.
  const dateless = rows.filter(
    ({ isDateless, entry }) => isDateless && (entry.date || !/fee|interest|charge/i.test(entry.description)),
  );
  return [
    calendar.orderIsGuessed && DATE_ORDER_DOUBT,
    calendar.yearIsGuessed && 'The statement does not say which year or month it covers, so its dates are a guess.',
    aboutRows(
      "Dated outside the statement's period",
      rows.filter(({ date }) => date < first || date > last),
    ),
    aboutRows('Without a readable date, and put on the last day', dateless),
  ];
}
