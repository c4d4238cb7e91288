import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { BookOpen, FileUp, Plus, SearchX } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { api } from '../api/client.ts';
import { refresh, useAction } from '../api/queries.ts';
import { useHasRole } from '../api/session.ts';
import { showFailure } from '../book/corrections/use-correct.ts';
import { DEAL_STATUSES } from '../book/statuses.tsx';
import { addDocuments } from '../book/stored-book.ts';
import { Button } from '../ui/button.tsx';
import { DialogButton, FormDialog } from '../ui/dialog.tsx';
import { Field, Input, Options, SearchInput, Select } from '../ui/fields.tsx';
import { FileButton, WindowDrop } from '../ui/files.tsx';
import { Page } from '../ui/layout.tsx';
import { EmptyState, Loaded } from '../ui/states.tsx';
import { BookTable } from './book-table.tsx';

const BooksActions = lazy(() => import('../connectors/books-actions.tsx'));

export default function BooksPage(): ReactNode {
  const navigate = useNavigate();
  const canEdit = useHasRole('underwriter');
  const { q, status } = useSearch({ strict: false });
  const query = { search: q?.slice(0, 200), deal_status: DEAL_STATUSES.find((each) => each === status) };
  const list = useInfiniteQuery({
    queryKey: ['/api/books', 'pages', query],
    queryFn: ({ pageParam, signal }) => api.get('/api/books', { query: { ...query, cursor: pageParam }, signal }),
    initialPageParam: '',
    getNextPageParam: ({ next_cursor }) => next_cursor,
    placeholderData: keepPreviousData,
    gcTime: 0,
    refetchInterval: ({ state }) =>
      state.data?.pages.some(({ books }) => books.some((book) => book.status === 'processing')) ? 1500 : false,
  });
  const open = ({ id }: { id: string }): Promise<void> => navigate({ to: '/books/$id', params: { id } });
  const filter = (change: Record<string, string>): Promise<void> =>
    navigate({ to: '/', search: { q, status, ...change }, replace: true });
  const sample = useAction(() => api.post('/api/books/sample'));
  const fromFiles = useAction(async (files: File[]) => {
    const book = await api.post('/api/books', { body: {} });
    await addDocuments(book.id, files).catch(showFailure);
    void refresh('/api/books');
    return book;
  });
  // Given to `mutate`, it is dropped if the person has gone on to another screen meanwhile.
  const thenOpen = { onSuccess: open };
  const makeBook = (files: File[]): void => fromFiles.mutate(files, thenOpen);

  const upload = (
    <FileButton variant="primary" busy={fromFiles.isPending} onFiles={makeBook}>
      Upload documents
    </FileButton>
  );
  const books = list.data?.pages.flatMap((page) => page.books);
  const isNew = books?.length === 0 && !q && !status && !list.isPlaceholderData;
  const actions = canEdit && (
    <>
      <Suspense>
        <BooksActions />
      </Suspense>
      <DialogButton icon={Plus} dialog={(close) => <NewBookDialog onMade={open} onClose={close} />}>
        New Book
      </DialogButton>
      {!isNew && upload}
    </>
  );

  return (
    <Page title="Books" actions={actions}>
      {canEdit && <WindowDrop label="Drop to make a Book" onFiles={makeBook} />}
      {isNew ? (
        <div className="rounded-xl border-2 border-dashed bg-card py-16">
          {canEdit ? (
            <EmptyState
              icon={FileUp}
              title="Drop a borrower’s documents here"
              action={
                <>
                  {upload}
                  <Button busy={sample.isPending} onClick={() => sample.mutate(undefined, thenOpen)}>
                    Open the sample Book
                  </Button>
                </>
              }
            >
              Bank statements, tax returns and credit reports become a Book: a ledger that adds up, true revenue,
              existing debts and signs of forgery.
            </EmptyState>
          ) : (
            <EmptyState icon={BookOpen} title="No Books yet">
              They appear here when an underwriter adds one.
            </EmptyState>
          )}
        </div>
      ) : (
        <div className="overflow-hidden rounded-lg border bg-card">
          <div className="flex gap-2 border-b px-4 py-2.5">
            <SearchInput
              label="Search by business, owner or account"
              className="max-w-sm flex-1"
              value={q ?? ''}
              onSearch={(text) => filter({ q: text })}
            />
            <Select
              aria-label="Deal status"
              value={status ?? ''}
              onChange={({ target }) => filter({ status: target.value })}
            >
              <option value="">Any status</option>
              <Options values={DEAL_STATUSES} />
            </Select>
          </div>
          <Loaded query={list}>
            {() =>
              books?.length ? <BookTable books={books} /> : <EmptyState icon={SearchX} title="No Book matches" />
            }
          </Loaded>
        </div>
      )}
      {list.hasNextPage && (
        <Button className="self-center" busy={list.isFetchingNextPage} onClick={() => list.fetchNextPage()}>
          Show more
        </Button>
      )}
    </Page>
  );
}

function NewBookDialog({
  onMade,
  onClose,
}: {
  onMade(book: { id: string }): Promise<void>;
  onClose(): void;
}): ReactNode {
  return (
    <FormDialog
      title="New Book"
      description="A Book holds one deal’s documents."
      submitLabel="Create Book"
      onClose={onClose}
      onSubmit={(values) => api.post('/api/books', { body: { name: values.text('name') || undefined } }).then(onMade)}
    >
      <Field label="Name" hint="Leave it empty to take the business’s name from the documents.">
        <Input name="name" maxLength={200} />
      </Field>
    </FormDialog>
  );
}
