import { useInfiniteQuery } from '@tanstack/react-query';
import { Link, useSearch } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { type ApiReply, api } from '../api/client.ts';
import { useApi } from '../api/queries.ts';
import { Button } from '../ui/button.tsx';
import { Options, SearchInput, Select } from '../ui/fields.tsx';
import { formatInstant, inWords, labelOf } from '../ui/format.ts';
import { Card, Table } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { useWriteActions } from './write-actions.ts';

/** `books.get_data` becomes "Books: get data". */
const describe = (action: string): string => labelOf(action.replace('.', ': '));

export default function AuditLog(): ReactNode {
  const [query, setQuery] = useState({ actor_id: '', action: '', target: useSearch({ strict: false }).target ?? '' });
  const members = useApi('/api/members').data?.members ?? [];
  const people = new Map(
    [...(useApi('/api/audit/people').data?.people ?? []), ...members].map(({ id, name }) => [id, name]),
  );
  const writes = useWriteActions();
  const log = useInfiniteQuery({
    queryKey: ['/api/audit', 'pages', query],
    queryFn: ({ pageParam, signal }) => api.get('/api/audit', { query: { ...query, cursor: pageParam }, signal }),
    initialPageParam: '',
    getNextPageParam: ({ next_cursor }) => next_cursor,
  });
  const entries = log.data?.pages.flatMap((page) => page.entries) ?? [];
  const actions = [...new Set([...writes, ...entries.map(({ action }) => action), query.action])]
    .filter(Boolean)
    .sort();
  return (
    <Card title="Who saw, changed, exported or ran what" flush>
      <div className="flex flex-wrap gap-2 border-b px-4 py-2.5">
        <Select
          aria-label="Person"
          value={query.actor_id}
          onChange={({ target }) => setQuery({ ...query, actor_id: target.value })}
        >
          <option value="">Anyone</option>
          <Options values={[...people.keys()]} labels={Object.fromEntries(people)} />
        </Select>
        <Select
          aria-label="Action"
          value={query.action}
          onChange={({ target }) => setQuery({ ...query, action: target.value })}
        >
          <option value="">Any action</option>
          <Options values={actions} labels={Object.fromEntries(actions.map((action) => [action, describe(action)]))} />
        </Select>
        <SearchInput
          label="Id of a Book or chat"
          className="min-w-44 flex-1"
          value={query.target}
          onSearch={(target) => setQuery({ ...query, target: target.trim() })}
        />
      </div>
      <Loaded query={log}>
        {() =>
          entries.length === 0 ? (
            <p className="p-4 text-muted-foreground">No entry matches.</p>
          ) : (
            <Table label="Audit log">
              <thead>
                <tr>
                  <th>When</th>
                  <th>Who</th>
                  <th>Action</th>
                  <th>What</th>
                </tr>
              </thead>
              <tbody className="align-top">
                {entries.map(({ id, created_at, actor_name, action, target, target_name, detail, changes }) => (
                  <tr key={id}>
                    <td className="whitespace-nowrap text-muted-foreground">{formatInstant(created_at)}</td>
                    <td>{actor_name}</td>
                    <td>{describe(action)}</td>
                    <td className="min-w-56 wrap-anywhere">
                      {target?.startsWith('book_') ? (
                        <Link to="/books/$id" params={{ id: target }} className="link">
                          {target_name ?? target}
                        </Link>
                      ) : (
                        (target_name ?? target)
                      )}
                      <Changes changes={changes} />
                      {Object.entries(detail).map(([key, value]) => (
                        <div key={key} className="line-clamp-3 font-mono text-xs/5 text-muted-foreground" title={value}>
                          {key}: {value}
                        </div>
                      ))}
                    </td>
                  </tr>
                ))}
              </tbody>
            </Table>
          )
        }
      </Loaded>
      {log.hasNextPage && (
        <Button
          variant="ghost"
          className="w-full rounded-none border-t -outline-offset-2"
          busy={log.isFetchingNextPage}
          onClick={() => log.fetchNextPage()}
        >
          Show older
        </Button>
      )}
    </Card>
  );
}

type Change = ApiReply<'GET', '/api/audit'>['entries'][number]['changes'][number];

function Changes({ changes }: { changes: Change[] }): ReactNode {
  return changes.map(({ field, before, after }) => {
    const [old, now] = [inWords(before), inWords(after)];
    return (
      <div key={field} className="text-xs/5">
        <span className="text-muted-foreground">{labelOf(field.replaceAll('.', ', '))}: </span>
        {old && <del className="text-muted-foreground">{old}</del>}
        {old && now && ' → '}
        {now && <ins className="no-underline">{now}</ins>}
      </div>
    );
  });
}
