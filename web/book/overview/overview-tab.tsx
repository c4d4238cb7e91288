import { type ReactNode, type RefCallback, useCallback } from 'react';
import { Card } from '../../ui/layout.tsx';
import { useBook } from '../book-context.ts';
import { DocumentList } from '../documents/document-list.tsx';
import { NoDocuments } from '../documents/no-documents.tsx';
import { useStoredBook } from '../stored-book.ts';
import { Overview } from './overview.tsx';

export default function OverviewTab(): ReactNode {
  const { id, status, documents } = useStoredBook();
  const keepPlace = useKeptPlace(id);
  const { accounts } = useBook().data.parsed;
  if (status === 'empty') return <NoDocuments />;
  if (accounts.length > 0 && status === 'ready')
    return (
      <div ref={keepPlace}>
        <Overview />
      </div>
    );
  const left = documents.filter((document) => document.status === 'processing').length;
  const heading =
    status === 'processing'
      ? {
          title: `Reading documents: ${documents.length - left} of ${documents.length} done`,
          description: 'The figures appear once every file has been read.',
        }
      : {
          title: 'No bank statement has been read',
          description:
            'The figures come from bank statements or exports. Add some, or open a document to see what it needs.',
        };
  return (
    <div className="mx-auto w-full max-w-5xl p-4 sm:p-6">
      <Card {...heading} flush>
        <DocumentList />
      </Card>
    </div>
  );
}

const places = new Map<string, number>();

/** So that a look at a figure's rows comes back to that figure. */
function useKeptPlace(bookId: string): RefCallback<HTMLElement> {
  return useCallback(
    (content) => {
      const scroller = content?.parentElement;
      if (!scroller) return;
      if (!location.hash) scroller.scrollTop = places.get(bookId) ?? 0;
      const keep = (): void => void places.set(bookId, scroller.scrollTop);
      scroller.addEventListener('scroll', keep);
      return () => scroller.removeEventListener('scroll', keep);
    },
    [bookId],
  );
}
