import type { DocumentFacts } from '../../facts/facts.ts';
import { hasGaps } from '../../facts/outcome.ts';
import type { StatementFacts } from '../../facts/statement-facts.ts';

/** Pages that a model must see together, since one statement's proof runs across them. */
export interface FailingPages {
  pages: number[];
  statements: StatementFacts[];
  /** Statements that share these pages and add up. They stay as they are. */
  sound: StatementFacts[];
}

export function failingPages(facts: DocumentFacts): FailingPages[] {
  const failed = facts.statements.filter(hasGaps);
  const isUnread = (page: number): boolean => facts.pages[page - 1]?.unread === true;
  const failedOn = (page: number): StatementFacts[] => failed.filter((statement) => statement.pages.includes(page));

  const runs: number[][] = [];
  for (let page = 1; page <= facts.pages.length; page++) {
    if (!isUnread(page) && failedOn(page).length === 0) continue;
    const run = runs.at(-1) ?? [];
    const sharesStatement = failedOn(page).some((statement) => run.some((other) => statement.pages.includes(other)));
    // An unread page may be the missing part of the statement on either side of it.
    const adjoins = run.at(-1) === page - 1 && (isUnread(page) || isUnread(page - 1));
    if (sharesStatement || adjoins) run.push(page);
    else runs.push([page]);
  }

  return runs
    .map((pages) => {
      const on = facts.statements.filter((statement) => statement.pages.some((page) => pages.includes(page)));
      return { pages, statements: on.filter(hasGaps), sound: on.filter((statement) => !hasGaps(statement)) };
    })
    .filter(({ pages, statements }) => pages.some(isUnread) || !statements.some(lacksPage));
}

/** No reading can supply a page that is not in the file. */
function lacksPage(statement: StatementFacts): boolean {
  return statement.gaps.some((gap) => gap.check === 'missing_page');
}
