import type { DocumentKind } from '../facts.ts';
import type { PageText } from '../page-text.ts';
import type { FormFacts } from './form-facts.ts';

export function readForms(_pages: PageText[], _kinds: DocumentKind[], _pdf: object | null): FormFacts {
  return { tax_returns: [], credit_reports: [], applications: [] };
}
