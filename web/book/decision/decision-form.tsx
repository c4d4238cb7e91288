import { type ReactNode, useState } from 'react';
import { toast } from 'sonner';
import type { DealStatus } from '../../api/types.ts';
import { Checkbox, Field, Options, Select, Textarea } from '../../ui/fields.tsx';
import { Form, type FormValues } from '../../ui/form.tsx';
import { Card } from '../../ui/layout.tsx';
import { useBook } from '../book-context.ts';
import { showFailure } from '../corrections/use-correct.ts';
import { DEAL_STATUSES } from '../statuses.tsx';
import { editBook, useStoredBook } from '../stored-book.ts';
import type { Notes } from './use-notes.ts';

export function DecisionForm({ notes }: { notes: Notes }): ReactNode {
  const book = useStoredBook();
  const { data, canEdit } = useBook();
  const [choice, setChoice] = useState<{ from: DealStatus; to: DealStatus }>();
  const status = choice?.from === book.deal_status ? choice.to : book.deal_status;
  const failures = data.analytics.screening.rules
    .filter(({ result }) => result === 'fail')
    .map(({ message }) => message);
  const flags = data.analytics.red_flags.filter(({ severity }) => severity !== 'low').map(({ title }) => title);
  const altered = data.parsed.tampering.some(({ risk }) => risk === 'high' || risk === 'medium');
  const doubts = [
    altered ? 'A document shows signs of tampering' : [],
    data.analytics.unreconciled ? 'A statement does not add up' : [],
  ].flat();
  const reasons = [...new Set([...book.decline_reasons, ...failures, ...doubts, ...flags])];

  async function save(values: FormValues): Promise<void> {
    const decline_reasons = [...values.all('reason'), ...values.lines('other')];
    await Promise.all([notes.save(), editBook(book.id, { deal_status: status, decline_reasons })]);
    setChoice(undefined);
    toast('Saved the decision');
  }

  return (
    <Card title="Decision">
      <Form submitLabel="Save decision" readOnly={!canEdit} onSubmit={save}>
        <Field label="Deal status">
          <Select
            value={status}
            onChange={({ target }) => setChoice({ from: book.deal_status, to: target.value as DealStatus })}
          >
            <Options values={DEAL_STATUSES} />
          </Select>
        </Field>
        {status === 'declined' && (
          <fieldset key={book.decline_reasons.join()} className="flex min-w-0 flex-col gap-2">
            <legend className="mb-2 font-medium">Decline reasons</legend>
            {reasons.map((reason) => (
              <Checkbox
                key={reason}
                name="reason"
                value={reason}
                label={reason}
                defaultChecked={(book.decline_reasons.length > 0 ? book.decline_reasons : failures).includes(reason)}
              />
            ))}
            <Textarea name="other" rows={2} aria-label="Other reasons" placeholder="Other reasons, one a line" />
          </fieldset>
        )}
        <Field label="Notes" hint="Saved as you leave the field, and printed on the one-page summary.">
          <Textarea
            name="notes"
            rows={7}
            maxLength={20_000}
            value={notes.text}
            onChange={({ target }) => notes.type(target.value)}
            onBlur={() => notes.save().catch(showFailure)}
          />
        </Field>
      </Form>
    </Card>
  );
}
