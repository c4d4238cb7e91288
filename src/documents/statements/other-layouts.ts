import { groupBy } from '../../ledger/collections.ts';
import { ASSUMPTIONS, type Assumption, combinations, type Relaxed } from '../tables/assumptions.ts';
import { type Entry, isDescribed } from '../tables/transactions/entries.ts';
import { isIncluded } from './ledger/postings.ts';
import { type ReadCombined, readCombined } from './read-combined.ts';
import type { ReadStatement, StatementOptions } from './read-statement.ts';

/** Each look costs as much as the first. */
const MAX_PAGES = 100;
/** On more pages than this, only one assumption is set aside at a time. */
const MAX_PAGES_FOR_COMBINATIONS = 12;

/**
 * The statements of a combined. If they are not proven, the first other look that proves them all takes their place.
 * Scans are left alone: there a misread digit is the likelier fault, and OCR has trials of its own.
 */
export function bestLayout(combined: ReadCombined, options: StatementOptions): ReadStatement[] {
  const { statements: first, pages, limits } = combined;
  const isSettled = first.length > 0 && first.every(isBeyondDoubt);
  if (isSettled || !combined.hasMoney || pages.length > MAX_PAGES || pages.some(({ origin }) => origin === 'ocr'))
    return first;
  const isBetter = (second: ReadStatement[]): boolean =>
    second.length > 0 && second.every(isProven) && readsMore(second, first) && keepsRows(second, first);
  const readWith = (relaxed: Relaxed): ReadStatement[] =>
    readCombined(pages, limits, relaxed, options).flatMap(({ statements }) => statements);

  const telling: Assumption[] = [];
  const firstAmounts = amountsOf(first).join();
  let fallback = first;
  for (const assumption of Object.keys(ASSUMPTIONS) as Assumption[]) {
    if (assumption === 'openings' && !mayBeOne(first)) continue;
    const second = readWith(new Set([assumption]));
    if (isBetter(second)) return second;
    const amounts = amountsOf(second);
    if (amounts.join() !== firstAmounts) telling.push(assumption);
    // Beside balances without a single row, rows that prove nothing are still worth a person's review.
    const areFlagged = [first, second].every((read) => read.length === 1 && read[0]?.facts.reconciled === false);
    if (areFlagged && amountsOf(fallback).length === 0 && amounts.length > 0) fallback = second;
  }
  for (const relaxed of pages.length > MAX_PAGES_FOR_COMBINATIONS ? [] : combinations(telling)) {
    const second = readWith(relaxed);
    if (isBetter(second)) return second;
  }
  return fallback;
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

function isBeyondDoubt(statement: ReadStatement): boolean {
  return isProven(statement) && statement.findings.reading.addsUp === true && statement.facts.doubts.length === 0;
}

/** A look must not win by overlooking the very figure that the rows contradict. */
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
