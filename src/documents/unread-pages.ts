import { linesOf } from './lines.ts';
import type { PageText } from './page-text.ts';
import type { StatementFacts } from './statement-facts.ts';

const STARTS_WITH_DATE = /^(\d{1,4}[-/.]\d{1,2}\b|\p{L}{3,9}\.? \d{1,2}\b|\d{1,2}[ -]\p{L}{3})/u;
const AMOUNT = /\d[.,]\d\d(?![\d./])/;
const BALANCE_LABEL = /\b(beginning|opening|previous|starting|ending|closing) balance\b/i;
const MIN_LEDGER_LINES = 4;

/** Pages that look like part of a ledger, but belong to no statement. Passing over them would lose rows unseen. */
export function unreadLedgerPages(pages: PageText[], statements: StatementFacts[]): number[] {
  const read = new Set(statements.flatMap((statement) => statement.pages));
  return pages
    .filter((page) => !read.has(page.number) && looksLikeLedger(page, statements.length === 0))
    .map((page) => page.number);
}

function looksLikeLedger(page: PageText, balancesSuffice: boolean): boolean {
  const withAmounts = linesOf(page).filter((line) => AMOUNT.test(line.text));
  if (balancesSuffice && withAmounts.some((line) => BALANCE_LABEL.test(line.text))) return true;
  return withAmounts.filter((line) => STARTS_WITH_DATE.test(line.text)).length >= MIN_LEDGER_LINES;
}

/** `page 3`, `pages 3, 4 and 9`, or the first few and how many more. */
export function describePages(numbers: number[]): string {
  const shown = numbers.length > 6 ? [...numbers.slice(0, 5), `${numbers.length - 5} more`] : numbers;
  return shown.length === 1 ? `page ${shown[0]}` : `pages ${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}
