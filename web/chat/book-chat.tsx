import { useNavigate, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useBookId } from '../book/book-context.ts';
import { ChatsPane } from './chats-pane.tsx';

export default function BookChat(): ReactNode {
  const id = useBookId();
  const { chat } = useSearch({ strict: false });
  const navigate = useNavigate();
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
