import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type ApiReply, api } from '../api/client.ts';
import { useAction, useApi } from '../api/queries.ts';
import { ROLES, useHasRole, useSession } from '../api/session.ts';
import type { Role } from '../api/types.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { confirmFirst } from '../ui/confirm.tsx';
import { DialogButton, FormDialog } from '../ui/dialog.tsx';
import { Field, Input, Options, Select } from '../ui/fields.tsx';
import type { FormValues } from '../ui/form.tsx';
import { formatInstant, labelOf } from '../ui/format.ts';
import { Card, List, ListItem } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { saved } from './saved.ts';
import { ShownOnce } from './shown-once.tsx';

type Member = ApiReply<'GET', '/api/members'>['members'][number];

const ROLES_EXPLAINED =
  'A viewer reads. An underwriter also changes Books, chats and files. An admin also runs the organisation.';

export default function TeamSettings(): ReactNode {
  const isAdmin = useHasRole('admin');
  return (
    <>
      <Card title="Members" description={ROLES_EXPLAINED} flush>
        <Loaded query={useApi('/api/members')}>
          {({ members }) => (
            <List>
              {members.map((member) => (
                <MemberItem key={member.id} member={member} />
              ))}
            </List>
          )}
        </Loaded>
      </Card>
      {isAdmin && <Invitations />}
    </>
  );
}

function MemberItem({ member: { id, name, email, role } }: { member: Member }): ReactNode {
  const isAdmin = useHasRole('admin');
  const isYou = useSession().data?.user?.id === id;
  const params = { id };
  const changeRole = (to: Role): void =>
    confirmFirst({
      title: `Make ${isYou ? 'yourself' : name} ${to === 'viewer' ? 'a' : 'an'} ${to}?`,
      description: `${ROLES_EXPLAINED}${isYou ? ' Only another admin can make you one again.' : ''}`,
      submitLabel: 'Change role',
      onSubmit: () =>
        saved(
          api.patch('/api/members/{id}', { params, body: { role: to }, seen: { role } }),
          '/api/members',
          '/api/invitations',
          '/api/session',
        ),
    });
  const confirm = (close: () => void): ReactNode => (
    <FormDialog
      title={`Remove ${name}?`}
      description="They lose access at once. Their API keys, embeds and open invitations stop working, their Gmail is disconnected, and their staged changes are discarded."
      submitLabel="Remove"
      variant="danger"
      onClose={close}
      onSubmit={() => saved(api.delete('/api/members/{id}', { params }), '/api/members', '/api/invitations')}
    />
  );
  return (
    <ListItem title={isYou ? `${name} (you)` : name} detail={email}>
      {isAdmin && !isYou && (
        <DialogButton variant="ghost" aria-label={`Remove ${name}`} dialog={confirm}>
          Remove
        </DialogButton>
      )}
      {isAdmin ? (
        <Select aria-label={`Role of ${name}`} value={role} onChange={({ target }) => changeRole(target.value as Role)}>
          <Options values={ROLES} />
        </Select>
      ) : (
        <Badge>{labelOf(role)}</Badge>
      )}
    </ListItem>
  );
}

function Invitations(): ReactNode {
  const [made, setMade] = useState<{ email: string; url: string }>();
  const list = useApi('/api/invitations');
  const withdraw = useAction((id: string) => api.delete('/api/invitations/{id}', { params: { id } }), {
    refresh: ['/api/invitations'],
  });
  async function invite({ text }: FormValues): Promise<void> {
    const invitation = await api.post('/api/invitations', {
      body: { email: text('email'), role: text('role') as Role },
    });
    await list.refetch();
    setMade(invitation);
  }
  const form = (close: () => void): ReactNode => (
    <FormDialog title="Invite someone" submitLabel="Create link" onClose={close} onSubmit={invite}>
      <Field label="Email">
        <Input name="email" type="email" required />
      </Field>
      <Field label="Role" hint={ROLES_EXPLAINED}>
        <Select name="role" defaultValue="underwriter">
          <Options values={ROLES} />
        </Select>
      </Field>
    </FormDialog>
  );
  return (
    <Card
      title="Invitations"
      flush
      actions={
        <DialogButton variant="primary" icon={Plus} dialog={form}>
          Invite
        </DialogButton>
      }
    >
      <Loaded query={list}>
        {({ invitations }) => (
          <List empty="No invitation is open.">
            {invitations.map(({ id, email, role, expires_at }) => (
              <ListItem key={id} title={email} detail={`${labelOf(role)} · until ${formatInstant(expires_at)}`}>
                <Button
                  variant="ghost"
                  aria-label={`Withdraw the invitation of ${email}`}
                  onClick={() => withdraw.mutate(id)}
                >
                  Withdraw
                </Button>
              </ListItem>
            ))}
          </List>
        )}
      </Loaded>
      {made && (
        <ShownOnce
          title={`Send this link to ${made.email}`}
          description="No mail is sent. The link is shown once and works for seven days."
          label="Invitation link"
          secret={made.url}
          onClose={() => setMade(undefined)}
        />
      )}
    </Card>
  );
}
