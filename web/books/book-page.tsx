import { Outlet, useLocation, useNavigate, useParams } from '@tanstack/react-router';
import { type ReactNode, useMemo, useState } from 'react';
import { ApiError } from '../api/client.ts';
import { useHasRole } from '../api/session.ts';
import type { BookData, Source } from '../api/types.ts';
import { BookContext, type BookScope } from '../book/book-context.ts';
import { type Change, useChangesUnderWay } from '../book/corrections/under-way.ts';
import { MovedNotice } from '../book/decision/moved-since.tsx';
import { useOpenBook } from '../book/open-book.ts';
import { StoredBookContext, useAddDocuments, useStoredBook } from '../book/stored-book.ts';
import { SourceDialog } from '../previews/document-viewer.tsx';
import { WindowDrop } from '../ui/files.tsx';
import { usePageTitle } from '../ui/layout.tsx';
import { NotFound } from '../ui/not-found.tsx';
import { Loaded, Notice } from '../ui/states.tsx';
import { BookHeader } from './book-header.tsx';

const SHOWS_FIGURES_WHILE_READING = /\/(transactions|financials|verification|decision|spreadsheet|chat)$/;

export default function BookPage(): ReactNode {
  const { id } = useParams({ from: '/app/books/$id' });
  const query = useOpenBook(id);
  // Read here, beside the data, so that a change never ends before its figures are drawn.
  const underWay = useChangesUnderWay(id);
  if (query.error instanceof ApiError && query.error.status === 404) return <NotFound />;
  return (
    <Loaded query={query}>
      {({ book, data }) => (
        <StoredBookContext key={id} value={book}>
          <BookFrame data={data} underWay={underWay} fault={query.error} />
        </StoredBookContext>
      )}
    </Loaded>
  );
}

interface BookFrameProps {
  data: BookData;
  underWay: Change[];
  fault: Error | null;
}

function BookFrame({ data, underWay, fault }: BookFrameProps): ReactNode {
  const { id, name, status } = useStoredBook();
  usePageTitle(name);
  const updating = underWay.length > 0;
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
      underWay,
      currency: data.analytics.basis.currency,
      showSource,
      showRows: (search) => navigate({ to: '/books/$id/transactions', params: { id }, search }),
    }),
    [id, data, canEdit, underWay, navigate],
  );

  return (
    <BookContext value={scope}>
      <BookHeader updating={updating} />
      {fault && (
        <Notice tone="danger" title="These figures may be out of date." className="rounded-none sm:px-6">
          {fault.message}
        </Notice>
      )}
      {status === 'processing' && SHOWS_FIGURES_WHILE_READING.test(pathname) && (
        <Notice tone="warning" className="rounded-none sm:px-6">
          Documents are still being read, so what is shown here will change.
        </Notice>
      )}
      {!pathname.endsWith('/decision') && <MovedNotice />}
      <div key={pathname} data-updating={updating} className="relative flex min-h-0 flex-1 flex-col overflow-y-auto">
        <Outlet />
      </div>
      {canEdit && !pathname.endsWith('/chat') && <WindowDrop label="Drop to add to this Book" onFiles={add.mutate} />}
      {source && <SourceDialog bookId={id} source={source} onClose={() => showSource(null)} />}
    </BookContext>
  );
}
