import { Navigate, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { api } from '../api/client.ts';
import { useSession } from '../api/session.ts';
import type { Session } from '../api/types.ts';
import { Field, Input } from '../ui/fields.tsx';
import { Form, type FormValues } from '../ui/form.tsx';
import { Loaded, Notice } from '../ui/states.tsx';
import { EntryCard, NewPasswordField, SingleSignOnButton } from './entry-card.tsx';

export default function SignInPage(): ReactNode {
  const { error } = useSearch({ strict: false });
  return (
    <Loaded query={useSession()}>
      {(session) => {
        if (session.user && !error) return <Navigate to="/" replace />;
        return session.setup === 'done' ? (
          <SignIn session={session} />
        ) : (
          <SetUp needsToken={session.setup === 'needs_token'} />
        );
      }}
    </Loaded>
  );
}

/** Loads the app afresh, at the page that was asked for if it is one of ours. */
function enter(next = '/'): void {
  const target = URL.parse(next, location.origin);
  location.assign(target?.origin === location.origin ? target : '/');
}

function SignIn({ session }: { session: Session }): ReactNode {
  const { next, error } = useSearch({ strict: false });
  async function signIn(values: FormValues): Promise<void> {
    await api.post('/api/session', { body: { email: values.text('email'), password: values.raw('password') } });
    enter(next);
  }
  return (
    <EntryCard title="Sign in">
      {error && (
        <Notice
          tone="danger"
          title={`Single sign-on was refused (${error.replace(/\W+/g, ' ').replaceAll('_', ' ').slice(0, 40)}).`}
        >
          It needs an invitation to your verified address. If you already have a password, sign in with it and link
          single sign-on under Settings.
        </Notice>
      )}
      <Form submitLabel="Sign in" onSubmit={signIn}>
        <Field label="Email">
          <Input name="email" type="email" required autoComplete="username" autoFocus />
        </Field>
        <Field label="Password">
          <Input name="password" type="password" required autoComplete="current-password" />
        </Field>
      </Form>
      {session.oidc_name && <SingleSignOnButton returnTo={next}>Continue with {session.oidc_name}</SingleSignOnButton>}
      <p className="text-xs text-muted-foreground">
        New here? Ask an admin for an invitation. Whoever runs the server can reset a lost password.
      </p>
    </EntryCard>
  );
}

function SetUp({ needsToken }: { needsToken: boolean }): ReactNode {
  async function setUp({ text, raw }: FormValues): Promise<void> {
    const optional = { organisation: text('organisation') || undefined, token: text('token') || undefined };
    await api.post('/api/setup', {
      body: { name: text('name'), email: text('email'), password: raw('password'), ...optional },
    });
    enter();
  }
  return (
    <EntryCard
      title="Create the first account"
      description="It will be the admin. After it, people join only by invitation."
    >
      <Form submitLabel="Create account" onSubmit={setUp}>
        <Field label="Your name">
          <Input name="name" required autoComplete="name" autoFocus />
        </Field>
        <Field label="Organisation" hint="Optional. The lender you work for.">
          <Input name="organisation" autoComplete="organization" />
        </Field>
        <Field label="Email">
          <Input name="email" type="email" required autoComplete="username" />
        </Field>
        <NewPasswordField />
        {needsToken && (
          <Field label="Set-up token" hint="The server prints it when it starts.">
            <Input name="token" required autoComplete="off" className="font-mono" />
          </Field>
        )}
      </Form>
    </EntryCard>
  );
}
