import { Pencil, Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ApiReply } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { type Assignee, AssigneeOptions, useAssignees } from '../../book/follow-up/assignees.tsx';
import { IconButton } from '../../ui/button.tsx';
import { confirmFirst } from '../../ui/confirm.tsx';
import { DialogButton, FormDialog } from '../../ui/dialog.tsx';
import { Checkbox, Field, Input, Select, Switch } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { Card, List, ListItem } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { changerOf } from '../saved.ts';

const PATH = '/api/settings/intake';
type Rules = ApiReply<'GET', typeof PATH>;
type Sender = Rules['senders'][number];

const save = changerOf(PATH);

function describeSender({ broker, assignee_id }: Sender, people: Assignee[]): string {
  return [broker, people.find(({ id }) => id === assignee_id)?.name].filter(Boolean).join(' · goes to ');
}

export function IntakeRules({ canSend }: { canSend: boolean }): ReactNode {
  return (
    <Loaded query={useApi(PATH)}>
      {(rules) => (
        <>
          <Senders rules={rules} />
          <NewSubmissions rules={rules} canSend={canSend} />
        </>
      )}
    </Loaded>
  );
}

function Senders({ rules }: { rules: Rules }): ReactNode {
  const people = useAssignees();
  const askToRemove = ({ from }: Sender): void =>
    confirmFirst({
      title: `Remove ${from}?`,
      description: 'Its new submissions will wait for a person.',
      submitLabel: 'Remove',
      onSubmit: () => save(({ senders }) => ({ senders: senders.filter((sender) => sender.from !== from) })),
    });
  const add = (
    <DialogButton icon={Plus} dialog={(close) => <SenderDialog rules={rules} onClose={close} />}>
      Allow a sender
    </DialogButton>
  );
  return (
    <Card
      title="Allowed senders"
      description="Their mail becomes a Book, if it passes DMARC. Other mail waits for a person."
      actions={add}
      flush
    >
      <List empty="None yet, so every message waits.">
        {rules.senders.map((sender) => (
          <ListItem key={sender.from} title={sender.from} detail={describeSender(sender, people)}>
            <DialogButton
              variant="ghost"
              size="icon"
              icon={Pencil}
              aria-label={`Edit ${sender.from}`}
              dialog={(close) => <SenderDialog rules={rules} sender={sender} onClose={close} />}
            />
            <IconButton icon={Trash2} label={`Remove ${sender.from}`} onClick={() => askToRemove(sender)} />
          </ListItem>
        ))}
      </List>
    </Card>
  );
}

function SenderDialog({ rules, sender, onClose }: { rules: Rules; sender?: Sender; onClose(): void }): ReactNode {
  const people = useAssignees();
  return (
    <FormDialog
      title={sender ? 'Edit sender' : 'Allow a sender'}
      submitLabel="Save"
      draft={`sender ${sender?.from ?? ''}`}
      saved={sender}
      theirs={sender && describeSender(sender, people)}
      onClose={onClose}
      onSubmit={({ text }) => {
        const typed = { from: text('from'), broker: text('broker'), assignee_id: text('assignee') || null };
        const withTyped = ({ senders }: Rules): Partial<Rules> => ({
          senders: [...senders.filter(({ from }) => from !== sender?.from), typed].sort((a, b) =>
            a.from.localeCompare(b.from),
          ),
        });
        return save(withTyped, sender && { senders: rules.senders });
      }}
    >
      <Field label="Address or domain" hint="A domain, such as broker.com, allows everyone at it.">
        <Input name="from" required maxLength={254} defaultValue={sender?.from} />
      </Field>
      <Field label="Broker">
        <Input name="broker" required maxLength={200} defaultValue={sender?.broker} />
      </Field>
      {people.length > 1 && (
        <Field label="Assignee">
          <Select name="assignee" defaultValue={sender?.assignee_id ?? ''}>
            <option value="">Nobody in particular</option>
            <AssigneeOptions people={people} />
          </Select>
        </Field>
      )}
    </FormDialog>
  );
}

function NewSubmissions({ rules, canSend }: { rules: Rules; canSend: boolean }): ReactNode {
  const people = useAssignees();
  const { share_among, receipt } = rules;
  const sharers = people.filter(({ id }) => share_among.includes(id)).map(({ name }) => name);
  return (
    <Card title="New submissions">
      <Form
        submitLabel="Save"
        draft="intake"
        saved={{ share_among, receipt }}
        theirs={`Shared among: ${sharers.join(', ') || 'nobody'}\nReceipt: ${receipt ? 'on' : 'off'}`}
        onSubmit={({ all, checked, seen }) =>
          save(() => ({ share_among: all('share'), receipt: checked('receipt') }), seen)
        }
      >
        <fieldset className="flex min-w-0 flex-col gap-1.5">
          <legend className="mb-1.5 font-medium">Share them among these people, least busy first</legend>
          {people.map(({ id, name }) => (
            <Checkbox key={id} name="share" value={id} label={name} defaultChecked={share_among.includes(id)} />
          ))}
        </fieldset>
        <Switch
          name="receipt"
          label="Send a receipt"
          hint={
            canSend
              ? 'The only mail that is sent automatically. Its wording is under Letters.'
              : 'It needs an SMTP server.'
          }
          defaultChecked={receipt}
        />
      </Form>
    </Card>
  );
}
