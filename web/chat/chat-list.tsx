import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { SquarePen } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { type ApiReply, api } from '../api/client.ts';
import { useHasRole } from '../api/session.ts';
import { Button } from '../ui/button.tsx';
import { SearchInput } from '../ui/fields.tsx';
import { formatAgo } from '../ui/format.ts';
import { Loaded } from '../ui/states.tsx';
import type { ChatSubject } from './types.ts';

type Listed = ApiReply<'GET', '/api/chats'>['chats'][number];

interface ChatListProps {
  listed: ChatSubject;
  chatId: string | undefined;
  onOpen(chatId: string | undefined): void;
}

export function ChatList({ listed, chatId, onOpen }: ChatListProps): ReactNode {
  const canSend = useHasRole('underwriter');
  const [q, setQ] = useState('');
  const search = useRef<HTMLInputElement>(null);
  useShortcuts({ newChat: () => onOpen(undefined), search: () => search.current?.focus() });
  const query = useInfiniteQuery({
    queryKey: ['/api/chats', { ...listed, q }],
    queryFn: ({ pageParam, signal }) => api.get('/api/chats', { query: { ...listed, q, cursor: pageParam }, signal }),
    initialPageParam: '',
    getNextPageParam: (page) => page.next_cursor,
    placeholderData: keepPreviousData,
  });

  return (
    <>
      <div className="flex flex-col gap-2 p-3">
        {canSend && (
          <Button icon={SquarePen} aria-keyshortcuts="Control+Shift+O" onClick={() => onOpen(undefined)}>
            New chat
          </Button>
        )}
        <SearchInput ref={search} label="Search chats" aria-keyshortcuts="Control+K" value={q} onSearch={setQ} />
      </div>
      <nav aria-label="Chats" className="flex min-h-0 flex-1 flex-col gap-px overflow-y-auto px-2 pb-2">
        <Loaded query={query}>
          {({ pages }) => {
            const chats = pages.flatMap((page) => page.chats);
            if (chats.length === 0) {
              return <p className="px-2 text-muted-foreground">{q ? 'No chat holds that text.' : 'No chats yet.'}</p>;
            }
            return chats.map((chat) => (
              <Row key={chat.id} chat={chat} open={chat.id === chatId} showBook={!listed.book_id} onOpen={onOpen} />
            ));
          }}
        </Loaded>
        {query.hasNextPage && (
          <Button variant="ghost" busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
            Show older
          </Button>
        )}
      </nav>
    </>
  );
}

interface RowProps extends Pick<ChatListProps, 'onOpen'> {
  chat: Listed;
  open: boolean;
  showBook: boolean;
}

function Row({ chat, open, showBook, onOpen }: RowProps): ReactNode {
  return (
    <button
      type="button"
      aria-current={open}
      onClick={() => onOpen(chat.id)}
      className="shrink-0 rounded-md px-2 py-1.5 text-left -outline-offset-2 hover:bg-muted aria-[current=true]:bg-primary-soft"
    >
      <span className="block truncate font-medium">{chat.title ?? 'New chat'}</span>
      <span className="block truncate text-xs text-muted-foreground">
        {formatAgo(chat.updated_at)} ·{' '}
        {(chat.portfolio && 'Portfolio') || (showBook && chat.book_name) || chat.created_by}
      </span>
    </button>
  );
}

function useShortcuts(actions: { newChat(): void; search(): void }): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (!event.ctrlKey && !event.metaKey) return;
    const key = event.key.toLowerCase();
    const action = key === 'o' && event.shiftKey ? actions.newChat : key === 'k' ? actions.search : null;
    if (!action) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, []);
}
