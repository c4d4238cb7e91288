import { type ReactNode, useMemo } from 'react';
import type { Parsed, Source } from '../../api/types.ts';
import { formatInstant } from '../../ui/format.ts';
import { Facts } from '../../ui/layout.tsx';
import { BookContext, useBook } from '../book-context.ts';
import { ReportCard } from '../financials/report-card.tsx';
import { FormCard } from '../verification/form-card.tsx';

/** The forms and reports in one document. Their values show on the page that is open beside them. */
export function Papers({ documentId, onShow }: { documentId: string; onShow(source: Source): void }): ReactNode {
  const book = useBook();
  const scope = useMemo(() => ({ ...book, showSource: onShow }), [book, onShow]);
  const { applications, tax_returns, credit_reports, financial_reports } = book.data.parsed;
  const isHere = ({ document_id }: { document_id: string }): boolean => document_id === documentId;
  return (
    <BookContext value={scope}>
      <div className="flex shrink-0 flex-col gap-4 p-4 empty:hidden sm:px-6">
        {[...applications, ...tax_returns, ...credit_reports].filter(isHere).map((form) => (
          <FormCard key={form.id} form={form} besidePage />
        ))}
        {financial_reports.filter(isHere).map((report) => (
          <ReportCard key={report.id} report={report} besidePage />
        ))}
      </div>
    </BookContext>
  );
}

/** As plain text: nothing in it is loaded or linked. */
export function EmailText({ email }: { email: Parsed['emails'][number] }): ReactNode {
  const { from, subject, sent_at, attachments, text } = email;
  return (
    <div className="flex flex-col gap-3 overflow-y-auto p-4 sm:px-6">
      <Facts
        facts={[
          ['From', from],
          ['Subject', subject],
          ['Sent', formatInstant(sent_at)],
          ['Attachments', attachments.join(', ') || 'None'],
        ]}
      />
      <p className="border-t pt-3 whitespace-pre-wrap wrap-anywhere">{text}</p>
    </div>
  );
}
