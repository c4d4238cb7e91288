import type { DocumentKind } from '../facts/facts.ts';
import { isStatementKind } from '../facts/outcome.ts';
import type { StatementFacts } from '../facts/statement-facts.ts';
import { evidenceOfPage } from '../kinds/evidence.ts';
import type { Line } from '../sources/lines.ts';
import { linesOf } from '../sources/lines.ts';
import { isScanned } from '../sources/ocr/scanned-page.ts';
import type { PageText } from '../sources/page-text.ts';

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
  const isBalance = ({ text }: Line): boolean => AMOUNT.test(text) && BALANCE_LABEL.test(text);
  const { rows } = evidenceOfPage(page);
  return (
    (balancesSuffice && linesOf(page).some(isBalance)) ||
    (rows >= MIN_LEDGER_LINES && page.words.some(({ text }) => AMOUNT.test(text)))
  );
}
