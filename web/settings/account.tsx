import { type ReactNode, useState } from 'react';
import { api } from '../api/client.ts';
import { useApi } from '../api/queries.ts';
import { useSession } from '../api/session.ts';
import { NewPasswordField, SingleSignOnButton } from '../sign-in/entry-card.tsx';
import { Field, Input } from '../ui/fields.tsx';
import { Form, type FormValues } from '../ui/form.tsx';
import { labelOf } from '../ui/format.ts';
import { Card, Facts } from '../ui/layout.tsx';
import { saved } from './saved.ts';

export default function AccountSettings(): ReactNode {
  const { user, organisation, oidc_name } = useSession().data ?? {};
  const email = useApi('/api/members').data?.members.find(({ id }) => id === user?.id)?.email;
  const [changes, setChanges] = useState(0);
  async function changePassword({ raw }: FormValues): Promise<void> {
    await saved(
      api.put('/api/session/password', { body: { current_password: raw('current'), new_password: raw('password') } }),
    );
    setChanges(changes + 1);
  }
  return (
    <>
      <Card title="Profile">
        <Facts
          facts={[
            ['Name', user?.name],
            ['Email', email],
            ['Organisation', organisation?.name],
            ['Role', labelOf(organisation?.role ?? '')],
          ]}
        />
      </Card>
      <Card title="Password" description="Changing it signs you out everywhere else.">
        <Form key={changes} submitLabel="Change password" onSubmit={changePassword}>
          <div className="grid gap-4 sm:grid-cols-2">
            <Field label="Current password">
              <Input name="current" type="password" required autoComplete="current-password" />
            </Field>
            <NewPasswordField label="New password" />
          </div>
        </Form>
      </Card>
      {oidc_name && (
        <Card
          title="Single sign-on"
          description="Link it to sign in without your password."
          actions={<SingleSignOnButton returnTo="/settings/account">Link {oidc_name}</SingleSignOnButton>}
        />
      )}
    </>
  );
}
