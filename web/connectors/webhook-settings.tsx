import { useQuery } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type ApiReply, api } from '../api/client.ts';
import { apiQuery, refresh, useAction, useApi } from '../api/queries.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Dialog, DialogButton, FormDialog } from '../ui/dialog.tsx';
import { Checkbox, Field, Input } from '../ui/fields.tsx';
import { Form, type FormValues } from '../ui/form.tsx';
import { formatAgo, labelOf, plural } from '../ui/format.ts';
import { Card, List, ListItem } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { CopyField } from './copy-field.tsx';

type Webhook = ApiReply<'GET', '/api/webhooks'>['webhooks'][number];
interface WebhookDialogProps {
  webhook: Webhook;
  onClose(): void;
}

const DELIVERIES = '/api/webhooks/{id}/deliveries';
const TONES = { pending: 'warning', delivered: 'positive', failed: 'danger' } as const;
const EVENTS: [Webhook['events'][number], string][] = [
  ['book.ready', 'A Book’s documents have been read'],
  ['book.failed', 'None of them could be read'],
  ['book.changed', 'A Book has changed'],
  ['book.deleted', 'A Book was deleted'],
  ['offer.saved', 'An offer was saved'],
  ['offer.sent', 'An offer was sent'],
  ['offer.withdrawn', 'An offer was withdrawn'],
  ['decision.requested', 'An approval waits for a second person'],
  ['decision.recorded', 'A deal was approved, declined or funded'],
  ['outcome.recorded', 'A funded deal was given an outcome'],
];

export function WebhookSettings(): ReactNode {
  return (
    <Card
      title="Webhooks"
      description="Signed messages that tell your own systems about Books."
      flush
      actions={<DialogButton dialog={(close) => <AddDialog onClose={close} />}>Add webhook</DialogButton>}
    >
      <Loaded query={useApi('/api/webhooks')}>
        {({ webhooks }) => (
          <List empty="None yet.">
            {webhooks.map((webhook) => (
              <ListItem key={webhook.id} title={webhook.url} detail={webhook.events.join(', ')}>
                {webhook.allow_private && <Badge>Private</Badge>}
                <DialogButton size="sm" dialog={(close) => <DeliveriesDialog webhook={webhook} onClose={close} />}>
                  Deliveries
                </DialogButton>
                <DialogButton
                  variant="ghost"
                  size="icon"
                  icon={Trash2}
                  aria-label={`Delete ${webhook.url}`}
                  dialog={(close) => <DeleteDialog webhook={webhook} onClose={close} />}
                />
              </ListItem>
            ))}
          </List>
        )}
      </Loaded>
    </Card>
  );
}

function AddDialog({ onClose }: { onClose(): void }): ReactNode {
  const [secret, setSecret] = useState<string | null>(null);
  async function add(values: FormValues): Promise<void> {
    const events = EVENTS.map(([type]) => type).filter(values.checked);
    const body = { url: values.text('url'), events, allow_private: values.checked('allow_private') };
    setSecret((await api.post('/api/webhooks', { body })).secret);
    await refresh('/api/webhooks');
  }
  if (secret) {
    return (
      <Dialog title="Webhook added" description="Copy its secret now: it is not shown again." onClose={onClose}>
        <CopyField label="Signing secret" text={secret} />
      </Dialog>
    );
  }
  return (
    <Dialog title="Add webhook" onClose={onClose}>
      <Form submitLabel="Add" onSubmit={add}>
        <Field label="Address">
          <Input name="url" type="url" required placeholder="https://example.com/hooks/underwright" />
        </Field>
        <fieldset className="flex flex-col gap-2">
          <legend className="mb-2 font-medium">Send when</legend>
          {EVENTS.map(([type, label]) => (
            <Checkbox key={type} name={type} defaultChecked label={label} />
          ))}
        </fieldset>
        <div className="border-t pt-4">
          <Checkbox name="allow_private" label="Allow a private address: this is our own server" />
        </div>
      </Form>
    </Dialog>
  );
}

function DeleteDialog({ webhook: { id, url }, onClose }: WebhookDialogProps): ReactNode {
  return (
    <FormDialog
      title="Delete this webhook?"
      description={`${new URL(url).host} will be sent nothing more, even what is waiting.`}
      variant="danger"
      submitLabel="Delete"
      onSubmit={() => api.delete('/api/webhooks/{id}', { params: { id } }).then(() => refresh('/api/webhooks'))}
      onClose={onClose}
    />
  );
}

function DeliveriesDialog({ webhook: { id, url }, onClose }: WebhookDialogProps): ReactNode {
  const query = useQuery({ ...apiQuery(DELIVERIES, { params: { id } }), refetchInterval: 2000 });
  const test = useAction(() => api.post('/api/webhooks/{id}/test', { params: { id } }), { refresh: [DELIVERIES] });
  const retry = useAction(
    (delivery: string) => api.post(`${DELIVERIES}/{delivery}/retry`, { params: { id, delivery } }),
    { refresh: [DELIVERIES] },
  );
  return (
    <Dialog title="Deliveries" description={`The latest to ${new URL(url).host}.`} size="lg" onClose={onClose}>
      <Button busy={test.isPending} onClick={() => test.mutate()}>
        Send a test
      </Button>
      <div className="mt-3 rounded-lg border">
        <Loaded query={query}>
          {({ deliveries }) => (
            <List empty="Nothing has been sent yet.">
              {deliveries.map(({ id: delivery, event, status, attempts, error, book_name }) => (
                <ListItem
                  key={delivery}
                  title={event.data.book_id ? `${event.type} · ${book_name ?? 'A deleted Book'}` : event.type}
                  detail={[formatAgo(event.timestamp), plural(attempts, 'attempt'), error].filter(Boolean).join(' · ')}
                >
                  <Badge tone={TONES[status]}>{labelOf(status)}</Badge>
                  <Button size="sm" onClick={() => retry.mutate(delivery)}>
                    Send again
                  </Button>
                </ListItem>
              ))}
            </List>
          )}
        </Loaded>
      </div>
    </Dialog>
  );
}
