import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../api/client.ts';
import { useAction } from '../api/queries.ts';
import { Button } from '../ui/button.tsx';
import { Field, Input } from '../ui/fields.tsx';
import { usePageTitle } from '../ui/layout.tsx';
import logo from '../ui/logo.svg';

const MIN_PASSWORD_LENGTH = 10;

/** The frame of the screens that come before signing in. */
export function EntryCard({
  title,
  description,
  children,
}: {
  title: string;
  description?: ReactNode;
  children: ReactNode;
}): ReactNode {
  usePageTitle(title);
  return (
    <main className="mx-auto flex min-h-dvh max-w-md flex-col justify-center gap-6 p-4">
      <div className="flex items-center justify-center gap-2.5 text-lg font-semibold tracking-tight">
        <img src={logo} alt="" className="size-8" />
        Underwright
      </div>
      <div className="flex flex-col gap-4 rounded-xl border bg-card p-6 shadow-xs sm:p-8 [&_[type=submit]]:w-full">
        <div>
          <h1 className="text-lg font-semibold">{title}</h1>
          {description && <p className="mt-1 text-muted-foreground">{description}</p>}
        </div>
        {children}
      </div>
    </main>
  );
}

export function NewPasswordField({ label = 'Password' }: { label?: string }): ReactNode {
  return (
    <Field label={label} hint={`At least ${MIN_PASSWORD_LENGTH} characters.`}>
      <Input
        name="password"
        type="password"
        required
        minLength={MIN_PASSWORD_LENGTH}
        maxLength={128}
        autoComplete="new-password"
      />
    </Field>
  );
}

export function SingleSignOnButton({ returnTo = '', children }: { returnTo?: string; children: ReactNode }): ReactNode {
  // The server takes only a plain path.
  const query = { return_to: /^\/[\w-][\w/-]{0,200}/.exec(returnTo)?.[0] };
  const start = useAction(() => api.post('/api/session/oidc', { query }).then(({ url }) => location.assign(url)));
  return (
    <Button icon={KeyRound} busy={start.isPending} onClick={() => start.mutate()}>
      {children}
    </Button>
  );
}
