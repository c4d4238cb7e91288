import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { type ApiReply, api } from '../api/client.ts';
import { apiQuery, queryClient, useAction } from '../api/queries.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { confirmFirst } from '../ui/confirm.tsx';
import { plural } from '../ui/format.ts';
import { Card, Table } from '../ui/layout.tsx';
import { Loaded, Notice } from '../ui/states.tsx';

const PATH = '/api/rereading';
const POLL_MS = 1500;
const STATUSES = { reading: 'Reading…', failed: 'Could not be read again', ready: 'No change' };

type Rereading = ApiReply<'GET', typeof PATH>;
type Book = Rereading['books'][number];

const isReading = ({ status }: Book): boolean => status === 'reading';
const differs = (book: Book): boolean => book.changes.length + book.lost_corrections.length > 0;

function apply(books: Book[]): void {
  confirmFirst({
    title: `Use the new readings in ${plural(books.length, 'Book')}?`,
    description: 'The earlier readings are replaced. Corrections and recorded decisions stay.',
    submitLabel: 'Use them',
    async onSubmit() {
      const { applied } = await api.post('/api/rereading/apply', { body: { book_ids: books.map(({ id }) => id) } });
      await queryClient.invalidateQueries();
      const rest = applied.length < books.length ? ' The others changed meanwhile: look at them again.' : '';
      toast(`Updated ${plural(applied.length, 'Book')}.${rest}`);
    },
  });
}

export function RereadingCard(): ReactNode {
  const query = useQuery({
    ...apiQuery(PATH),
    refetchInterval: ({ state }) => (state.data?.books.some(isReading) ? POLL_MS : false),
  });
  return (
    <Card
      title="Read old documents again"
      description="This release reads some files better. Nothing changes until you review and accept the results."
    >
      <Loaded query={query}>{(rereading) => <Round {...rereading} />}</Loaded>
    </Card>
  );
}

function Round({ old_documents, books }: Rereading): ReactNode {
  const start = useAction(() => api.post(PATH), { refresh: [PATH] });
  const discard = useAction(() => api.delete(PATH), { refresh: [PATH] });
  const ready = books.filter(({ status }) => status === 'ready');
  if (old_documents === 0) return <p className="text-muted-foreground">Every document was read by this release.</p>;
  return (
    <div className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center gap-2">
        <p role="status" className="mr-auto">
          {books.length === 0
            ? `An earlier release read ${plural(old_documents, 'document')}.`
            : `Read ${ready.length} of ${plural(books.length, 'Book')}. ${ready.filter(differs).length} would change.`}
        </p>
        {books.every(({ status }) => status === 'failed') && (
          <Button variant="primary" busy={start.isPending} onClick={() => start.mutate()}>
            See what would change
          </Button>
        )}
        {books.length > 0 && (
          <Button busy={discard.isPending} onClick={() => discard.mutate()}>
            Discard
          </Button>
        )}
        {ready.length > 0 && (
          <Button variant="primary" onClick={() => apply(ready)}>
            Use all
          </Button>
        )}
      </div>
      <ul className="divide-y">
        {books
          .toSorted((a, b) => Number(differs(b)) - Number(differs(a)))
          .map((book) => (
            <BookChanges key={book.id} book={book} />
          ))}
      </ul>
    </div>
  );
}

function BookChanges({ book }: { book: Book }): ReactNode {
  const { id, name, status, changes, lost_corrections } = book;
  return (
    <li aria-label={name} className="flex flex-col gap-2 py-3">
      <div className="flex items-center justify-between gap-3">
        <Link to="/books/$id" params={{ id }} className="link min-w-0 font-medium wrap-anywhere">
          {name}
        </Link>
        {differs(book) ? (
          <Button size="sm" onClick={() => apply([book])}>
            Use the new reading
          </Button>
        ) : (
          <Badge tone={status === 'failed' ? 'danger' : 'neutral'}>{STATUSES[status]}</Badge>
        )}
      </div>
      {changes.length > 0 && (
        <Table label={`Changes to ${name}`}>
          <thead>
            <tr>
              <th>What</th>
              <th>Now</th>
              <th>Read again</th>
            </tr>
          </thead>
          <tbody>
            {changes.map(({ what, before, after }) => (
              <tr key={what}>
                <th scope="row">{what}</th>
                <td>{before}</td>
                <td>{after}</td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
      {lost_corrections.length > 0 && (
        <Notice tone="warning" title={`${plural(lost_corrections.length, 'correction')} would no longer fit`}>
          {lost_corrections.join('. ')}.
        </Notice>
      )}
    </li>
  );
}
