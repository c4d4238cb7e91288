import { useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Card } from '../../ui/layout.tsx';
import { Notice } from '../../ui/states.tsx';
import { useBook } from '../book-context.ts';
import { useStoredBook } from '../stored-book.ts';
import { AccountCard } from './account-card.tsx';
import { DocumentList } from './document-list.tsx';
import { NoDocuments } from './no-documents.tsx';
import { Review } from './review.tsx';

const HARMLESS = ['duplicate_statement', 'overlapping_statements'];

export default function DocumentsTab(): ReactNode {
  const { documents } = useStoredBook();
  const { accounts, warnings } = useBook().data.parsed;
  const search = useSearch({ strict: false });
  const open = documents.find(({ id }) => id === search.document);
  if (open) return <Review key={open.id} document={open} />;
  if (documents.length === 0) return <NoDocuments />;
  return (
    <div className="mx-auto flex w-full max-w-360 flex-col gap-4 p-4 sm:p-6">
      {warnings.length > 0 && (
        <Notice tone={warnings.every(({ code }) => HARMLESS.includes(code)) ? 'neutral' : 'warning'}>
          <ul className="flex flex-col gap-1">
            {warnings.map(({ message }) => (
              <li key={message}>{message}</li>
            ))}
          </ul>
        </Notice>
      )}
      <Card title="Documents" flush>
        <DocumentList />
      </Card>
      {accounts.map((account) => (
        <AccountCard key={account.id} account={account} />
      ))}
    </div>
  );
}
