import type { ReactNode } from 'react';
import { DialogButton } from '../../ui/dialog.tsx';
import { formatDate, UNKNOWN } from '../../ui/format.ts';
import { Card, Facts } from '../../ui/layout.tsx';
import { useBook } from '../book-context.ts';
import { BusinessDialog } from '../corrections/business-dialog.tsx';

export function BusinessCard(): ReactNode {
  const { data, canEdit } = useBook();
  const { business, owners, accounts } = data.parsed;
  const people = owners.map(({ name, ownership_percent: share }) => (share === null ? name : `${name} (${share}%)`));
  const optional: [string, string | null][] = [
    ['Trading as', business.dba],
    ['Address', business.address],
    ['Phone', business.phone],
    ['EIN', business.ein],
    ['Industry', business.industry],
    ['Started', business.started_on && formatDate(business.started_on)],
  ];
  const edit = canEdit && (
    <DialogButton
      size="sm"
      variant="ghost"
      aria-label="Edit the business"
      dialog={(close) => <BusinessDialog onClose={close} />}
    >
      Edit
    </DialogButton>
  );
  return (
    <Card title="Business" actions={edit}>
      <Facts
        facts={[
          ['Name', business.name ?? UNKNOWN],
          ['Owners', people.join(', ') || UNKNOWN],
          ...optional.filter(([, value]) => value),
          [
            'Accounts',
            accounts.map(({ id, bank, label }) => <div key={id}>{[bank, label].filter(Boolean).join(' · ')}</div>),
          ],
        ]}
      />
    </Card>
  );
}
