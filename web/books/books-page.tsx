import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { BookOpen, FileUp, Plus, SearchX } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { type ApiReply, api } from '../api/client.ts';
import { refresh, useAction } from '../api/queries.ts';
import { useHasRole } from '../api/session.ts';
import { showFailure } from '../book/corrections/use-correct.ts';
import { useAssignees } from '../book/follow-up/assignees.tsx';
import { MAIL_REFRESH_MS, MailNotices, useMailbox } from '../book/follow-up/waiting-mail.tsx';
import { addDocuments } from '../book/stored-book.ts';
import { SampleNotice } from '../portfolio/sample-notice.tsx';
import { Button } from '../ui/button.tsx';
import { DialogButton, FormDialog } from '../ui/dialog.tsx';
import { Field, Input } from '../ui/fields.tsx';
import { FileButton, WindowDrop } from '../ui/files.tsx';
import { Page } from '../ui/layout.tsx';
import { EmptyState, Loaded, Notice } from '../ui/states.tsx';
import { AssignBar } from './assign-bar.tsx';
import { BookTable } from './book-table.tsx';
import { FilterBar } from './filter-bar.tsx';
import { useQueueFilter } from './queue-filter.ts';

const BooksActions = lazy(() => import('../connectors/books-actions.tsx'));

export default function BooksPage(): ReactNode {
  const navigate = useNavigate();
  const canEdit = useHasRole('underwriter');
  const filtering = useQueueFilter();
  const query = filtering.filter;
  const mailbox = useMailbox();
  const canAssign = useAssignees().length > 1 && canEdit;
  const [ticked, setTicked] = useState<string[]>([]);
  const list = useInfiniteQuery({
    queryKey: ['/api/books', 'pages', query],
    queryFn: ({ pageParam, signal }) => api.get('/api/books', { query: { ...query, cursor: pageParam }, signal }),
    initialPageParam: '',
    getNextPageParam: ({ next_cursor }) => next_cursor,
    placeholderData: keepPreviousData,
    gcTime: 0,
    refetchInterval({ state }) {
      if (state.data?.pages.some(isChanging)) return 1500;
      return mailbox?.receives ? MAIL_REFRESH_MS : false;
    },
  });
  const open = ({ id }: { id: string }): Promise<void> => navigate({ to: '/books/$id', params: { id } });
  const sample = useAction(() => api.post('/api/samples'), { refresh: ['/api/samples', '/api/books'] });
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
  const isNew = books?.length === 0 && !Object.values(query).some(Boolean) && !list.isPlaceholderData;
  // A Book that a filter has hidden since it was ticked is left alone.
  const selected = books?.filter(({ id }) => ticked.includes(id)) ?? [];
  const selection = canAssign ? { ids: selected.map(({ id }) => id), set: setTicked } : null;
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
      {canEdit && mailbox && <MailNotices mailbox={mailbox} />}
      <SampleNotice />
      {isNew ? (
        <div className="rounded-xl border-2 border-dashed bg-card py-16">
          {canEdit ? (
            <EmptyState
              icon={FileUp}
              title="Drop a borrower’s documents here"
              action={
                <>
                  {upload}
                  <Button busy={sample.isPending} onClick={() => sample.mutate()}>
                    Try sample deals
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
          <FilterBar {...filtering} />
          {list.data?.pages[0]?.catching_up && (
            <Notice className="rounded-none">
              Figures are being computed again, so Books may be missing or out of order.
            </Notice>
          )}
          <Loaded query={list}>
            {() =>
              books?.length ? (
                <BookTable books={books} filtering={filtering} selection={selection} />
              ) : (
                <EmptyState icon={SearchX} title="No Book matches" />
              )
            }
          </Loaded>
        </div>
      )}
      {list.hasNextPage && (
        <Button className="self-center" busy={list.isFetchingNextPage} onClick={() => list.fetchNextPage()}>
          Show more
        </Button>
      )}
      {selected.length > 0 && <AssignBar selected={selected} onDone={() => setTicked([])} />}
    </Page>
  );
}

function isChanging({ books, catching_up }: ApiReply<'GET', '/api/books'>): boolean {
  return catching_up || books.some(({ status }) => status === 'processing');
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
