import type { ReportKind } from '../../documents/facts/financial-facts.ts';
import type { Source } from '../../documents/facts/source.ts';
import type { BookForms } from '../schema/papers.ts';

/** A creditor or customer that one of the borrower's papers names. */
export interface NamedParty {
  name: string;
  source: Source;
}

type Reports = Pick<BookForms, 'financial_reports'>;

export function scheduledCreditors(forms: Reports): NamedParty[] {
  return partiesOn(forms, 'debt_schedule');
}

export function agingCustomers(forms: Reports): NamedParty[] {
  return partiesOn(forms, 'receivables_aging');
}

function partiesOn({ financial_reports }: Reports, kind: ReportKind): NamedParty[] {
  return financial_reports
    .filter((report) => report.kind === kind)
    .flatMap(({ document_id, lines }) =>
      lines
        .filter(({ role }) => role === 'item')
        .map(({ label, source }) => ({ name: label, source: { document_id, ...source } })),
    );
}
