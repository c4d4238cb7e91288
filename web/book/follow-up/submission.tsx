import type { ReactNode } from 'react';
import { type ApiReply, api } from '../../api/client.ts';
import { refresh, useApi } from '../../api/queries.ts';
import { DialogButton, FormDialog } from '../../ui/dialog.tsx';
import { Field, Input, Select } from '../../ui/fields.tsx';
import type { FormValues } from '../../ui/form.tsx';
import { formatMoney, UNKNOWN } from '../../ui/format.ts';
import { Card, Facts } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { useBook, useBookId } from '../book-context.ts';
import { AssigneeOptions, useAssignees } from './assignees.tsx';
import { BrokerField } from './broker-field.tsx';

const PATH = '/api/books/{id}/submission';
type Submission = ApiReply<'GET', typeof PATH>;

export function SubmissionCard(): ReactNode {
  const id = useBookId();
  const { canEdit, currency } = useBook();
  const query = useApi(PATH, { params: { id } });
  const saved = query.data;
  const edit = canEdit && saved && (
    <DialogButton size="sm" variant="ghost" dialog={(close) => <SubmissionDialog saved={saved} onClose={close} />}>
      Edit
    </DialogButton>
  );
  return (
    <Card title="Submission" actions={edit}>
      <Loaded query={query}>
        {({ assignee, broker, broker_email, amount_asked }) => (
          <Facts
            facts={[
              ['Assignee', assignee?.name ?? UNKNOWN],
              ['Broker', broker ?? UNKNOWN],
              ['Letters go to', broker_email ?? UNKNOWN],
              ['Amount asked', formatMoney(amount_asked, currency)],
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}

function SubmissionDialog({ saved, onClose }: { saved: Submission; onClose(): void }): ReactNode {
  const id = useBookId();
  const people = useAssignees();
  async function save({ text, number, seen }: FormValues): Promise<void> {
    const body = {
      broker: text('broker') || null,
      broker_email: text('broker_email') || null,
      // Left as they are, they go on following the application, and a member who is now a viewer.
      ...(number('amount_asked') !== saved.amount_asked && { amount_asked: number('amount_asked') }),
      ...(text('assignee') !== (saved.assignee?.id ?? '') && { assignee_id: text('assignee') || null }),
    };
    await api.patch(PATH, { params: { id }, body, seen });
    await refresh(PATH, '/api/queue');
  }
  const former = saved.assignee && !people.some((person) => person.id === saved.assignee?.id) ? [saved.assignee] : [];
  return (
    <FormDialog
      title="Submission"
      submitLabel="Save"
      draft={`submission ${id}`}
      saved={saved}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label="Assignee">
        <Select name="assignee" defaultValue={saved.assignee?.id ?? ''}>
          <option value="">Nobody</option>
          <AssigneeOptions people={[...former, ...people]} />
        </Select>
      </Field>
      <BrokerField broker={saved.broker} />
      <Field label="Letters go to">
        <Input name="broker_email" type="email" defaultValue={saved.broker_email ?? ''} />
      </Field>
      <Field label="Amount asked" hint="Leave it empty to take the amount on the application.">
        <Input name="amount_asked" type="number" min={1} step="0.01" defaultValue={saved.amount_asked ?? ''} />
      </Field>
    </FormDialog>
  );
}
