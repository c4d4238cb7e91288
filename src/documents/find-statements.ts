import { groupBy } from '../ledger/collections.ts';
import { accountTypeFor } from './chosen-kind.ts';
import type { DocumentKind, ReadHooks, ReadOptions } from './facts.ts';
import { admit } from './kinds/admit.ts';
import type { Evidence } from './kinds/evidence.ts';
import { evidenceOfPage } from './kinds/evidence.ts';
import { documentKindOf, kindsOfPages } from './kinds/find-kinds.ts';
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
  /** Rows that may as well be some other paper's. They stay out until a person says. */
  unsure: StatementFacts[];
  /** Pages that may hold transactions, of which none could be read. */
  unread: number[];
}

const TRIALS_BETWEEN_REPORTS = 100;

/** Sorts pages by kind and reads the statements among them. A kind that a person chose overrules the evidence. */
export function findStatements(pages: PageText[], options: ReadOptions, hooks: ReadHooks): FoundStatements {
  const { kind } = options;
  if (!kind || isStatementKind(kind)) {
    // Saying that a bundle holds statements does not make one of its debt schedule.
    const kinds = kindsOfPages(pages);
    for (const [index, paper] of kinds.entries()) {
      if (paper !== 'statement')
        hooks.explain?.(`Page ${index + 1} is no statement, but ${paper.replaceAll('_', ' ')}.`);
    }
    const found = readPagesAs(kinds.map(documentKindOf), pages, options, hooks);
    if (!kind || found.statements.length > 0) return found;
  }
  return readPagesAs(
    pages.map(() => kind),
    pages,
    options,
    hooks,
  );
}

function readPagesAs(
  kinds: DocumentKind[],
  pages: PageText[],
  { kind, date_order }: ReadOptions,
  { explain, progress }: ReadHooks,
): FoundStatements {
  const candidates = pages.filter((_, index) => isStatementKind(kinds[index] ?? 'other'));
  const settings = { date_order, account_type: accountTypeFor(kind) };
  let trials = 0;
  const read: StatementReader = (some) => {
    // A long, poor scan takes many trials, and a reader that stays silent is taken to have hung.
    if (++trials % TRIALS_BETWEEN_REPORTS === 0) progress?.(pages.length, pages.length);
    return readStatements(some, settings);
  };

  const proven = candidates.some(isScanned) ? proveFigures(candidates, read, explain) : candidates;
  const all = readStatements(proven, { ...settings, explain }).map((one) => withScanDoubts(one, proven, read));
  const evidenceOf = (one: StatementFacts): Evidence[] =>
    one.pages.map((number) => evidenceOfPage(pages[number - 1] as PageText));
  const sorted = groupBy(all, (one) => (kind ? 'statement' : admit(one, evidenceOf(one))));
  const unread = kind && all.length === 0 ? candidates.map((page) => page.number) : unreadPages(pages, kinds, all);
  return { pages, kinds, statements: sorted.get('statement') ?? [], unsure: sorted.get('unsure') ?? [], unread };
}
