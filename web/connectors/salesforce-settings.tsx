import type { ReactNode } from 'react';
import { type ApiReply, api } from '../api/client.ts';
import { refresh, useApi } from '../api/queries.ts';
import { Button } from '../ui/button.tsx';
import { confirmFirst } from '../ui/confirm.tsx';
import { DialogButton, FormDialog } from '../ui/dialog.tsx';
import { Field, Input } from '../ui/fields.tsx';
import type { FormValues } from '../ui/form.tsx';
import { Card } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { MappingForm } from './salesforce-mapping.tsx';

const PATH = '/api/settings/salesforce';
type Connection = ApiReply<'GET', typeof PATH>['connection'];

export function SalesforceSettings(): ReactNode {
  return (
    <Loaded query={useApi(PATH)}>
      {(setUp) => (
        <Card
          title="Salesforce"
          description={
            setUp.connection
              ? `Connected to ${new URL(setUp.connection.url).host}`
              : 'Keep a record’s fields and workbook up to date with its Book.'
          }
          actions={
            <DialogButton dialog={(close) => <ConnectionDialog connection={setUp.connection} onClose={close} />}>
              {setUp.connection ? 'Connection' : 'Connect Salesforce'}
            </DialogButton>
          }
        >
          {setUp.connection && <MappingForm key={setUp.connection.url} setUp={setUp} />}
        </Card>
      )}
    </Loaded>
  );
}

function ConnectionDialog({ connection, onClose }: { connection: Connection; onClose(): void }): ReactNode {
  const disconnect = (): void => {
    onClose();
    confirmFirst({
      title: 'Disconnect Salesforce?',
      description: 'No Book is synced until it is connected again, which needs the consumer secret.',
      submitLabel: 'Disconnect',
      onSubmit: () => api.delete(`${PATH}/connection`).then(() => refresh(PATH)),
    });
  };
  async function connect({ text }: FormValues): Promise<void> {
    const body = { url: text('url'), client_id: text('client_id'), client_secret: text('client_secret') };
    await api.put(`${PATH}/connection`, { body });
    await refresh(PATH, '/api/salesforce/fields');
  }
  return (
    <FormDialog
      title="Connect Salesforce"
      description="In Setup, create an External Client App with the api scope, turn on its client credentials flow, and choose a Run As user."
      submitLabel="Connect"
      onSubmit={connect}
      onClose={onClose}
      actions={connection && <Button onClick={disconnect}>Disconnect</Button>}
    >
      <Field label="My Domain address">
        <Input name="url" required defaultValue={connection?.url} placeholder="https://acme.my.salesforce.com" />
      </Field>
      <Field label="Consumer key">
        <Input name="client_id" required autoComplete="off" defaultValue={connection?.client_id} />
      </Field>
      <Field label="Consumer secret">
        <Input name="client_secret" type="password" required autoComplete="off" />
      </Field>
    </FormDialog>
  );
}
