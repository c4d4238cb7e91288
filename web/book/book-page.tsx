import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Outlet, useLocation, useNavigate, useParams } from '@tanstack/react-router';
import { type ReactNode, useMemo, useState } from 'react';
import { ApiError } from '../api/client.ts';
import { apiQuery } from '../api/queries.ts';
import { useHasRole } from '../api/session.ts';
import type { Book, BookData, Source } from '../api/types.ts';
import { SourceDialog } from '../previews/document-viewer.tsx';
import { NotFound } from '../shell/shell.tsx';
import { WindowDrop } from '../ui/files.tsx';
import { usePageTitle } from '../ui/layout.tsx';
import { Loaded, Notice } from '../ui/states.tsx';
import { BookContext, type BookScope } from './book-context.ts';
import { BookHeader } from './book-header.tsx';
import { StoredBookContext, useAddDocuments } from './stored-book.ts';

const WHILE_READING_MS = 700;
const FOR_OTHERS_CHANGES_MS = 15_000;

export default function BookPage(): ReactNode {
  const { id } = useParams({ from: '/app/books/$id' });
  const book = useQuery({
    ...apiQuery('/api/books/{id}', { params: { id } }),
    refetchInterval: ({ state }) => (state.data?.status === 'processing' ? WHILE_READING_MS : FOR_OTHERS_CHANGES_MS),
    gcTime: 0,
  });
  if (book.error instanceof ApiError && book.error.status === 404) return <NotFound />;
  return <Loaded query={book}>{(loaded) => <OpenBook key={id} book={loaded} fault={book.error} />}</Loaded>;
}

function OpenBook({ book, fault }: { book: Book; fault: Error | null }): ReactNode {
  usePageTitle(book.name);
  const { queryKey, queryFn } = apiQuery('/api/books/{id}/data', { params: { id: book.id } });
  const data = useQuery({
    queryKey: [...queryKey, book.revision],
    queryFn,
    placeholderData: keepPreviousData,
    // A Book can hold 100,000 rows: keep one copy, and do not compare it with the last.
    structuralSharing: false,
    gcTime: 0,
    staleTime: 60_000,
  });
  const stale = fault ?? data.error;
  return (
    <StoredBookContext value={book}>
      <Loaded query={data}>
        {(loaded) => (
          <BookFrame book={book} data={loaded} updating={data.isFetching}>
            {stale && (
              <Notice tone="danger" title="These figures may be out of date." className="rounded-none">
                {stale.message}
              </Notice>
            )}
          </BookFrame>
        )}
      </Loaded>
    </StoredBookContext>
  );
}

interface BookFrameProps {
  book: Book;
  data: BookData;
  updating: boolean;
  children: ReactNode;
}

function BookFrame({ book, data, updating, children }: BookFrameProps): ReactNode {
  const { id } = book;
  const navigate = useNavigate();
  const { pathname } = useLocation();
  const canEdit = useHasRole('underwriter');
  const add = useAddDocuments(id);
  const [source, showSource] = useState<Source | null>(null);
  const scope = useMemo<BookScope>(
    () => ({
      id,
      data,
      canEdit,
      currency: data.analytics.basis.currency,
      showSource,
      showRows: (search) => navigate({ to: '/books/$id/transactions', params: { id }, search }),
    }),
    [id, data, canEdit, navigate],
  );

  return (
    <BookContext value={scope}>
      <BookHeader updating={updating} />
      {children}
      <div key={pathname} className="relative flex min-h-0 flex-1 flex-col overflow-y-auto">
        <Outlet />
      </div>
      {canEdit && !pathname.endsWith('/chat') && <WindowDrop label="Drop to add to this Book" onFiles={add.mutate} />}
      {source && <SourceDialog bookId={id} source={source} onClose={() => showSource(null)} />}
    </BookContext>
  );
}
