import type { Scope } from '@server/identity/actor';
import { Link } from '@tanstack/react-router';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type ApiReply, api } from '../api/client.ts';
import { useApi } from '../api/queries.ts';
import { ROLES, useSession } from '../api/session.ts';
import type { Role } from '../api/types.ts';
import { Badge } from '../ui/badge.tsx';
import { DialogButton, FormDialog } from '../ui/dialog.tsx';
import { CheckboxGroup, Field, Input, Options, Select } from '../ui/fields.tsx';
import type { FormValues } from '../ui/form.tsx';
import { formatAgo, formatInstant, labelOf } from '../ui/format.ts';
import { Card, List, ListItem } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { saved } from './saved.ts';
import { ShownOnce } from './shown-once.tsx';

const SCOPES: Scope[] = ['books', 'chats', 'workspaces', 'organisation'];

export default function KeySettings(): ReactNode {
  const list = useApi('/api/keys');
  const ownRole = useSession().data?.organisation?.role ?? 'viewer';
  const [made, setMade] = useState<string>();
  async function create({ text, all, number }: FormValues): Promise<void> {
    const scopes = all('scopes') as Scope[];
    if (scopes.length === 0) throw new Error('Choose at least one scope.');
    const { key } = await api.post('/api/keys', {
      body: { name: text('name'), role: text('role') as Role, scopes, expires_in_days: number('days') ?? undefined },
    });
    await list.refetch();
    setMade(key);
  }
  const form = (close: () => void): ReactNode => (
    <FormDialog title="New API key" submitLabel="Create key" onClose={close} onSubmit={create}>
      <Field label="Name">
        <Input name="name" required maxLength={200} placeholder="What it is for" />
      </Field>
      <Field label="Role">
        <Select name="role" defaultValue={ownRole}>
          <Options values={ROLES.slice(0, ROLES.indexOf(ownRole) + 1)} />
        </Select>
      </Field>
      <CheckboxGroup name="scopes" label="Scopes" options={SCOPES} chosen={SCOPES} />
      <Field label="Expires after, days" hint="Leave it empty for a key that does not expire.">
        <Input name="days" type="number" min={1} max={3650} />
      </Field>
    </FormDialog>
  );
  const description = (
    <>
      A key acts as the person who made it. See the{' '}
      <Link to="/api-reference" className="link">
        API reference
      </Link>
      .
    </>
  );
  return (
    <Card
      title="Keys"
      description={description}
      flush
      actions={
        <DialogButton variant="primary" icon={Plus} dialog={form}>
          New key
        </DialogButton>
      }
    >
      <Loaded query={list}>
        {({ keys }) => (
          <List empty="There is no key yet.">
            {keys.map((key) => (
              <KeyItem key={key.id} apiKey={key} />
            ))}
          </List>
        )}
      </Loaded>
      {made && (
        <ShownOnce
          title="Copy your key now"
          description="It is shown once. Send it as Authorization: Bearer KEY."
          label="API key"
          secret={made}
          onClose={() => setMade(undefined)}
        />
      )}
    </Card>
  );
}

function KeyItem({ apiKey }: { apiKey: ApiReply<'GET', '/api/keys'>['keys'][number] }): ReactNode {
  const { id, name, owner, role, scopes, ends_with, expires_at, expired, last_used_at } = apiKey;
  const detail = [
    owner,
    labelOf(role),
    scopes.join(', '),
    last_used_at ? `used ${formatAgo(last_used_at)}` : 'never used',
    expires_at && `${expired ? 'expired' : 'until'} ${formatInstant(expires_at)}`,
  ];
  const confirm = (close: () => void): ReactNode => (
    <FormDialog
      title={`Revoke ${name}?`}
      description={expired ? 'It has expired, and no longer works.' : 'Whatever uses it stops working at once.'}
      submitLabel="Revoke"
      variant="danger"
      onClose={close}
      onSubmit={() => saved(api.delete('/api/keys/{id}', { params: { id } }), '/api/keys')}
    />
  );
  return (
    <ListItem title={`${name} (…${ends_with})`} detail={detail.filter(Boolean).join(' · ')}>
      {expired && <Badge tone="warning">Expired</Badge>}
      <DialogButton variant="ghost" aria-label={`Revoke ${name}`} dialog={confirm}>
        Revoke
      </DialogButton>
    </ListItem>
  );
}
