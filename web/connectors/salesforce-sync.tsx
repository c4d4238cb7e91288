import { useQuery } from '@tanstack/react-query';
import { Cloud, CloudAlert, CloudCheck, CloudUpload } from 'lucide-react';
import type { ReactNode } from 'react';
import { type ApiReply, api } from '../api/client.ts';
import { apiQuery, refresh, useAction } from '../api/queries.ts';
import { useBook, useBookId } from '../book/book-context.ts';
import { useStoredBook } from '../book/stored-book.ts';
import { Button } from '../ui/button.tsx';
import { confirmFirst } from '../ui/confirm.tsx';
import { Dialog, DialogButton } from '../ui/dialog.tsx';
import { formatInstant } from '../ui/format.ts';
import { Facts } from '../ui/layout.tsx';
import { Notice } from '../ui/states.tsx';
import { RecordPicker } from './record-picker.tsx';

const PATH = '/api/books/{id}/salesforce';
type Link = NonNullable<ApiReply<'GET', typeof PATH>['link']>;

const STATES = {
  pending: {
    icon: CloudUpload,
    label: 'Syncing',
    tone: 'info',
    says: 'The latest figures are on their way.',
    pollMs: 1500,
  },
  synced: {
    icon: CloudCheck,
    label: 'Synced',
    tone: 'positive',
    says: 'Salesforce was sent the latest figures. If they are edited there, Sync now puts them back.',
    pollMs: 30_000,
  },
  retrying: { icon: CloudAlert, label: 'Sync delayed', tone: 'warning', says: 'It will be tried again.', pollMs: 5000 },
  failed: {
    icon: CloudAlert,
    label: 'Sync failed',
    tone: 'danger',
    says: 'Until this is fixed, the record may be out of date.',
    pollMs: 30_000,
  },
} as const;

export function SalesforceSync(): ReactNode {
  const { id, data_version } = useStoredBook();
  const { canEdit } = useBook();
  const { queryKey, queryFn } = apiQuery(PATH, { params: { id } });
  const { data } = useQuery({
    queryKey: [...queryKey, data_version],
    queryFn,
    placeholderData: (earlier) => earlier,
    refetchInterval: ({ state }) => (state.data?.link ? STATES[state.data.link.status].pollMs : false),
  });
  if (!data?.link && !(data?.connected && canEdit)) return null;

  const { link } = data;
  const state = link && STATES[link.status];
  async function linkTo(record_id: string): Promise<void> {
    await api.put(PATH, { params: { id }, body: { record_id }, seen: { link } });
    await refresh(PATH);
  }
  const dialog = (close: () => void): ReactNode => (
    <Dialog
      title="Salesforce"
      description="A linked record gets this Book’s figures and workbook after every change. Once the deal is decided, they are those of the decision."
      onClose={close}
    >
      {link ? <LinkedRecord link={link} /> : <RecordPicker onChoose={linkTo} />}
    </Dialog>
  );
  return (
    <DialogButton
      icon={state?.icon ?? Cloud}
      aria-label={state ? `Salesforce: ${state.label}` : undefined}
      className={link?.error ? 'text-danger' : undefined}
      dialog={dialog}
    >
      <span className={link?.error ? undefined : 'max-md:sr-only'}>{state?.label ?? 'Link to Salesforce'}</span>
    </DialogButton>
  );
}

function LinkedRecord({ link }: { link: Link }): ReactNode {
  const params = { id: useBookId() };
  const sync = useAction(() => api.post(`${PATH}/sync`, { params }), { refresh: [PATH] });
  const unlink = (): void =>
    confirmFirst({
      title: `Unlink ${link.record_name}?`,
      description: 'The record keeps what it has, and no longer follows this Book.',
      submitLabel: 'Unlink record',
      onSubmit: () => api.delete(PATH, { params }).then(() => refresh(PATH)),
    });
  const { tone, says } = STATES[link.status];
  const record = (
    <a href={link.record_url} target="_blank" rel="noreferrer" className="link">
      {link.record_name}
    </a>
  );
  return (
    <div className="flex flex-col gap-4">
      <Notice tone={tone}>
        {link.error} {says}
      </Notice>
      <Facts
        facts={[
          ['Record', record],
          ['Last synced', link.synced_at ? formatInstant(link.synced_at) : 'Not yet'],
        ]}
      />
      {useBook().canEdit && (
        <div className="flex justify-end gap-2">
          <Button onClick={unlink}>Unlink</Button>
          <Button variant="primary" busy={sync.isPending} onClick={() => sync.mutate()}>
            Sync now
          </Button>
        </div>
      )}
    </div>
  );
}
