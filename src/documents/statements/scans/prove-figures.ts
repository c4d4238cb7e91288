// Where a scan does not add up, other readings of its figures are tried, and the statement's arithmetic is the judge.
import { hasGaps } from '../../facts/outcome.ts';
import type { RowFacts, StatementFacts } from '../../facts/statement-facts.ts';
import { digitsOf, isAmount } from '../../sources/ocr/figures.ts';
import type { PageText } from '../../sources/page-text.ts';
import { faultsOf } from '../scorer.ts';
import {
  isWithin,
  type PlacedWord,
  rivalsOf,
  type StatementReader,
  type Swap,
  scannedWords,
  withSwaps,
} from './swaps.ts';

/** Each trial reads the statement again. */
const MAX_TRIALS = 600;
const LOOKALIKES = new Set(['08', '06', '09', '17', '14', '27', '35', '38', '39', '56', '58', '59', '68', '89']);

interface BalanceBreak {
  /** The rows since the last printed balance. */
  rows: RowFacts[];
  gap: number;
}

/** The pages, with each misread figure that the balances prove put right and marked `corrected`. */
export function proveFigures(pages: PageText[], read: StatementReader, explain?: (line: string) => void): PageText[] {
  const proven = new Map<number, PageText>();
  for (const failing of read(pages).filter(hasGaps)) {
    const own = pages.filter((page) => failing.pages.includes(page.number));
    const current = own.map((page) => proven.get(page.number) ?? page);
    for (const page of repair(current, read, explain)) proven.set(page.number, page);
  }
  return pages.map((page) => proven.get(page.number) ?? page);
}

function repair(start: PageText[], read: StatementReader, explain?: (line: string) => void): PageText[] {
  let pages = start;
  let trials = 0;
  const faultsWith = (swaps: Swap[]): number =>
    ++trials > MAX_TRIALS ? Infinity : faultsOf(read(withSwaps(pages, swaps)));

  for (let statements = read(pages); faultsOf(statements) > 0; statements = read(pages)) {
    const swaps = candidates(statements, scannedWords(pages));
    const fix = bestSingle(swaps, faultsOf(statements), faultsWith) ?? onlyPair(swaps, statements, faultsWith);
    // A search that ran out of trials has not ruled out the other explanations.
    if (!fix || trials > MAX_TRIALS) break;
    for (const { page, word, text } of fix) explain?.(`Page ${page}: the balances prove that ${word.text} is ${text}.`);
    pages = withSwaps(pages, fix);
  }
  return pages;
}

function balanceBreaks({ opening_balance, rows }: StatementFacts): BalanceBreak[] {
  const breaks: BalanceBreak[] = [];
  let running: number | null = opening_balance;
  let since = 0;
  for (const [index, { amount, balance }] of rows.entries()) {
    if (running !== null) running += amount;
    if (balance === null) continue;
    if (running !== null && running !== balance)
      breaks.push({ rows: rows.slice(since, index + 1), gap: balance - running });
    [running, since] = [balance, index + 1];
  }
  return breaks;
}

/** What OCR saw on some look; and between two running balances, one doubtful digit that looks like the right one. */
function candidates(statements: StatementFacts[], words: PlacedWord[]): Swap[] {
  const breaks = statements.flatMap(balanceBreaks);
  const rows = statements.flatMap((statement) => statement.rows);
  const suspectRows = breaks.length > 0 ? breaks.flatMap((stretch) => stretch.rows) : rows;
  const isIn = (placed: PlacedWord, some: RowFacts[]): boolean => some.some((row) => isWithin(placed, row.place));
  const seen = rivalsOf(words).filter((swap) =>
    isIn(swap, rows) ? swap.word.figure && isIn(swap, suspectRows) : swap.word.figure || !swap.word.sure,
  );
  const doubtful = words.filter(({ word }) => isAmount(word.text) && !word.sure);
  const implied = breaks.flatMap((stretch) =>
    doubtful
      .filter((placed) => isIn(placed, stretch.rows))
      .flatMap((placed) => [stretch.gap, -stretch.gap].flatMap((change) => withLookalikeDigit(placed, change) ?? [])),
  );
  const all = [...seen, ...implied];
  return all.filter(
    (swap, index) => all.findIndex(({ word, text }) => word === swap.word && text === swap.text) === index,
  );
}

function withLookalikeDigit(placed: PlacedWord, change: number): Swap | null {
  const read = digitsOf(placed.word.text);
  const needed = String(Number(read) + change).padStart(read.length, '0');
  const changed = [...read].flatMap((digit, at) => (digit === needed[at] ? [] : [[digit, needed[at]].sort().join('')]));
  if (needed.length !== read.length || changed.length !== 1 || !LOOKALIKES.has(changed[0] as string)) return null;
  const digits = [...needed];
  return { ...placed, text: placed.word.text.replace(/\d/g, () => digits.shift() as string) };
}

/** The swaps that each remove a fault, unless another would remove the same one: then nothing is proven. */
function bestSingle(swaps: Swap[], faults: number, faultsWith: (swaps: Swap[]) => number): Swap[] | null {
  const helpful = swaps
    .map((swap) => ({ swap, left: faultsWith([swap]) }))
    .filter(({ left }) => left < faults)
    .sort((a, b) => a.left - b.left);
  const fix: Swap[] = [];
  let least = faults;
  for (const { swap, left } of helpful) {
    const contested = helpful.some(
      (other) =>
        other.swap !== swap &&
        other.left === left &&
        other.swap.word !== swap.word &&
        changeOf(other.swap) === changeOf(swap) &&
        faultsWith([swap, other.swap]) >= left,
    );
    if (contested || fix.some(({ word }) => word === swap.word)) continue;
    const together = fix.length === 0 ? left : faultsWith([...fix, swap]);
    if (together < least) fix.push(swap);
    least = Math.min(least, together);
  }
  return fix.length > 0 ? fix : null;
}

/** Two misread amounts under one total show only together. */
function onlyPair(swaps: Swap[], statements: StatementFacts[], faultsWith: (swaps: Swap[]) => number): Swap[] | null {
  const gaps = new Set(statements.map((statement) => Math.abs(statement.discrepancy ?? 0)).filter(Boolean));
  const amounts = swaps.filter(({ word }) => word.figure === 'amount');
  const closing = amounts
    .flatMap((first, index) => amounts.slice(index + 1).map((second): [Swap, Swap] => [first, second]))
    .filter(([first, second]) => {
      const [a, b] = [changeOf(first), changeOf(second)];
      return first.word !== second.word && (gaps.has(a + b) || gaps.has(Math.abs(a - b)));
    })
    .filter((pair) => faultsWith(pair) === 0);
  return closing.length === 1 ? (closing[0] ?? null) : null;
}

function changeOf({ word, text }: Swap): number {
  const centsOf = (figure: string): number => Number(digitsOf(figure)) * (/[-(]/.test(figure) ? -1 : 1);
  return Math.abs(centsOf(text) - centsOf(word.text));
}
