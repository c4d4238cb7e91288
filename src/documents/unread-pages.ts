import type { DocumentKind } from './facts.ts';
import { isStatementKind } from './outcome.ts';
import { linesOf } from './sources/lines.ts';
import { isScanned } from './sources/ocr/scanned-page.ts';
import type { PageText } from './sources/page-text.ts';
import type { StatementFacts } from './statement-facts.ts';

const STARTS_WITH_DATE = /^(\d{1,4}[-/.]\d{1,2}\b|\p{L}{3,9}\.? \d{1,2}\b|\d{1,2}[ -]\p{L}{3})/u;
const AMOUNT = /\d[.,]\d\d(?![\d./])/;
const BALANCE_LABEL = /\b(beginning|opening|previous|starting|ending|closing) balance\b/i;
const MIN_LEDGER_LINES = 4;

/** Pages outside every statement that look like a ledger, or are too poor to tell. Passing over them would lose rows. */
export function unreadPages(pages: PageText[], kinds: DocumentKind[], statements: StatementFacts[]): number[] {
  const read = new Set(statements.flatMap((statement) => statement.pages));
  const isUnread = (page: PageText, kind: DocumentKind): boolean => {
    if (isScanned(page) && page.illegible) return true;
    return isStatementKind(kind) && looksLikeLedger(page, statements.length === 0);
  };
  return pages
    .filter((page, index) => !read.has(page.number) && isUnread(page, kinds[index] ?? 'other'))
    .map((page) => page.number);
}

function looksLikeLedger(page: PageText, balancesSuffice: boolean): boolean {
  const withAmounts = linesOf(page).filter((line) => AMOUNT.test(line.text));
  if (balancesSuffice && withAmounts.some((line) => BALANCE_LABEL.test(line.text))) return true;
  return withAmounts.filter((line) => STARTS_WITH_DATE.test(line.text)).length >= MIN_LEDGER_LINES;
}
