import { daysBetween } from '../../../ledger/dates.ts';
import type { Calendar } from '../reading/calendar.ts';
import type { Reading } from '../reading/choose-reading.ts';
import { type Group, groupsOf } from '../reading/postings.ts';
import type { TokenLine } from '../tokens/token-lines.ts';
import { countOf, nameOfRow } from './wording.ts';

/** The doubt that the read option `date_order` settles. */
export const DATE_ORDER_DOUBT =
  'The dates could be day first or month first. They were read month first; choose the order to be sure.';

/** Card rows carry the day of the purchase, which may lie well before the day on which it was posted. */
const DAYS_OUTSIDE = { debt: 62, deposit: 7 };

/** Where no period is printed, rows lie no further than this from the middle one. */
const DAYS_WITHOUT_PERIOD = 400;

export interface DoubtEvidence {
  reading: Reading;
  calendar: Calendar;
  /** Lines that start with a date and hold an amount, but became neither a row nor a figure of the summary. */
  unread: TokenLine[];
  isDebt: boolean;
}

/** Whatever leaves the reading unproven though no printed figure contradicts it. */
export function doubtsAbout(evidence: DoubtEvidence): string[] {
  return [...signDoubts(evidence), ...omissionDoubts(evidence), ...dateDoubts(evidence)];
}

function signDoubts({ reading, isDebt }: DoubtEvidence): string[] {
  const { ledger, addsUp, ambiguous, convention } = reading;
  const included = ledger.postings.filter(({ group }) => group.included);
  const doubts: string[] = [];
  if (ambiguous) doubts.push('The statement adds up in more than one way, so some rows may have the wrong direction.');
  if (reading.convention.owed && !isDebt)
    doubts.push('The balances add up only as amounts owed, though nothing says that this is a card or a loan.');
  if (reading.contradicted || (!isDebt && convention.minusMeans === 1)) {
    doubts.push(
      'The signs and the descriptions disagree about which rows are money in. Check the direction of a few rows.',
    );
  }
  const turned = groupsOf(included).find(
    ({ flipped, basis }) => flipped && (basis === 'mark' || basis === 'column' || basis === 'heading'),
  );
  const turnedRow = turned?.postings[0]?.row;
  if (turnedRow)
    doubts.push(
      `The balances add up only if ${nameOfRow(turnedRow)}, and rows like it, go the other way than printed.`,
    );
  if (addsUp !== null) return doubts;

  const unproven = included.filter(({ proven }) => !proven);
  const provenTables = new Set(included.filter(({ proven }) => proven).map(({ row }) => row.table));
  const guessed = unproven.filter(
    ({ group, free, row }) =>
      (group.basis === 'guess' || group.basis === 'words') && (free || !provenTables.has(row.table)),
  );
  const unchecked = included.slice(included.findLastIndex((posting) => ledger.balances.has(posting)) + 1);
  if (ledger.stretches.length === 0) {
    doubts.push(
      'The statement prints no opening and closing balance to check its rows against, so rows may be missing.',
    );
  } else if (unchecked[0] && !reading.closing) {
    doubts.push(
      `No printed balance checks the last ${countOf(unchecked.length, 'row')}, from ${nameOfRow(unchecked[0].row)} on.`,
    );
  }
  if (guessed[0])
    doubts.push(
      `The direction of ${countOf(guessed.length, 'row')} was guessed, starting with ${nameOfRow(guessed[0].row)}.`,
    );
  return doubts;
}

function omissionDoubts({ reading, unread }: DoubtEvidence): string[] {
  const isProven = reading.addsUp === true && reading.breaks === 0;
  const isDoubtful = ({ included, aside, table, undated, postings }: Group): boolean => {
    if (included || aside === 'summary' || aside === 'repeat' || aside === 'memo') return false;
    const isDescribed = postings.some(({ row }) => /\p{L}{3}/u.test(row.entry.description));
    // Amounts with neither date nor words are the totals of their columns.
    if (undated && !isDescribed) return false;
    return !isProven || (table.sure && (aside === null || (isDescribed && !undated)));
  };
  const left = groupsOf(reading.ledger.postings)
    .filter(isDoubtful)
    .flatMap(({ postings }) => postings);
  const doubts: string[] = [];
  if (left[0])
    doubts.push(
      `Left out as no transactions of this account: ${countOf(left.length, 'row')}, starting with ${nameOfRow(left[0].row)}.`,
    );
  const [line] = unread;
  if (line && (!isProven || unread.length > 3)) {
    doubts.push(
      `Not read as rows: ${countOf(unread.length, 'line')} with a date and an amount, starting with "${line.text.slice(0, 60)}" on page ${line.page.number}.`,
    );
  }
  return doubts;
}

function dateDoubts({ reading, calendar, isDebt }: DoubtEvidence): string[] {
  const rows = reading.ledger.postings.filter(({ group }) => group.included).map(({ row }) => row);
  const { start, end } = calendar;
  const median = rows.map(({ date }) => date).sort()[rows.length >> 1];
  const slack = isDebt ? DAYS_OUTSIDE.debt : DAYS_OUTSIDE.deposit;
  const outside = rows.filter(
    ({ date }) =>
      (start
        ? daysBetween(date, start) > slack
        : median && Math.abs(daysBetween(date, median)) > DAYS_WITHOUT_PERIOD) ||
      (end && daysBetween(end, date) > DAYS_OUTSIDE.deposit),
  );
  const dateless = rows.filter(
    (row) => row.isDateless && (row.entry.date || !/fee|interest|charge/i.test(row.entry.description)),
  );
  const doubts: string[] = [];
  if (calendar.orderIsGuessed) doubts.push(DATE_ORDER_DOUBT);
  if (calendar.yearIsGuessed && rows.length > 0)
    doubts.push('The statement does not say which year or month it covers, so its dates are a guess.');
  if (outside[0])
    doubts.push(
      `Dated outside the statement's period: ${countOf(outside.length, 'row')}, starting with ${nameOfRow(outside[0])}.`,
    );
  if (dateless[0])
    doubts.push(
      `Without a readable date, and put on the last day: ${countOf(dateless.length, 'row')}, starting with ${nameOfRow(dateless[0])}.`,
    );
  return doubts;
}
