import type { DocumentKind } from '../facts.ts';
import type { PageText } from '../sources/page-text.ts';
import type { Pdf } from '../sources/pdf/open-pdf.ts';
import { readApplication } from './applications/applications.ts';
import { readCreditReports } from './credit/credit-reports.ts';
import type { FormFacts } from './fields/form-facts.ts';
import { type FormPage, formPageOf } from './fields/form-page.ts';
import { readTaxReturns } from './tax/tax-returns.ts';

/** Reads the pages that `kinds` calls tax returns, credit reports and applications. `pdf` gives their form fields. */
export function readForms(pages: PageText[], kinds: DocumentKind[], pdf: Pdf | null): FormFacts {
  function runsOf(kind: DocumentKind): FormPage[][] {
    const runs: FormPage[][] = [];
    for (const [index, page] of pages.entries()) {
      if (kinds[index] !== kind) continue;
      // A page of small print in the middle of a form is not recognised as part of it.
      if (kinds[index - 1] !== kind && kinds[index - 2] !== kind) runs.push([]);
      runs.at(-1)?.push(formPageOf(page, pdf));
    }
    return runs;
  }

  return {
    tax_returns: readTaxReturns(runsOf('tax_return').flat()),
    credit_reports: runsOf('credit_report').flatMap(readCreditReports),
    applications: runsOf('application').map(readApplication),
  };
}
