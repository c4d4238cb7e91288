import { useNavigate } from '@tanstack/react-router';
import { Cloud, Mail } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client.ts';
import { refresh, useApi } from '../api/queries.ts';
import { useHasRole } from '../api/session.ts';
import { Button } from '../ui/button.tsx';
import { Dialog, DialogButton } from '../ui/dialog.tsx';
import { BookFromMail } from './book-from-mail.tsx';
import { useReturnFromGoogle } from './gmail-account.tsx';
import { RecordPicker } from './record-picker.tsx';

/** The ways to a new Book from another service. */
export default function BooksActions(): ReactNode {
  const navigate = useNavigate();
  const hasSalesforce = useApi('/api/salesforce').data?.connected;
  const [pickingMail, setPickingMail] = useState(false);
  useReturnFromGoogle(true, () => setPickingMail(true));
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
      <Button icon={Mail} aria-haspopup="dialog" onClick={() => setPickingMail(true)}>
        From Gmail
      </Button>
      {pickingMail && <BookFromMail onMade={open} onClose={() => setPickingMail(false)} />}
      {hasSalesforce && (
        <DialogButton icon={Cloud} dialog={fromRecord}>
          From Salesforce
        </DialogButton>
      )}
    </>
  );
}
