import { useInfiniteQuery } from '@tanstack/react-query';
import { History, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { formatAgo, formatInstant, plural } from '../../ui/format.ts';
import { EmptyState, Loaded } from '../../ui/states.tsx';
import { Panes, rowClass } from '../panes.tsx';
import { usePlace, useWorkspace, versionIn } from '../workspace.ts';
import { VersionView } from './version-view.tsx';

export function HistoryTab(): ReactNode {
  const { id } = useWorkspace();
  const [place, go] = usePlace();
  const { file } = place;
  const history = useInfiniteQuery({
    queryKey: ['/api/workspaces/{id}/versions', id, file],
    queryFn: ({ pageParam: before, signal }) =>
      api.get('/api/workspaces/{id}/versions', { params: { id }, query: { path: file, before }, signal }),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: ({ next_before }) => next_before,
  });
  const versions = history.data?.pages.flatMap((page) => page.versions) ?? [];
  const shown = versionIn(place) ?? versions[0]?.number;

  const list = (
    <>
      {file && (
        <div className="flex items-center border-b py-1.5 pr-1.5 pl-3.5 font-medium">
          <span className="mr-auto truncate">Versions of {file}</span>
          <IconButton icon={X} label="Show every version" onClick={() => go({ tab: 'history' })} />
        </div>
      )}
      <div className="min-h-0 flex-1 overflow-y-auto p-1.5">
        <ol aria-label="Versions">
          {versions.map(({ number, message, author, created_at, change_count }) => (
            <li key={number} className={rowClass(number === shown)}>
              <button
                type="button"
                aria-current={number === shown}
                onClick={() => go({ tab: 'history', file, version: String(number) })}
                className="min-w-0 flex-1 rounded-md px-2 py-1.5 text-left -outline-offset-2"
              >
                <span className="block truncate font-medium">{message}</span>
                <span title={formatInstant(created_at)} className="block truncate text-xs text-muted-foreground">
                  v{number} · {author} · {formatAgo(created_at)} · {plural(change_count, 'change')}
                </span>
              </button>
            </li>
          ))}
        </ol>
        {history.hasNextPage && (
          <Button className="mt-2 w-full" busy={history.isFetchingNextPage} onClick={() => history.fetchNextPage()}>
            Older versions
          </Button>
        )}
      </div>
    </>
  );
  return (
    <Loaded query={history}>
      {() =>
        shown === undefined ? (
          <EmptyState icon={History} title={file ? `${file} has never been committed` : 'No versions yet'}>
            Each commit is a version that can be viewed and restored.
          </EmptyState>
        ) : (
          <Panes list={list} open={place.version !== undefined} onBack={() => go({ tab: 'history', file })}>
            <VersionView key={shown} number={shown} />
          </Panes>
        )
      }
    </Loaded>
  );
}
