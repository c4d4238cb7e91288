import type { ReadHooks, ReadOptions } from '../facts/facts.ts';
import { hasGaps, isStatementKind } from '../facts/outcome.ts';
import { LIMITS } from '../limits.ts';
import { isAmount } from '../sources/ocr/figures.ts';
import { isScanned } from '../sources/ocr/scanned-page.ts';
import { mayHidePrint } from '../sources/ocr/text-layer.ts';
import type { PageText } from '../sources/page-text.ts';
import type { PagedFile } from '../sources/paged-file.ts';
import { withOcr } from '../sources/read-pages.ts';
import { choose, FAULTS, faultsOf, type Score } from '../statements/scorer.ts';
import { type FoundStatements, findStatements } from './find-statements.ts';

type Step = (
  file: PagedFile,
  found: FoundStatements,
  options: ReadOptions,
  hooks: ReadHooks,
) => Promise<FoundStatements>;

/** Spends more OCR on the pages whose arithmetic or doubts call for it, and on no others. */
export const lookAgain: Step = async (file, found, options, hooks) =>
  lookCloser(file, await lookUnderText(file, found, options, hooks), options, hooks);

/** Text on top of a picture may be a scanner's poor guess at it. Where that text fails, OCR gets its turn. */
const lookUnderText: Step = async (file, byText, options, hooks) => {
  const { pdf } = file;
  const failing = new Set(failingPages(byText));
  const suspects = byText.pages
    .filter((page) => pdf && page.origin === 'text' && failing.has(page.number) && mayHidePrint(pdf, page))
    .map((page) => page.number);
  if (suspects.length === 0 || suspects.length > LIMITS.scannedPages) return byText;

  hooks.explain?.(`The text of ${suspects.length} pages with pictures does not add up, so OCR reads them again.`);
  const byOcr = findStatements(await withOcr(file, byText.pages, suspects, hooks), options, hooks);
  // Where no balance decides, the reading that found more rows has lost fewer.
  if (countRows(byOcr) > countRows(byText)) return choose([byOcr, byText], scoreOf);
  const isProven = byText.statements.length === 0 || byOcr.statements.some(({ reconciled }) => reconciled);
  return isProven ? choose([byText, byOcr], scoreOf) : byText;
};

const lookCloser: Step = async (file, quick, options, hooks) => {
  const { pages, kinds, statements, unsure, unread } = quick;
  const open = [...statements.filter((one) => faultsOf([one]) > 0 || one.doubts.length > 0), ...unsure];
  const inDoubt = new Set([...unread, ...open.flatMap((statement) => statement.pages)]);
  // Most figures of a tax return or a credit report are in no sum that would show a slip.
  for (const [index, kind] of kinds.entries()) if (kind !== 'other' && !isStatementKind(kind)) inDoubt.add(index + 1);
  const hasAmounts = ({ words }: PageText): boolean => words.some(({ text }) => isAmount(text));
  if (foundNothing(quick)) for (const page of pages.filter(hasAmounts)) inDoubt.add(page.number);
  const numbers = pages
    .filter((page) => isScanned(page) && page.care === 'quick' && inDoubt.has(page.number))
    .filter((page) => page.words.some(({ text }) => /\d[.,/]?\d/.test(text)))
    .map((page) => page.number);
  if (numbers.length === 0) return quick;
  hooks.explain?.(`A gap or a doubt remains, so OCR takes a closer look at ${numbers.length} pages.`);
  return findStatements(await withOcr(file, pages, numbers, hooks, 'close'), options, hooks);
};

function countRows({ statements }: FoundStatements): number {
  return statements.reduce((count, { rows }) => count + rows.length, 0);
}

function scoreOf(found: FoundStatements): Score {
  const { statements, unread } = found;
  const faults = statements.length > 0 || foundNothing(found) ? faultsOf(statements) : 0;
  return { faults: faults + FAULTS.unreadPage * unread.length, departures: 0 };
}

function foundNothing({ kinds, statements }: FoundStatements): boolean {
  return statements.length === 0 && kinds.every((kind) => kind === 'other' || isStatementKind(kind));
}

function failingPages(found: FoundStatements): number[] {
  const { pages, statements, unread } = found;
  if (foundNothing(found)) return pages.map((page) => page.number);
  const unproven = statements.filter((statement) => hasGaps(statement) || statement.reconciled === null);
  return [...new Set([...unread, ...unproven.flatMap((statement) => statement.pages)])];
}
