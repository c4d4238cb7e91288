import type { DocumentFacts, DocumentKind } from '../facts/facts.ts';
import type { PageText } from '../sources/page-text.ts';
import type { Pdf } from '../sources/pdf/open-pdf.ts';
import { readApplication } from './applications/applications.ts';
import { readCreditReports } from './credit/credit-reports.ts';
import { type FormPage, formPageOf } from './fields/form-page.ts';
import { reportsOnPages } from './financial/read-financials.ts';
import { readTaxReturns } from './tax/tax-returns.ts';

type FormFacts = Pick<DocumentFacts, 'tax_returns' | 'credit_reports' | 'applications' | 'financial_reports'>;

/** Reads the pages that `kinds` calls forms and reports. `pdf` gives their form fields. */
export function readForms(pages: PageText[], kinds: DocumentKind[], pdf: Pdf | null): FormFacts {
  function runsOf(kind: DocumentKind): FormPage[][] {
    const runs: FormPage[][] = [];
    for (const [index, page] of pages.entries()) {
      if (kinds[index] !== kind) continue;
      // A page of small print in the middle of a form is not recognised as part of it.
      if (kinds[index - 1] !== kind && kinds[index - 2] !== kind) runs.push([]);
      runs.at(-1)?.push(formPageOf(page, pdf, kind === 'application'));
    }
    return runs;
  }

  return {
    tax_returns: readTaxReturns(runsOf('tax_return').flat()),
    credit_reports: runsOf('credit_report').flatMap(readCreditReports),
    financial_reports: reportsOnPages(pages, kinds, pdf),
    applications: runsOf('application').map(readApplication),
  };
}
