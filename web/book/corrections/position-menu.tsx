import { Merge, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Position, PositionType } from '../../api/types.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { Checkbox, Field, Input, Options, Select } from '../../ui/fields.tsx';
import type { FormValues } from '../../ui/form.tsx';
import { formatMoney, labelOf } from '../../ui/format.ts';
import { MenuItem, MoreMenu } from '../../ui/menu.tsx';
import { useBook, useBookId } from '../book-context.ts';
import { POSITION_STATUSES, POSITION_TYPE_LABELS, POSITION_TYPES } from '../vocabulary.ts';
import { changesTo } from './changes.ts';
import { ExcludeItem } from './exclude-item.tsx';
import { useCorrect } from './use-correct.ts';

/** Tells apart two advances from one funder. */
export function describePosition({ lender, payment_amount, currency, frequency, status }: Position): string {
  const often = frequency === 'irregular' ? 'at irregular times' : frequency;
  const payments = payment_amount === null ? 'no payment yet' : `${formatMoney(payment_amount, currency)} ${often}`;
  return `${lender} · ${payments} · ${labelOf(status).toLowerCase()}`;
}

export function PositionTypeField({ initial = 'mca' }: { initial?: PositionType }): ReactNode {
  return (
    <Field label="Type">
      <Select name="type" defaultValue={initial}>
        <Options values={POSITION_TYPES} labels={POSITION_TYPE_LABELS} />
      </Select>
    </Field>
  );
}

export function PositionMenu({ position }: { position: Position }): ReactNode {
  const { id, lender, status } = position;
  const others = useBook().data.parsed.positions.filter(
    (other) => other.id !== id && other.currency === position.currency,
  );
  const bookId = useBookId();
  const correct = useCorrect();
  const [open, setOpen] = useState<'edit' | 'merge' | null>(null);
  const close = (): void => setOpen(null);

  async function edit(values: FormValues): Promise<void> {
    const changes = changesTo(
      { lender, status, position_type: position.type },
      {
        lender: values.text('lender'),
        status: values.text('status') as Position['status'],
        position_type: values.text('type') as PositionType,
      },
    );
    if (changes) await correct('Changed the position', { type: 'edit_position', position_id: id, ...changes });
  }

  async function merge(values: FormValues): Promise<void> {
    if (!values.checked('others')) throw new Error('Choose at least one position.');
    await correct('Merged the positions', {
      type: 'merge_positions',
      position_ids: [id, ...values.all('others')],
    });
  }

  return (
    <>
      <MoreMenu label={`Change ${lender}`}>
        <MenuItem icon={Pencil} onSelect={() => setOpen('edit')}>
          Edit
        </MenuItem>
        <MenuItem icon={Merge} disabled={others.length === 0} onSelect={() => setOpen('merge')}>
          Merge with another
        </MenuItem>
        <ExcludeItem
          name={lender}
          ids={[id]}
          excluded={position.excluded}
          exclusion={{ type: 'exclude_position', position_id: id }}
        />
      </MoreMenu>
      {open === 'edit' && (
        <FormDialog
          title="Edit position"
          submitLabel="Save"
          draft={`position ${bookId} ${id}`}
          saved={{ lender, type: position.type, status }}
          onClose={close}
          onSubmit={edit}
        >
          <Field label="Lender">
            <Input name="lender" required defaultValue={lender} />
          </Field>
          <PositionTypeField initial={position.type} />
          <Field label="Status" hint="Only active positions count towards holdback.">
            <Select name="status" defaultValue={status}>
              <Options values={POSITION_STATUSES} />
            </Select>
          </Field>
        </FormDialog>
      )}
      {open === 'merge' && (
        <FormDialog
          title={`Merge into ${lender}`}
          description="Their rows move to this position."
          submitLabel="Merge"
          onClose={close}
          onSubmit={merge}
        >
          {others.map((other) => (
            <Checkbox key={other.id} name="others" value={other.id} label={describePosition(other)} />
          ))}
        </FormDialog>
      )}
    </>
  );
}
