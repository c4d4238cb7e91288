import type { ReactNode } from 'react';
import { type ApiReply, api } from '../api/client.ts';
import { refresh, useApi } from '../api/queries.ts';
import { useHasRole } from '../api/session.ts';
import { Button } from '../ui/button.tsx';
import { confirmFirst } from '../ui/confirm.tsx';
import { DialogButton, FormDialog } from '../ui/dialog.tsx';
import { Field, Input } from '../ui/fields.tsx';
import type { FormValues } from '../ui/form.tsx';
import { Card } from '../ui/layout.tsx';
import { Loaded, Notice } from '../ui/states.tsx';
import { CopyField } from './copy-field.tsx';
import { GmailAccount } from './gmail-account.tsx';

export function GmailSettings(): ReactNode {
  const isAdmin = useHasRole('admin');
  return (
    <Card
      title="Gmail"
      description="Make Books of attachments, and let the agent read your mail in the chats that you choose."
      actions={isAdmin && <ClientButton />}
    >
      <Loaded query={useApi('/api/gmail')}>
        {(gmail) =>
          gmail.status === 'not_set_up' && isAdmin ? (
            <Notice>Gmail needs a Google OAuth client first.</Notice>
          ) : (
            <GmailAccount gmail={gmail} />
          )
        }
      </Loaded>
    </Card>
  );
}

function ClientButton(): ReactNode {
  const client = useApi('/api/settings/gmail').data;
  if (!client) return null;
  return (
    <DialogButton dialog={(close) => <ClientDialog client={client} onClose={close} />}>
      {client.client_id ? 'OAuth client' : 'Add OAuth client'}
    </DialogButton>
  );
}

interface ClientDialogProps {
  client: ApiReply<'GET', '/api/settings/gmail'>;
  onClose(): void;
}

function ClientDialog({ client, onClose }: ClientDialogProps): ReactNode {
  const forget = (): void => {
    onClose();
    confirmFirst({
      title: 'Remove the OAuth client?',
      description: 'Gmail stops working for everyone here until a client is added again.',
      submitLabel: 'Remove',
      onSubmit: () => api.delete('/api/settings/gmail').then(() => refresh('/api/settings/gmail', '/api/gmail')),
    });
  };
  async function save(values: FormValues): Promise<void> {
    const body = { client_id: values.text('client_id'), client_secret: values.text('client_secret') };
    await api.put('/api/settings/gmail', { body });
    await refresh('/api/settings/gmail', '/api/gmail');
  }
  return (
    <FormDialog
      title="Google OAuth client"
      description="In Google Cloud, enable the Gmail API and create an OAuth client of the type Web application. Choose the Internal audience, or publish the app: in testing, connections end after seven days."
      submitLabel="Save"
      onSubmit={save}
      onClose={onClose}
      actions={client.client_id && <Button onClick={forget}>Remove</Button>}
    >
      <CopyField label="Authorised redirect URI" text={client.redirect_uri} />
      <Field label="Client ID">
        <Input name="client_id" required autoComplete="off" defaultValue={client.client_id ?? ''} />
      </Field>
      <Field label="Client secret">
        <Input name="client_secret" type="password" required autoComplete="off" />
      </Field>
    </FormDialog>
  );
}
