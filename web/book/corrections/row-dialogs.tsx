import { type ReactNode, useState } from 'react';
import { toast } from 'sonner';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import type { Category, PositionType, Tag, Transaction } from '../../api/types.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { Checkbox, Field, Input, Options, Select } from '../../ui/fields.tsx';
import type { FormValues } from '../../ui/form.tsx';
import { labelOf, plural } from '../../ui/format.ts';
import { useBook, useBookId } from '../book-context.ts';
import { directionOf, TAGS } from '../vocabulary.ts';
import { type SomeRows, tally, useLatestRows } from './latest-rows.ts';
import { describePosition, PositionTypeField } from './position-menu.tsx';
import { changeBook, useCorrect } from './use-correct.ts';

export interface RowsDialogProps {
  rows: SomeRows;
  onClose(): void;
}

export const idsOf = (rows: Transaction[]): string[] => rows.map(({ id }) => id);

const draftName = (bookId: string, rows: SomeRows): string => `${bookId} ${rows[0].id} ${rows.length}`;

export async function saveAsRule(bookId: string, row: Transaction): Promise<void> {
  const call = { params: { id: bookId, transaction: row.id }, seen: { tag: row.tag } };
  const rule = await changeBook(bookId, () => api.post('/api/books/{id}/transactions/{transaction}/rule', call));
  toast(`Saved a rule for all Books: “${rule.text}” is ${labelOf(rule.tag).toLowerCase()}`);
}

/** For rows whose money all moves the same way. */
export function TagDialog({ rows: opened, onClose }: RowsDialogProps): ReactNode {
  const rows = useLatestRows(opened);
  const [first] = rows;
  const bookId = useBookId();
  const correct = useCorrect();
  const categories = useApi('/api/policy/vocabulary').data?.categories ?? [];

  async function save(values: FormValues): Promise<void> {
    const tag = values.text('tag') as Tag;
    const details = {
      category: (values.text('category') || undefined) as Category | undefined,
      reason: values.text('reason') || undefined,
    };
    await correct(`Tagged ${plural(rows.length, 'row')} as ${labelOf(tag).toLowerCase()}`, {
      type: 'retag',
      transaction_ids: idsOf(rows),
      tag,
      ...details,
    });
    if (values.checked('rule')) await saveAsRule(bookId, { ...first, tag });
  }

  return (
    <FormDialog
      title={`Tag ${plural(rows.length, 'row')}`}
      submitLabel="Save"
      draft={`tag ${draftName(bookId, rows)}`}
      saved={{
        tag: tally(rows, ({ tag }) => labelOf(tag)),
        category: tally(rows, ({ category }) => labelOf(category)),
      }}
      onClose={onClose}
      onSubmit={save}
    >
      <Field label="Tag">
        <Select name="tag" defaultValue={first.tag}>
          <Options values={TAGS[directionOf(first)]} />
        </Select>
      </Field>
      <Field label="Category">
        <Select name="category">
          <option value="">The usual one for this tag</option>
          <Options values={categories.toSorted()} />
        </Select>
      </Field>
      <Field label="Reason" hint="Optional. Shown with the row and in the workbook.">
        <Input name="reason" maxLength={1000} />
      </Field>
      {rows.every(({ counterparty }) => counterparty === first.counterparty) && (
        <Checkbox
          name="rule"
          label={`Save as a rule: tag ${first.counterparty ?? 'rows like this'} the same way in every Book`}
        />
      )}
    </FormDialog>
  );
}

export function CounterpartyDialog({ rows: opened, onClose }: RowsDialogProps): ReactNode {
  const rows = useLatestRows(opened);
  const correct = useCorrect();
  const save = (values: FormValues): Promise<void> =>
    correct('Renamed the counterparty', {
      type: 'rename_counterparty',
      transaction_ids: idsOf(rows),
      counterparty: values.text('name'),
    });
  return (
    <FormDialog
      title={`Counterparty of ${plural(rows.length, 'row')}`}
      submitLabel="Save"
      draft={`counterparty ${draftName(useBookId(), rows)}`}
      saved={{ counterparty: tally(rows, ({ counterparty }) => counterparty) }}
      onClose={onClose}
      onSubmit={save}
    >
      <Field label="Name" hint="Rows with the same name are grouped as one counterparty.">
        <Input name="name" required maxLength={200} defaultValue={rows[0].counterparty ?? ''} />
      </Field>
    </FormDialog>
  );
}

export function PositionDialog({ rows: opened, onClose }: RowsDialogProps): ReactNode {
  const rows = useLatestRows(opened);
  const { positions } = useBook().data.parsed;
  const correct = useCorrect();
  const [choice, setChoice] = useState(rows[0].position_id ?? 'new');
  const transaction_ids = idsOf(rows);

  function save(values: FormValues): Promise<void> {
    if (choice === 'none')
      return correct('Took the rows out of debt', { type: 'assign_position', transaction_ids, position_id: null });
    if (choice !== 'new')
      return correct('Assigned to the position', { type: 'assign_position', transaction_ids, position_id: choice });
    const position = { lender: values.text('lender'), position_type: values.text('type') as PositionType };
    return correct(`Created a position for ${position.lender}`, {
      type: 'create_position',
      transaction_ids,
      ...position,
    });
  }

  return (
    <FormDialog
      title={`Position of ${plural(rows.length, 'row')}`}
      description="Money in becomes its funding, and money out its payments."
      submitLabel="Save"
      draft={`position ${draftName(useBookId(), rows)}`}
      saved={{
        tag: tally(rows, ({ tag }) => labelOf(tag)),
        position: tally(rows, (row) => positions.find(({ id }) => id === row.position_id)?.lender),
      }}
      onClose={onClose}
      onSubmit={save}
    >
      <Field label="Position">
        <Select name="position" value={choice} onChange={({ target }) => setChoice(target.value)}>
          <option value="new">A new position</option>
          {positions.map((position) => (
            <option key={position.id} value={position.id}>
              {describePosition(position)}
            </option>
          ))}
          {rows.some(({ position_id }) => position_id) && <option value="none">None: this is not debt</option>}
        </Select>
      </Field>
      {choice === 'new' && (
        <>
          <Field label="Lender">
            <Input name="lender" required maxLength={200} defaultValue={rows[0].counterparty ?? ''} />
          </Field>
          <PositionTypeField />
        </>
      )}
    </FormDialog>
  );
}
