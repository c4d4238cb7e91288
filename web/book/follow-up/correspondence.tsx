import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { apiQuery } from '../../api/queries.ts';
import { Badge, type Tone } from '../../ui/badge.tsx';
import { buttonClass } from '../../ui/button.tsx';
import { formatAgo, labelOf, plural } from '../../ui/format.ts';
import { Card, List, ListItem } from '../../ui/layout.tsx';
import { useBookId } from '../book-context.ts';
import { useStoredBook } from '../stored-book.ts';
import { LETTER_NAMES, type Letter } from './letters.ts';

const TONES: Record<Letter['status'], Tone> = { draft: 'neutral', sending: 'info', sent: 'positive', failed: 'danger' };
const OPEN = buttonClass({ size: 'sm' });

/** Letters and received mail in one list, oldest first. */
export function Correspondence({ letters, actions }: { letters: Letter[]; actions: ReactNode }): ReactNode {
  const id = useBookId();
  const options = apiQuery('/api/books/{id}/mail', { params: { id } });
  const queryKey = [...options.queryKey, useStoredBook().revision];
  const received = useQuery({ ...options, queryKey, placeholderData: (previous) => previous }).data?.messages ?? [];
  const entries = [
    ...received.map(({ id: key, created_at, subject, sender, attachments }) => ({
      at: created_at,
      item: (
        <ListItem
          key={key}
          title={subject || 'No subject'}
          detail={`From ${sender} · ${plural(attachments.length, 'attachment')} · ${formatAgo(created_at)}`}
        >
          <Badge>Received</Badge>
          <Link to="/books/$id/documents" params={{ id }} className={OPEN}>
            Documents
          </Link>
        </ListItem>
      ),
    })),
    ...letters.map((letter) => ({
      at: letter.sent_at ?? letter.created_at,
      item: (
        <ListItem key={letter.id} title={letter.subject} detail={describe(letter)}>
          <Badge tone={TONES[letter.status]}>{labelOf(letter.status)}</Badge>
          <Link to="/books/$id/follow-up" params={{ id }} search={{ open: letter.id }} className={OPEN}>
            Open
          </Link>
        </ListItem>
      ),
    })),
  ];
  return (
    <Card title="Letters" actions={actions} flush>
      <List empty="Requests, offers and decline notices are drafted here. None goes out until you send it.">
        {entries.sort((a, b) => a.at.localeCompare(b.at)).map(({ item }) => item)}
      </List>
    </Card>
  );
}

function describe({ kind, to, sent_by, sent_at, by_hand, error }: Letter): string {
  const sender = sent_at && sent_by && `${by_hand ? 'marked as sent' : 'sent'} by ${sent_by}`;
  const what = to.length > 0 ? `${LETTER_NAMES[kind]} to ${to.join(', ')}` : LETTER_NAMES[kind];
  return [what, sender, sent_at && formatAgo(sent_at), error].filter(Boolean).join(' · ');
}
