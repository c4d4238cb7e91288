import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { apiQuery } from '../../api/queries.ts';
import { plural } from '../../ui/format.ts';
import { EmptyState, Loaded } from '../../ui/states.tsx';
import { rowClass } from '../panes.tsx';
import { usePlace, useWorkspace } from '../workspace.ts';

const WHILE_READING_MS = 1500;

export function SearchResults({ query }: { query: string }): ReactNode {
  const { id } = useWorkspace();
  const [place, go] = usePlace();
  const found = useQuery({
    ...apiQuery('/api/workspaces/{id}/search', { params: { id }, query: { q: query } }),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.unread ? WHILE_READING_MS : false),
  });
  return (
    <Loaded query={found}>
      {({ results, total, unread }) => (
        <div className="min-h-0 flex-1 overflow-y-auto p-1.5">
          <p role="status" className="px-2 py-1 text-xs text-muted-foreground">
            {total > results.length && `The first ${results.length} of `}
            {total > 0 && `${plural(total, 'file')}. `}
            {unread > 0 && `Still reading ${plural(unread, 'file')}.`}
          </p>
          {total === 0 && <EmptyState icon={SearchX} title="Nothing matches" />}
          <ul aria-label="Search results">
            {results.map(({ path, excerpt }) => (
              <li key={path} className={rowClass(path === place.path)}>
                <button
                  type="button"
                  onClick={() => go({ q: query, path, page: excerpt?.page?.toString() })}
                  className="min-w-0 flex-1 rounded-md px-2 py-1.5 text-left wrap-anywhere -outline-offset-2"
                >
                  <span className="block font-medium">
                    <Marked text={path} query={query} />
                  </span>
                  {excerpt && (
                    <span className="block text-xs text-muted-foreground">
                      {excerpt.page && `Page ${excerpt.page}: `}
                      <Marked text={excerpt.text} query={query} />
                    </span>
                  )}
                </button>
              </li>
            ))}
          </ul>
        </div>
      )}
    </Loaded>
  );
}

function Marked({ text, query }: { text: string; query: string }): ReactNode {
  const words = query
    .split(/[\s"]+/)
    .filter(Boolean)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  if (words.length === 0) return text;
  return text.split(new RegExp(`(${words.join('|')})`, 'i')).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      // biome-ignore lint/suspicious/noArrayIndexKey: the pieces of one string have nothing but their order
      <mark key={index} className="rounded-xs bg-warning-soft font-semibold text-foreground">
        {part}
      </mark>
    ),
  );
}
