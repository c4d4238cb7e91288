// What the arithmetic cannot vouch for in a scanned statement: dates, the account, and amounts with no balance.

import { lastFour } from '../../../ledger/accounts.ts';
import { hasGaps } from '../../facts/outcome.ts';
import type { RowFacts, StatementFacts } from '../../facts/statement-facts.ts';
import { linesOf } from '../../sources/lines.ts';
import { digitsOf, isAccountLabel } from '../../sources/ocr/figures.ts';
import { isScanned, type ScannedWord } from '../../sources/ocr/scanned-page.ts';
import type { PageText } from '../../sources/page-text.ts';
import { faultsOf } from '../scorer.ts';
import { isWithin, type PlacedWord, rivalsOf, type StatementReader, scannedWords, withSwaps } from './swaps.ts';

const MAX_TRIALS = 150;
/** Digits of dates are misread about as often as those of amounts, and nothing would show it. */
const MAX_CORRECTED_DIGITS = 3;
const CLEARLY_READ = 50;
const CHECK = 'Check it against the page.';

/** Marks the rows that hold a corrected figure, and adds a doubt for whatever rests on an uncertain reading. */
export function withScanDoubts(statement: StatementFacts, allPages: PageText[], read: StatementReader): StatementFacts {
  const pages = allPages.filter((page) => statement.pages.includes(page.number));
  const words = scannedWords(pages);
  if (words.length === 0) return statement;

  const corrected = words.filter(({ word }) => word.corrected);
  const rows = statement.rows.map((row): RowFacts => {
    return corrected.some((word) => isWithin(word, row.place)) ? { ...row, read_by: 'ocr_corrected' } : row;
  });
  // A statement with a gap goes to review as it is, and more doubts would only bury the gap.
  const doubt = hasGaps(statement)
    ? null
    : (unprovenAmounts(statement, words) ??
      poorScan(corrected) ??
      unreadDate(statement, words) ??
      unreadAccount(statement, pages) ??
      decisiveRival(statement, pages, read));
  return { ...statement, rows, doubts: doubt ? [...statement.doubts, doubt] : statement.doubts };
}

function unprovenAmounts(statement: StatementFacts, words: PlacedWord[]): string | null {
  const { rows, reconciled, opening_balance } = statement;
  if (!rows.some((row) => row.read_by === 'ocr')) return null;
  if (reconciled === null) {
    return 'It was read by OCR, and prints no balances that could prove the amounts. Check them against the pages.';
  }
  const first = opening_balance === null ? rows.findIndex((row) => row.balance !== null) : -1;
  const last = statement.closing_balance === null ? rows.findLastIndex((row) => row.balance !== null) : rows.length;
  const unproven = rows.filter((_, index) => index <= first || index > last);
  const found = words.find(
    (placed) =>
      placed.word.figure === 'amount' && !placed.word.sure && unproven.some((row) => isWithin(placed, row.place)),
  );
  return found ? `OCR is unsure of ${found.word.text} on page ${found.page}, and no balance proves it. ${CHECK}` : null;
}

function poorScan(corrected: PlacedWord[]): string | null {
  if (corrected.length <= MAX_CORRECTED_DIGITS) return null;
  return `The amounts add up, but only after ${corrected.length} misread figures were corrected. In so poor a scan, dates may be misread too. Check them, or ask for a better copy.`;
}

/** The row then takes a neighbour's date, or a wrong one, and the sums hold all the same. */
function unreadDate({ rows }: StatementFacts, words: PlacedWord[]): string | null {
  const isBeside = (placed: PlacedWord, { place }: RowFacts): boolean =>
    isWithin(placed, { ...place, box: place.box && [-Infinity, place.box[1], Infinity, place.box[3]] });
  const found = words
    .filter(({ word }) => word.figure === 'date' && !word.sure && word.rivals.length === 0)
    .find((placed) => rows.some((row) => isBeside(placed, row)));
  return found
    ? `OCR is unsure of a date on page ${found.page}, which it read as “${found.word.text}”. ${CHECK}`
    : null;
}

/** A wrong number would file the statement under another account. */
function unreadAccount({ account, rows }: StatementFacts, pages: PageText[]): string | null {
  const numbers = pages.filter(isScanned).flatMap((page) =>
    linesOf(page)
      .flatMap(({ words }) => words.filter((_, index) => isAccountLabel(words[index - 1]?.text ?? '')))
      .map((word) => ({ page: page.number, word: word as ScannedWord }))
      .filter((placed) => digitsOf(placed.word.text).length >= 4 && !rows.some((row) => isWithin(placed, row.place))),
  );
  const isClear = ({ word }: PlacedWord): boolean => word.sure && word.confidence >= CLEARLY_READ;
  const isOwn = ({ word }: PlacedWord): boolean => /\d{4}\W?$/.test(word.text) && lastFour(word.text) === account.last4;
  const found = numbers.find((placed) => !isClear(placed) && !isOwn(placed));
  // One clear number may be the member's, and the garbled one this account's. The same on two pages settles it.
  const confirmed = new Set(numbers.filter(isOwn).map(({ page }) => page)).size > 1;
  if (!found || confirmed) return null;
  return `OCR is unsure of an account number on page ${found.page}. ${CHECK}`;
}

/** A word that OCR read two ways matters when the ledger changes with it, and adds up either way. */
function decisiveRival({ rows }: StatementFacts, pages: PageText[], read: StatementReader): string | null {
  const mayMatter = (placed: PlacedWord): boolean =>
    placed.word.figure ? placed.word.figure === 'date' : !rows.some((row) => isWithin(placed, row.place));
  const swaps = rivalsOf(scannedWords(pages).filter((placed) => !placed.word.sure && mayMatter(placed)));
  if (swaps.length === 0) return null;
  if (swaps.length > MAX_TRIALS) return 'The scan is poor, and OCR is unsure of many dates and numbers. Check them.';
  const current = read(pages);
  const found = swaps.find((swap) => {
    const other = read(withSwaps(pages, [swap]));
    const asSound = faultsOf(other) <= faultsOf(current) && countDoubts(other) <= countDoubts(current);
    return asSound && outlineOf(other) !== outlineOf(current);
  });
  if (!found) return null;
  return `On page ${found.page}, OCR cannot tell “${found.word.text}” from “${found.text}”, and no balance decides. ${CHECK}`;
}

function countDoubts(statements: StatementFacts[]): number {
  return statements.flatMap((statement) => statement.doubts).length;
}

function outlineOf(statements: StatementFacts[]): string {
  return statements
    .map(({ account, period_start, period_end, rows }) => [
      account.last4,
      period_start,
      period_end,
      ...rows.map((row) => row.date),
    ])
    .join();
}
