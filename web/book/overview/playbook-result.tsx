import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { apiQuery } from '../../api/queries.ts';
import { buttonClass } from '../../ui/button.tsx';
import { formatAgo } from '../../ui/format.ts';
import { Notice } from '../../ui/states.tsx';
import { useBookId } from '../book-context.ts';

const POLL_MS = 15_000;

/** Leads from a Book to the chat in which a playbook ran by itself. */
export function PlaybookResult(): ReactNode {
  const id = useBookId();
  const chats = useQuery({ ...apiQuery('/api/chats', { query: { book_id: id } }), refetchInterval: POLL_MS }).data
    ?.chats;
  const chat = chats?.find(({ playbook }) => playbook !== null);
  if (!chat) return null;
  const open = (
    <Link to="/books/$id/chat" params={{ id }} search={{ chat: chat.id }} className={buttonClass({ size: 'sm' })}>
      Open it
    </Link>
  );
  return (
    <Notice action={open}>
      The agent started /{chat.playbook} when this Book was ready. Its chat last changed {formatAgo(chat.updated_at)}.
    </Notice>
  );
}
