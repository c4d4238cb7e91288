import type { StatementFacts } from '../facts/statement-facts.ts';
import type { PageText } from '../sources/page-text.ts';
import { NONE_RELAXED } from '../tables/assumptions.ts';
import { layoutOf } from '../tables/layout.ts';
import { explainStatement } from './explain.ts';
import { bestLayout } from './other-layouts.ts';
import { readCombined } from './read-combined.ts';
import type { StatementOptions } from './read-statement.ts';

export { DATE_ORDER_DOUBT } from './audit/doubts.ts';
export type { StatementOptions };

/** Every account and period that the pages print. Give it blank pages too: it counts them to find missing ones. */
export function readStatements(pages: PageText[], options: StatementOptions = {}): StatementFacts[] {
  const groups = readCombined(layoutOf(pages, NONE_RELAXED), [0, (pages.at(-1)?.number ?? 0) + 1], options);
  const statements = groups.flatMap((combined) => bestLayout(combined, options));
  if (options.explain) {
    for (const line of statements.flatMap(({ findings }) => explainStatement(findings))) options.explain(line);
  }
  return statements.map(({ facts }) => facts);
}
