import { Link, useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { api } from '../api/client.ts';
import { useApi } from '../api/queries.ts';
import { useSession } from '../api/session.ts';
import { setTabOrganisation } from '../api/tab.ts';
import { buttonClass } from '../ui/button.tsx';
import { Field, Input } from '../ui/fields.tsx';
import { Form, type FormValues } from '../ui/form.tsx';
import { Loading } from '../ui/states.tsx';
import { EntryCard, NewPasswordField, SingleSignOnButton } from './entry-card.tsx';

export default function JoinPage(): ReactNode {
  const params = useParams({ from: '/join/$token' });
  const { data: invitation, error } = useApi('/api/join/{token}', { params });
  const provider = useSession().data?.oidc_name;

  async function join(values: FormValues): Promise<void> {
    await api.post('/api/join/{token}', {
      params,
      body: { name: values.text('name') || undefined, password: values.raw('password') },
    });
    setTabOrganisation(null);
    location.assign('/');
  }

  if (!invitation && !error) return <Loading />;
  if (!invitation) {
    return (
      <EntryCard title="This invitation cannot be used" description={error?.message}>
        <Link to="/sign-in" className={buttonClass()}>
          Go to sign-in
        </Link>
      </EntryCard>
    );
  }
  return (
    <EntryCard
      title={`Join ${invitation.organisation}`}
      description={`You are invited with the role of ${invitation.role}.`}
    >
      <Form submitLabel="Join" onSubmit={join}>
        <Field label="Email">
          <Input type="email" readOnly autoComplete="username" value={invitation.email} />
        </Field>
        {invitation.has_account ? (
          <Field label="Password" hint="You already have an account: use its password.">
            <Input name="password" type="password" required autoComplete="current-password" />
          </Field>
        ) : (
          <>
            <Field label="Your name">
              <Input name="name" required autoComplete="name" />
            </Field>
            <NewPasswordField />
          </>
        )}
      </Form>
      {provider && <SingleSignOnButton>Continue with {provider}</SingleSignOnButton>}
    </EntryCard>
  );
}
