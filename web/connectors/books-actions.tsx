import { useNavigate } from '@tanstack/react-router';
import { Cloud, Mail } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../api/client.ts';
import { refresh, useApi } from '../api/queries.ts';
import { useHasRole } from '../api/session.ts';
import { Dialog, DialogButton } from '../ui/dialog.tsx';
import { BookFromMail } from './book-from-mail.tsx';
import { RecordPicker } from './record-picker.tsx';

/** The ways to a new Book from another service. */
export default function BooksActions(): ReactNode {
  const navigate = useNavigate();
  const hasSalesforce = useApi('/api/salesforce').data?.connected;
  if (!useHasRole('underwriter')) return null;

  async function open(id: string): Promise<void> {
    await navigate({ to: '/books/$id', params: { id } });
    await refresh('/api/books');
  }
  async function makeFromRecord(record: string): Promise<void> {
    await open((await api.post('/api/salesforce/records/{record}/book', { params: { record } })).id);
  }
  const fromRecord = (close: () => void): ReactNode => (
    <Dialog
      title="New Book from Salesforce"
      description="The record’s files become a Book that is linked to it."
      onClose={close}
    >
      <RecordPicker onChoose={makeFromRecord} />
    </Dialog>
  );
  return (
    <>
      <DialogButton icon={Mail} dialog={(close) => <BookFromMail onMade={open} onClose={close} />}>
        From Gmail
      </DialogButton>
      {hasSalesforce && (
        <DialogButton icon={Cloud} dialog={fromRecord}>
          From Salesforce
        </DialogButton>
      )}
    </>
  );
}
