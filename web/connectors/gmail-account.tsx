import { Link } from '@tanstack/react-router';
import { Mail } from 'lucide-react';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { type ApiReply, api } from '../api/client.ts';
import { useAction } from '../api/queries.ts';
import { useHasRole } from '../api/session.ts';
import { Button } from '../ui/button.tsx';
import { Notice } from '../ui/states.tsx';

export type GmailStatus = ApiReply<'GET', '/api/gmail'>;

/** The person's own connection, and the next step from where it stands. */
export function GmailAccount({ gmail: { status, email, problem } }: { gmail: GmailStatus }): ReactNode {
  const mayConnect = useHasRole('underwriter');
  const connect = useAction(async () => {
    location.assign((await api.post('/api/gmail/connect', { body: { return_to: location.pathname } })).url);
  });
  const disconnect = useAction(disconnectGmail, { refresh: ['/api/gmail', '/api/chats/{id}/state'] });

  if (status === 'not_set_up') return <NotSetUp />;
  return (
    <div className="flex flex-col gap-3">
      {problem && <Notice tone="danger">{problem}</Notice>}
      {status === 'reconnect' && <Notice tone="warning">Google has ended the connection to {email}.</Notice>}
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p className="min-w-0 flex-1 basis-48 wrap-anywhere text-muted-foreground">
          {status === 'connected' && `Connected as ${email}`}
          {status === 'disconnected' && 'Access is read-only, and only you can use it.'}
        </p>
        {status !== 'disconnected' && (
          <Button busy={disconnect.isPending} onClick={() => disconnect.mutate()}>
            Disconnect Gmail
          </Button>
        )}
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
  toast(revoked ? 'Gmail is disconnected' : 'Disconnected here, but Google was not reached: remove the app there too.');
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
