import { Link } from '@tanstack/react-router';
import { Mail } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { toast } from 'sonner';
import { type ApiReply, api } from '../api/client.ts';
import { refresh, useAction } from '../api/queries.ts';
import { useHasRole } from '../api/session.ts';
import { Button } from '../ui/button.tsx';
import { confirmFirst } from '../ui/confirm.tsx';
import { Notice } from '../ui/states.tsx';

export type GmailStatus = ApiReply<'GET', '/api/gmail'>;

const AWAY_KEY = 'underwright.at_google';

/** Google's consent screen leaves the page. This lets the screen that sent the person there carry on afterwards. */
export function useReturnFromGoogle(ready: boolean, carryOn: () => void): void {
  const onReturn = useEffectEvent(carryOn);
  useEffect(() => {
    if (!ready) return;
    const from = sessionStorage.getItem(AWAY_KEY);
    sessionStorage.removeItem(AWAY_KEY);
    if (from === location.pathname) onReturn();
  }, [ready]);
}

/** The person's own connection, and the next step from where it stands. */
export function GmailAccount({ gmail: { status, email, problem } }: { gmail: GmailStatus }): ReactNode {
  const mayConnect = useHasRole('underwriter');
  const connect = useAction(async () => {
    const { url } = await api.post('/api/gmail/connect', { body: { return_to: location.pathname } });
    sessionStorage.setItem(AWAY_KEY, location.pathname);
    location.assign(url);
  });
  const disconnect = (): void =>
    confirmFirst({
      title: 'Disconnect Gmail?',
      description: `Access to ${email} is revoked, and Gmail is turned off in all of your chats.`,
      submitLabel: 'Disconnect',
      onSubmit: disconnectGmail,
    });

  if (status === 'not_set_up') return <NotSetUp />;
  return (
    <div className="flex flex-col gap-3">
      {problem && <Notice tone="danger">{problem}</Notice>}
      {status === 'reconnect' && <Notice tone="warning">Google has ended the connection to {email}.</Notice>}
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p className="min-w-0 flex-1 basis-48 wrap-anywhere text-muted-foreground">
          {status === 'connected' && `Connected as ${email}`}
          {status === 'disconnected' && 'Read-only, and for you alone.'}
        </p>
        {status !== 'disconnected' && <Button onClick={disconnect}>Disconnect Gmail</Button>}
        {status !== 'connected' && mayConnect && (
          <Button variant="primary" icon={Mail} busy={connect.isPending} onClick={() => connect.mutate()}>
            {status === 'reconnect' ? 'Reconnect Gmail' : 'Connect Gmail'}
          </Button>
        )}
      </div>
    </div>
  );
}

async function disconnectGmail(): Promise<void> {
  const { revoked } = await api.delete('/api/gmail');
  await refresh('/api/gmail', '/api/chats/{id}/state');
  toast(
    revoked ? 'Gmail is disconnected' : 'Disconnected here, but Google could not be reached: remove the app there too.',
  );
}

function NotSetUp(): ReactNode {
  if (!useHasRole('admin')) return <Notice>Gmail is not set up yet. Ask an admin to add a Google OAuth client.</Notice>;
  return (
    <Notice>
      Gmail needs a Google OAuth client first. Add one in{' '}
      <Link to="/settings/$section" params={{ section: 'connectors' }} className="underline">
        Settings, under Connectors
      </Link>
      .
    </Notice>
  );
}
