import { useNavigate } from '@tanstack/react-router';
import { Mail } from 'lucide-react';
import type { ReactNode } from 'react';
import { refresh } from '../api/queries.ts';
import { useHasRole } from '../api/session.ts';
import { DialogButton } from '../ui/dialog.tsx';
import { BookFromMail } from './book-from-mail.tsx';

/** The ways to a new Book from another service. */
export default function BooksActions(): ReactNode {
  const navigate = useNavigate();
  if (!useHasRole('underwriter')) return null;
  async function open(id: string): Promise<void> {
    await navigate({ to: '/books/$id', params: { id } });
    await refresh('/api/books');
  }
  return (
    <DialogButton icon={Mail} dialog={(close) => <BookFromMail onMade={open} onClose={close} />}>
      From Gmail
    </DialogButton>
  );
}
