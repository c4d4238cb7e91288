import type { PageText } from '../page-text.ts';
import type { StatementFacts } from '../statement-facts.ts';
import { explainStatement } from './explain.ts';
import { FIRST_LOOK } from './layout/looks.ts';
import { readMailings } from './read-mailings.ts';
import type { StatementOptions } from './read-statement.ts';
import { afterSecondLooks } from './second-looks.ts';

export { DATE_ORDER_DOUBT } from './audit/doubts.ts';
export type { StatementOptions };

/** Every account and period that the pages print. Give it blank pages too: it counts them to find missing ones. */
export function readStatements(pages: PageText[], options: StatementOptions = {}): StatementFacts[] {
  const mailings = readMailings(pages, [0, (pages.at(-1)?.number ?? 0) + 1], FIRST_LOOK, options);
  const statements = mailings.flatMap((mailing) => afterSecondLooks(mailing, options));
  if (options.explain) {
    for (const line of statements.flatMap(({ findings }) => explainStatement(findings))) options.explain(line);
  }
  return statements.map(({ facts }) => facts);
}
