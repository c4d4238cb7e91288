import { groupBy } from '../../common/collections.ts';
import { ASSUMPTIONS, type Assumption, combinations, type Relaxed } from '../tables/assumptions.ts';
import { layoutOf } from '../tables/layout.ts';
import { type Entry, isDescribed } from '../tables/transactions/entries.ts';
import { isIncluded } from './ledger/postings.ts';
import { type ReadCombined, readCombined } from './read-combined.ts';
import type { ReadStatement, StatementOptions } from './read-statement.ts';
import type { Score } from './scorer.ts';
import { choose, DEPARTURES, scoreOf } from './scorer.ts';

/** Each layout costs as much as the first. */
const MAX_PAGES = 100;
/** On more pages than this, only one assumption is set aside at a time. */
const MAX_PAGES_FOR_COMBINATIONS = 12;

/** The statements that were sent together, in the layout that scores best. */
export function bestLayout(combined: ReadCombined, options: StatementOptions): ReadStatement[] {
  return choose(layoutsOf(combined, options), scoreOfLayout);
}

/** The first layout, then those without some of its assumptions that may take its place. */
function* layoutsOf(combined: ReadCombined, options: StatementOptions): Generator<ReadStatement[]> {
  const { statements: first, pages, limits } = combined;
  yield first;
  // In a scan a misread digit is the likelier fault, and OCR has candidates of its own.
  if (!combined.hasMoney || pages.length > MAX_PAGES || pages.some(({ origin }) => origin === 'ocr')) return;
  const readWith = (relaxed: Relaxed): ReadStatement[] =>
    readCombined(layoutOf(pages, relaxed), limits, options).flatMap(({ statements }) => statements);
  const telling: Assumption[] = [];
  for (const assumption of Object.keys(ASSUMPTIONS) as Assumption[]) {
    if (assumption === 'openings' && !mayBeOne(first)) continue;
    const second = readWith(new Set([assumption]));
    if (mayReplace(second, first)) yield second;
    if (amountsOf(second).join() !== amountsOf(first).join()) telling.push(assumption);
  }
  if (pages.length > MAX_PAGES_FOR_COMBINATIONS) return;
  for (const relaxed of combinations(telling)) {
    const second = readWith(relaxed);
    if (mayReplace(second, first)) yield second;
  }
}

function scoreOfLayout(statements: ReadStatement[]): Score {
  const { faults, departures } = scoreOf(statements.map(({ facts }) => facts));
  const withoutEnds = statements.filter(({ findings }) => !findings.reading.addsUp).length;
  const relaxed = statements[0]?.findings.relaxed.size ?? 0;
  return { faults, departures: departures + DEPARTURES.doubt * withoutEnds + DEPARTURES.relaxedAssumption * relaxed };
}

function mayReplace(second: ReadStatement[], first: ReadStatement[]): boolean {
  // Beside balances without a single row, rows that prove nothing are still worth a person's review.
  const areFlagged = [first, second].every((read) => read.length === 1 && read[0]?.facts.reconciled === false);
  if (areFlagged) return amountsOf(first).length === 0;
  return second.length > 0 && second.every(isProven) && readsMore(second, first) && keepsRows(second, first);
}

/** Pieces of one statement, unlike the months of one account, print one period and do not add up alone. */
function mayBeOne(statements: ReadStatement[]): boolean {
  const periods = new Set(statements.map(({ facts }) => facts.period_end));
  return statements.length > 1 && periods.size === 1 && statements.every(({ findings }) => !findings.reading.addsUp);
}

function amountsOf(statements: ReadStatement[]): number[] {
  return statements.flatMap(({ facts }) => facts.rows.map(({ amount }) => amount)).sort();
}

function isProven({ facts, findings }: ReadStatement): boolean {
  const { reconciled, gaps } = facts;
  const { addsUp, ambiguous, ledger } = findings.reading;
  const checksLastRow = addsUp ?? ledger.postings.findLast(isIncluded)?.proven ?? false;
  return reconciled === true && checksLastRow && !ambiguous && gaps.every(({ check }) => check === 'missing_page');
}

/** A layout must not win by overlooking the very figure that the rows contradict. */
function readsMore(second: ReadStatement[], first: ReadStatement[]): boolean {
  const losesEnd = (['opening', 'closing'] as const).some(
    (end) =>
      first.some(({ findings }) => findings.reading[end]) && !second.every(({ findings }) => findings.reading[end]),
  );
  if (losesEnd) return false;
  const [before, after] = [amountsOf(first), amountsOf(second)];
  if (first.length > 0 && first.every(({ facts }) => facts.reconciled)) return after.length > before.length;
  if (first.every(({ facts }) => facts.reconciled !== false)) return after.length > 0;
  return before.join() !== after.join() || second.length < first.length || first.every(hasFalseBalances);
}

/** Where the ends agree and not one running balance does, the amounts that were taken for those are none. */
function hasFalseBalances({ findings: { reading } }: ReadStatement): boolean {
  return reading.addsUp === true && reading.breaks > 1 && reading.breaks === reading.ledger.stretches.length;
}

/** What was plainly a transaction at first sight must still be one. */
function keepsRows(second: ReadStatement[], first: ReadStatement[]): boolean {
  const kept = groupBy(entriesOf(second), ({ line }) => line.page);
  const isKept = ({ line }: Entry): boolean =>
    kept.get(line.page)?.some((other) => other.line.words.some((word) => line.words.includes(word))) ?? false;
  return entriesOf(first)
    .filter((entry) => entry.hasOwnDate && (isDescribed(entry) || entry.checkNumber !== null))
    .every(isKept);
}

function entriesOf(statements: ReadStatement[]): Entry[] {
  return statements.flatMap(({ findings }) =>
    findings.reading.ledger.postings.filter(isIncluded).map(({ row }) => row.entry),
  );
}
