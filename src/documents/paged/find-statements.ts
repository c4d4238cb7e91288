import { groupBy } from '../../common/collections.ts';
import type { DocumentKind, ReadHooks, ReadOptions } from '../facts/facts.ts';
import { isStatementKind } from '../facts/outcome.ts';
import type { StatementFacts } from '../facts/statement-facts.ts';
import { admit } from '../kinds/admit.ts';
import { accountTypeFor } from '../kinds/chosen-kind.ts';
import { documentKindOf, evidenceOfRun, kindsOfPages, strangersAmong } from '../kinds/find-kinds.ts';
import { isScanned } from '../sources/ocr/scanned-page.ts';
import type { PageText } from '../sources/page-text.ts';
import { readStatements } from '../statements/read-statements.ts';
import { proveFigures } from '../statements/scans/prove-figures.ts';
import { withScanDoubts } from '../statements/scans/scan-doubts.ts';
import type { StatementReader } from '../statements/scans/swaps.ts';
import { choose, faultsOf, scoreOf } from '../statements/scorer.ts';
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

interface SortedStatements extends Pick<FoundStatements, 'statements' | 'unsure'> {
  all: StatementFacts[];
  /** Why they were read so. */
  lines: string[];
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
        hooks.explain?.(`Page ${index + 1} is not a statement, but ${paper.replaceAll('_', ' ')}.`);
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
  const readRuns = (runs: PageText[][]): SortedStatements => {
    const lines: string[] = [];
    const all = runs
      .flatMap((run) => readStatements(run, { ...settings, explain: explain && ((line) => lines.push(line)) }))
      .map((one) => withScanDoubts(one, proven, read))
      .sort((a, b) => (a.pages[0] ?? 0) - (b.pages[0] ?? 0));
    const sorted = groupBy(all, (one) => (kind ? 'statement' : admit(one, evidenceOfRun(pages, kinds, one.pages))));
    return { all, statements: sorted.get('statement') ?? [], unsure: sorted.get('unsure') ?? [], lines };
  };
  // An unknown paper beside a statement may pass for more of it. Then the statement adds up only without it.
  function* groupings(): Generator<SortedStatements> {
    yield readRuns([proven]);
    const strangers = strangersAmong(proven);
    if (strangers.length === 0) return;
    const apart = readRuns([proven.filter((page) => !strangers.includes(page)), strangers]);
    if (faultsOf(apart.statements) === 0) yield apart;
  }
  const { all, statements, unsure, lines } = choose(groupings(), (found) => scoreOf(found.statements));
  for (const line of lines) explain?.(line);
  const unread = kind && all.length === 0 ? candidates.map((page) => page.number) : unreadPages(pages, kinds, all);
  return { pages, kinds, statements, unsure, unread };
}
