import { accountTypeFor } from './chosen-kind.ts';
import type { DocumentKind, ReadHooks, ReadOptions } from './facts.ts';
import { classifyPages } from './kinds/page-kinds.ts';
import { isStatementKind } from './outcome.ts';
import { isScanned } from './sources/ocr/scanned-page.ts';
import type { PageText } from './sources/page-text.ts';
import type { StatementFacts } from './statement-facts.ts';
import { readStatements } from './statements/read-statements.ts';
import { proveFigures } from './statements/scans/prove-figures.ts';
import { withScanDoubts } from './statements/scans/scan-doubts.ts';
import type { StatementReader } from './statements/scans/swaps.ts';
import { unreadPages } from './unread-pages.ts';

/** One reading of a file's pages. */
export interface FoundStatements {
  pages: PageText[];
  kinds: DocumentKind[];
  statements: StatementFacts[];
  /** Pages that may hold transactions, of which none could be read. */
  unread: number[];
}

const TRIALS_BETWEEN_REPORTS = 100;

/** Sorts pages by kind, unless the user has chosen one, and reads the statements among them. */
export function findStatements(
  pages: PageText[],
  options: ReadOptions,
  { explain, progress }: ReadHooks,
): FoundStatements {
  const { kind, date_order } = options;
  const kinds = kind ? pages.map(() => kind) : classifyPages(pages);
  const candidates = pages.filter((_, index) => isStatementKind(kinds[index] ?? 'other'));
  const settings = { date_order, account_type: accountTypeFor(kind) };
  let trials = 0;
  const read: StatementReader = (some) => {
    // A long, poor scan takes many trials, and a reader that stays silent is taken to have hung.
    if (++trials % TRIALS_BETWEEN_REPORTS === 0) progress?.(pages.length, pages.length);
    return readStatements(some, settings);
  };

  const proven = candidates.some(isScanned) ? proveFigures(candidates, read, explain) : candidates;
  const statements = readStatements(proven, { ...settings, explain }).map((one) => withScanDoubts(one, proven, read));
  const promised = kind !== undefined && statements.length === 0;
  const unread = promised ? candidates.map((page) => page.number) : unreadPages(pages, kinds, statements);
  return { pages, kinds, statements, unread };
}
