import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { DialogButton, FormDialog } from '../../ui/dialog.tsx';
import { Field, Input, Options, Select, Textarea } from '../../ui/fields.tsx';
import type { FormValues } from '../../ui/form.tsx';
import { formatDate, labelOf } from '../../ui/format.ts';
import { Card, List, ListItem } from '../../ui/layout.tsx';
import { useBook } from '../book-context.ts';
import { useStoredBook } from '../stored-book.ts';
import { type Deal, refreshDeal } from './use-deal.ts';

type Outcome = Deal['outcomes'][number]['outcome'];
const OUTCOMES: Outcome[] = ['performing', 'paid_off', 'renewed', 'defaulted'];

export function Outcomes({ outcomes }: Pick<Deal, 'outcomes'>): ReactNode {
  const { id } = useStoredBook();
  const { canEdit } = useBook();
  async function record({ text, seen }: FormValues): Promise<void> {
    const body = { outcome: text('outcome') as Outcome, as_of: text('as_of') || undefined, note: text('note') };
    await api.post('/api/books/{id}/outcomes', { params: { id }, body, seen });
    await refreshDeal();
  }
  const dialog = (close: () => void): ReactNode => (
    <FormDialog
      title="Record an outcome"
      submitLabel="Record"
      draft={`outcome ${id}`}
      saved={{ outcome: outcomes.at(-1)?.outcome ?? null }}
      onClose={close}
      onSubmit={record}
    >
      <Field label="Outcome">
        <Select name="outcome">
          <Options values={OUTCOMES} />
        </Select>
      </Field>
      <Field label="As of" hint="Today, if left empty.">
        <Input name="as_of" type="date" />
      </Field>
      <Field label="Note">
        <Textarea name="note" maxLength={2000} />
      </Field>
    </FormDialog>
  );
  const button = (
    <DialogButton size="sm" dialog={dialog}>
      Record an outcome
    </DialogButton>
  );
  return (
    <Card title="Outcome" actions={canEdit && button} flush>
      <List empty="None is recorded yet.">
        {outcomes.toReversed().map((each) => (
          <ListItem
            key={each.id}
            title={`${labelOf(each.outcome)}, as of ${formatDate(each.as_of)}`}
            detail={[each.recorded_by, each.note].filter(Boolean).join(': ')}
          />
        ))}
      </List>
    </Card>
  );
}
