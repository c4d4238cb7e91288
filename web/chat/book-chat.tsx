import { useNavigate, useSearch } from '@tanstack/react-router';
import { type ReactNode, useEffect } from 'react';
import { useBookId } from '../book/book-context.ts';
import { lastChats } from '../book/last-chats.ts';
import { ChatsPane } from './chats-pane.tsx';

export default function BookChat(): ReactNode {
  const id = useBookId();
  const { chat } = useSearch({ from: '/app/books/$id/chat' });
  const navigate = useNavigate();
  useEffect(() => void lastChats.set(id, chat), [id, chat]);
  return (
    <ChatsPane
      listed={{ book_id: id }}
      subject={{ book_id: id }}
      chatId={chat}
      onOpen={(chosen, replace) =>
        navigate({ to: '/books/$id/chat', params: { id }, search: { chat: chosen }, replace })
      }
    />
  );
}
