import { useQuery } from '@tanstack/react-query';
import { Link2Off } from 'lucide-react';
import type { ReactNode } from 'react';
import { ApiError } from '../api/client.ts';
import { apiQuery } from '../api/queries.ts';
import { ReadOnlyBook } from '../book/read-only-book.tsx';
import { FilePreview } from '../previews/file-preview.tsx';
import { formatPeriod } from '../ui/format.ts';
import { EmptyState, Loaded, Notice } from '../ui/states.tsx';

const POLL_MS = { processing: 3000, empty: 60_000, ready: 60_000 };

export function EmbedPage({ token }: { token: string }): ReactNode {
  const book = useQuery({
    ...apiQuery('/api/embed/{token}', { params: { token } }),
    refetchInterval: ({ state }) => (hasEnded(state.error) ? false : POLL_MS[state.data?.status ?? 'ready']),
  });
  return (
    <main className="flex h-dvh flex-col">
      {hasEnded(book.error) ? (
        <EmptyState icon={Link2Off} title="This Book is no longer shared">
          {book.error?.message}
        </EmptyState>
      ) : (
        <Loaded query={book}>
          {({ name, status, revision, data }) => (
            <>
              <div className="flex shrink-0 items-baseline gap-3 bg-card px-4 pt-3 sm:px-6">
                <h1 className="truncate text-lg font-semibold tracking-tight">{name}</h1>
                {data.analytics.basis.period_start && (
                  <span className="shrink-0 text-muted-foreground max-sm:hidden">
                    {formatPeriod(data.analytics.basis.period_start, data.analytics.basis.period_end)}
                  </span>
                )}
              </div>
              {book.error && (
                <Notice tone="danger" title="These figures may be out of date.">
                  {book.error.message}
                </Notice>
              )}
              {status === 'processing' && (
                <Notice tone="warning">Some documents are still being read, so these figures will change.</Notice>
              )}
              <ReadOnlyBook data={data} spreadsheet={<Spreadsheet token={token} revision={revision} />} />
            </>
          )}
        </Loaded>
      )}
    </main>
  );
}

function hasEnded(error: Error | null): boolean {
  return error instanceof ApiError && error.status === 404;
}

function Spreadsheet({ token, revision }: { token: string; revision: number }): ReactNode {
  const { queryKey, queryFn } = apiQuery('/api/embed/{token}/spreadsheet', { params: { token } });
  const workbook = useQuery({ queryKey: [...queryKey, revision], queryFn, gcTime: 0 });
  return <Loaded query={workbook}>{({ url }) => <FilePreview url={url} fill />}</Loaded>;
}
