import { ArrowLeft } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAction } from '../../api/queries.ts';
import type { Source, StoredDocument } from '../../api/types.ts';
import { DocumentViewer } from '../../previews/document-viewer.tsx';
import { Button, buttonClass } from '../../ui/button.tsx';
import { Field, Input, Select } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { formatPeriod } from '../../ui/format.ts';
import { Loading, Notice } from '../../ui/states.tsx';
import { useBook, useBookId } from '../book-context.ts';
import { BookLink } from '../book-link.tsx';
import { type CurrentDocument, currentDocument } from './current-document.ts';
import { DATE_ORDERS, DocumentMenu, readAgain } from './document-menu.tsx';
import { DocumentStatus } from './document-status.tsx';
import { EmailText, Papers } from './papers.tsx';
import { gapsOf, StatementReview } from './statement-review.tsx';

/** What was read from a document, beside the document itself. It opens at the first gap. */
export function Review({ document: stored }: { document: StoredDocument }): ReactNode {
  const bookId = useBookId();
  const { data, canEdit } = useBook();
  const document = currentDocument(stored, data.parsed);
  const held = data.parsed.accounts.flatMap((account) =>
    account.statements
      .filter(({ document_id }) => document_id === document.id)
      .map((statement) => ({ account, statement })),
  );
  const [chosenId, choose] = useState(() => held.find(({ statement }) => statement.reconciled === false)?.statement.id);
  const open = held.find(({ statement }) => statement.id === chosenId) ?? held[0];
  const [picked, pick] = useState<Source>();
  const gap = open && gapsOf(open.statement).find(({ place }) => place)?.place;
  const source = picked ?? { document_id: document.id, page: open?.statement.pages[0], ...gap };
  const reading = document.status === 'processing';
  const { applications, tax_returns, credit_reports, financial_reports, emails } = data.parsed;
  const papers = [...applications, ...tax_returns, ...credit_reports, ...financial_reports];
  const explained = open
    ? open.statement.gaps.length + open.statement.doubts.length > 0
    : papers.some(({ document_id, doubts }) => document_id === document.id && doubts.length > 0);
  const email = emails.find(({ document_id }) => document_id === document.id);

  return (
    <div className="flex flex-1 bg-card max-lg:flex-col lg:min-h-0">
      <div className="flex min-w-0 flex-col lg:w-1/2 lg:overflow-y-auto lg:border-r">
        <div className="flex h-10 shrink-0 items-center gap-2 border-b px-2 sm:pl-4">
          <BookLink tab="documents" className={buttonClass({ variant: 'ghost', size: 'icon' })}>
            <ArrowLeft />
            <span className="sr-only">All documents</span>
          </BookLink>
          <h2 className="mr-auto truncate font-semibold">{document.name}</h2>
          <DocumentStatus document={document} />
          {canEdit && <DocumentMenu document={document} />}
        </div>
        <div className="flex shrink-0 flex-col gap-3 px-4 pt-3 empty:hidden last:pb-3 sm:px-6">
          {!reading && document.message && !explained && (
            <Notice tone={document.status === 'stored' ? 'neutral' : 'warning'}>{document.message}</Notice>
          )}
          {!reading && canEdit && <Question document={document} />}
          {email && (
            <Notice>
              Nothing that this email says has been checked. Its attachments are listed as separate documents.
            </Notice>
          )}
          {held.length > 1 && (
            <Select
              aria-label="Statement"
              value={open?.statement.id}
              onChange={({ target }) => {
                choose(target.value);
                pick(undefined);
              }}
            >
              {held.map(({ account, statement: { id, period_start, period_end, reconciled } }) => (
                <option key={id} value={id}>
                  {account.label} · {formatPeriod(period_start, period_end)}
                  {reconciled === false && ' · does not add up'}
                </option>
              ))}
            </Select>
          )}
        </div>
        {open && <StatementReview key={open.statement.id} {...open} source={source} onShow={pick} />}
        {!reading && <Papers documentId={document.id} onShow={pick} />}
      </div>
      <div className="flex min-w-0 flex-col max-lg:h-[75dvh] max-lg:border-t lg:flex-1">
        {reading ? (
          <Loading label="Reading…" />
        ) : email ? (
          <EmailText email={email} />
        ) : (
          <DocumentViewer bookId={bookId} source={source} />
        )}
      </div>
    </div>
  );
}

const KIND_ANSWERS = { bank_statement: 'A bank statement', card_statement: 'A card statement', other: 'Another paper' };

/** Asks for what the reader could not know. */
function Question({ document: { id, needs, status } }: { document: CurrentDocument }): ReactNode {
  const bookId = useBookId();
  // It is asked only while nobody has chosen.
  const answer = useAction(([choice, value]: [string, string]) =>
    readAgain(bookId, id, { [choice]: value }, { [choice]: null }),
  );
  if (needs === 'password') {
    return (
      <Form
        submitLabel="Unlock and read"
        onSubmit={(values) => readAgain(bookId, id, { password: values.raw('password') }, { status })}
      >
        <Field label="The file’s password" hint="It is stored encrypted, so that the pages can be shown.">
          <Input name="password" type="password" required autoComplete="off" />
        </Field>
      </Form>
    );
  }
  if (!needs) return null;
  return (
    <div className="flex flex-wrap gap-2">
      {Object.entries(needs === 'kind' ? KIND_ANSWERS : DATE_ORDERS).map(([value, label]) => (
        <Button key={value} disabled={answer.isPending} onClick={() => answer.mutate([needs, value])}>
          {label}
        </Button>
      ))}
    </div>
  );
}
