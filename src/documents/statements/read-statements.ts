import type { ReadOptions } from '../facts.ts';
import type { PageText } from '../page-text.ts';
import type { StatementFacts } from '../statement-facts.ts';

export interface StatementOptions {
  date_order?: ReadOptions['date_order'];
  /** Is told, line by line, why the pages were read as they were. */
  explain?: (line: string) => void;
}

/** Every account and period that the pages print. */
export function readStatements(_pages: PageText[], _options: StatementOptions = {}): StatementFacts[] {
  return [];
}
