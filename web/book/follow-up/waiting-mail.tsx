import { useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { Download, Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { type ApiReply, api, apiUrl } from '../../api/client.ts';
import { apiQuery, refresh, useAction } from '../../api/queries.ts';
import { useHasRole } from '../../api/session.ts';
import { Button, buttonClass, IconButton } from '../../ui/button.tsx';
import { confirmFirst } from '../../ui/confirm.tsx';
import { Dialog, DialogButton, FormDialog } from '../../ui/dialog.tsx';
import { formatAgo, plural } from '../../ui/format.ts';
import { EmptyState, Loaded, Notice } from '../../ui/states.tsx';
import { fetchAndSave } from '../downloads.ts';
import { BrokerField } from './broker-field.tsx';

type Waiting = ApiReply<'GET', '/api/inbox'>['messages'][number];
type Mailbox = ApiReply<'GET', '/api/mailbox'>;

export const MAIL_REFRESH_MS = 15_000;
const CHANGED = ['/api/inbox', '/api/mailbox', '/api/books', '/api/queue'] as const;

export function useMailbox(): Mailbox | undefined {
  return useQuery({
    ...apiQuery('/api/mailbox'),
    refetchInterval: ({ state }) => (state.data?.receives ? MAIL_REFRESH_MS : false),
  }).data;
}

/** Shows nothing unless the mailbox needs a person. */
export function MailNotices({ mailbox: { waiting, error } }: { mailbox: Mailbox }): ReactNode {
  const settings = useHasRole('admin') && (
    <Link to="/settings/$section" params={{ section: 'mail' }} className={buttonClass({ size: 'sm' })}>
      Mail settings
    </Link>
  );
  const review = (
    <DialogButton size="sm" dialog={(close) => <WaitingDialog onClose={close} />}>
      Review
    </DialogButton>
  );
  return (
    <>
      {error && (
        <Notice tone="warning" title="Mail may not be coming in." action={settings}>
          {error}
        </Notice>
      )}
      {waiting > 0 && (
        <Notice action={review}>{plural(waiting, 'message waits', 'messages wait')} for a person.</Notice>
      )}
    </>
  );
}

function WaitingDialog({ onClose }: { onClose(): void }): ReactNode {
  const list = useInfiniteQuery({
    queryKey: ['/api/inbox', 'pages'],
    queryFn: ({ pageParam, signal }) => api.get('/api/inbox', { query: { cursor: pageParam }, signal }),
    initialPageParam: '',
    getNextPageParam: ({ next_cursor }) => next_cursor,
    gcTime: 0,
  });
  const messages = list.data?.pages.flatMap((page) => page.messages) ?? [];
  return (
    <Dialog title="Waiting messages" description="None of their files has been read." size="side" onClose={onClose}>
      <div className="flex flex-col overflow-y-auto">
        <Loaded query={list}>
          {() =>
            messages.length === 0 ? (
              <EmptyState icon={Inbox} title="Nothing waits" />
            ) : (
              <ul className="divide-y">
                {messages.map((message) => (
                  <WaitingMessage key={message.id} message={message} />
                ))}
              </ul>
            )
          }
        </Loaded>
        {list.hasNextPage && (
          <Button className="m-4 self-center" busy={list.isFetchingNextPage} onClick={() => list.fetchNextPage()}>
            Show more
          </Button>
        )}
      </div>
    </Dialog>
  );
}

function WaitingMessage({ message }: { message: Waiting }): ReactNode {
  const { id, sender, subject, excerpt, attachments, replies_to, can_take } = message;
  const params = { id };
  const take = (body: { book_id?: string; broker?: string }): Promise<unknown> =>
    api.post('/api/inbox/{id}/take', { params, body }).finally(() => refresh(...CHANGED));
  const add = useAction(take, { done: `Added to ${replies_to?.name}` });
  const download = useAction(() => fetchAndSave(apiUrl('/api/inbox/{id}/message.eml', { params }), 'Message.eml'));
  const dismiss = (): void =>
    confirmFirst({
      title: 'Dismiss this message?',
      description: 'It stays in the mailbox, and will not be offered here again.',
      submitLabel: 'Dismiss',
      onSubmit: () => api.delete('/api/inbox/{id}', { params }).finally(() => refresh(...CHANGED)),
    });
  return (
    <li className="flex flex-col gap-2 px-5 py-4 wrap-anywhere">
      <div>
        <h3 className="font-semibold">{subject || 'No subject'}</h3>
        <p className="text-muted-foreground">
          {sender || 'Unknown sender'} · {formatAgo(message.created_at)}
        </p>
      </div>
      <Notice tone="neutral">{message.reason}</Notice>
      {excerpt && <p className="line-clamp-5 whitespace-pre-line">{excerpt}</p>}
      {attachments.length > 0 && <p className="text-xs text-muted-foreground">Attached: {attachments.join(', ')}</p>}
      <div className="flex flex-wrap items-center gap-2">
        {can_take && replies_to && (
          <Button className="max-w-full" busy={add.isPending} onClick={() => add.mutate({ book_id: replies_to.id })}>
            <span className="truncate">Add to {replies_to.name}</span>
          </Button>
        )}
        {can_take && (
          <DialogButton
            dialog={(close) => (
              <FormDialog
                title="Make a Book of this message"
                submitLabel="Make Book"
                onClose={close}
                onSubmit={({ text }) => take({ broker: text('broker') || undefined })}
              >
                <BrokerField />
              </FormDialog>
            )}
          >
            Make a Book
          </DialogButton>
        )}
        <Button variant="ghost" onClick={dismiss}>
          Dismiss
        </Button>
        {can_take && <IconButton icon={Download} label="Download the message" onClick={() => download.mutate()} />}
      </div>
    </li>
  );
}
