import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { apiQuery, refresh, useAction, useApi } from '../../api/queries.ts';
import { Button } from '../../ui/button.tsx';
import { confirmFirst } from '../../ui/confirm.tsx';
import { DialogButton } from '../../ui/dialog.tsx';
import { formatAgo } from '../../ui/format.ts';
import { Card, Facts } from '../../ui/layout.tsx';
import { Loaded, Notice } from '../../ui/states.tsx';
import { IntakeRules } from './intake-rules.tsx';
import { MAILBOX, MailboxDialog } from './mailbox-dialog.tsx';

export default function MailSettings(): ReactNode {
  const settings = useApi(MAILBOX);
  const account = settings.data?.account;
  const status = useQuery({ ...apiQuery('/api/mailbox'), refetchInterval: account?.imap ? 3000 : false }).data;
  const check = useAction(() => api.post('/api/mailbox/check'));
  const consent = useAction(async () => location.assign((await api.post('/api/mailbox/connect')).url));
  const askToRemove = (): void =>
    confirmFirst({
      title: 'Disconnect the mailbox?',
      description: 'No mail comes in or goes out. What arrives meanwhile is not taken later.',
      submitLabel: 'Disconnect',
      onSubmit: () => api.delete(MAILBOX).then(() => refresh(MAILBOX, '/api/mailbox')),
    });
  const stored = settings.data;
  const actions = stored && (
    <>
      {account && (
        <Button variant="ghost" onClick={askToRemove}>
          Disconnect
        </Button>
      )}
      {account?.imap && !status?.needs_consent && (
        <Button busy={check.isPending} onClick={() => check.mutate()}>
          Check now
        </Button>
      )}
      {account?.sign_in === 'google' && (status?.needs_consent || status?.error) && (
        <Button variant="primary" busy={consent.isPending} onClick={() => consent.mutate()}>
          Sign in with Google
        </Button>
      )}
      <DialogButton dialog={(close) => <MailboxDialog {...stored} onClose={close} />}>
        {account ? 'Edit' : 'Connect a mailbox'}
      </DialogButton>
    </>
  );
  return (
    <>
      <Card
        title="Mailbox"
        description="Brokers’ mail becomes Books, and letters go out from it. Without one, you copy or download each letter."
        actions={actions}
      >
        {account !== null && (
          <Loaded query={settings}>
            {() =>
              account && (
                <div className="flex flex-col gap-3">
                  <Facts
                    facts={[
                      ['Address', account.address],
                      ['Watches', account.imap ? `${account.imap.folder} at ${account.imap.host}` : 'Nothing'],
                      ['Sends through', account.smtp?.host ?? 'Nothing'],
                      ['Last checked', status?.checked_at ? formatAgo(status.checked_at) : 'Never'],
                    ]}
                  />
                  {status?.error && <Notice tone="danger">{status.error}</Notice>}
                </div>
              )
            }
          </Loaded>
        )}
      </Card>
      {account?.imap && <IntakeRules canSend={account.smtp !== null} />}
    </>
  );
}
