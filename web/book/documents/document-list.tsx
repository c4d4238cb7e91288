import type { ReactNode } from 'react';
import type { Parsed } from '../../api/types.ts';
import { Badge } from '../../ui/badge.tsx';
import { buttonClass } from '../../ui/button.tsx';
import { formatBytes, formatPeriod, labelOf, plural } from '../../ui/format.ts';
import { useBook } from '../book-context.ts';
import { BookLink } from '../book-link.tsx';
import { useStoredBook } from '../stored-book.ts';
import { type CurrentDocument, currentDocument, needsAttention } from './current-document.ts';
import { DocumentMenu } from './document-menu.tsx';
import { DocumentStatus } from './document-status.tsx';

function contentsOf(
  { id, kind, size, status }: CurrentDocument,
  { accounts, documents, transactions }: Parsed,
): string {
  if (status === 'processing' || status === 'failed') return formatBytes(size);
  const pages = documents.find((document) => document.id === id)?.page_count;
  const held = accounts.flatMap(({ label, statements }) =>
    statements
      .filter(({ document_id }) => document_id === id)
      .map(({ period_start, period_end }) => `${label} · ${formatPeriod(period_start, period_end)}`),
  );
  const readBy = new Set(transactions.filter(({ source }) => source.document_id === id).map((row) => row.read_by));
  return [
    labelOf(kind),
    held.length > 1 ? plural(held.length, 'statement') : held[0],
    pages ? plural(pages, 'page') : formatBytes(size),
    (readBy.has('ocr') || readBy.has('ocr_corrected')) && 'Read by OCR',
    readBy.has('model') && 'Read by a model',
  ]
    .filter(Boolean)
    .join(' · ');
}

export function DocumentList(): ReactNode {
  const { data, canEdit } = useBook();
  const documents = useStoredBook().documents.map((stored) => currentDocument(stored, data.parsed));
  return (
    <ul className="divide-y">
      {documents.map((document) => {
        const { id, name, status, message } = document;
        const risk = data.parsed.tampering.find(({ document_id }) => document_id === id)?.risk;
        return (
          <li key={id} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 py-2.5">
            <div className="min-w-0 flex-1 basis-64 wrap-anywhere">
              <BookLink tab="documents" document={id} className="font-medium hover:underline">
                {name}
              </BookLink>
              <p className="text-xs text-muted-foreground">{contentsOf(document, data.parsed)}</p>
              {status !== 'processing' && message && <p className="mt-0.5">{message}</p>}
            </div>
            {(risk === 'high' || risk === 'medium') && (
              <BookLink tab="verification" className="flex">
                <Badge tone={risk === 'high' ? 'danger' : 'warning'}>{labelOf(risk)} tampering risk</Badge>
              </BookLink>
            )}
            <DocumentStatus document={document} />
            {needsAttention(document) && (
              <BookLink tab="documents" document={id} className={buttonClass({ size: 'sm' })}>
                Review
              </BookLink>
            )}
            {canEdit && <DocumentMenu document={document} />}
          </li>
        );
      })}
    </ul>
  );
}
