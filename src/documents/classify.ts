import type { DocumentKind } from './facts.ts';
import type { PageText } from './page-text.ts';

/** The kind of each page. `bank_statement` means that the statement reader should try it. */
export function classifyPages(pages: PageText[]): DocumentKind[] {
  return pages.map(() => 'bank_statement');
}
