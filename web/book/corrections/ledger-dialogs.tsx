import type { ReactNode } from 'react';
import type { Statement, Transaction } from '../../api/types.ts';
import { Button } from '../../ui/button.tsx';
import { FormDialog } from '../../ui/dialog.tsx';
import { Field, Input, Options, Select } from '../../ui/fields.tsx';
import type { FormValues } from '../../ui/form.tsx';
import { useBookId } from '../book-context.ts';
import { DIRECTION_LABELS, directionOf } from '../vocabulary.ts';
import { changesTo } from './changes.ts';
import { useLatestRows } from './latest-rows.ts';
import { showFailure, useCorrect } from './use-correct.ts';

const AS_PRINTED = 'Enter it as the statement prints it. The statement is then reconciled again.';

interface RowValues {
  date: string;
  description: string;
  amount: number;
}

function MoneyField({ label, name, value }: { label: string; name: string; value: number | null }): ReactNode {
  return (
    <Field label={label}>
      <Input name={name} type="number" step="0.01" defaultValue={value?.toFixed(2)} />
    </Field>
  );
}

function RowFields({ initial }: { initial: RowValues }): ReactNode {
  return (
    <>
      <Field label="Date">
        <Input name="date" type="date" required defaultValue={initial.date} />
      </Field>
      <Field label="Description">
        <Input name="description" maxLength={1000} defaultValue={initial.description} />
      </Field>
      <div className="grid grid-cols-2 gap-3">
        <Field label="Direction">
          <Select name="direction" defaultValue={directionOf(initial)}>
            <Options values={['credit', 'debit']} labels={DIRECTION_LABELS} />
          </Select>
        </Field>
        <Field label="Amount">
          <Input
            name="amount"
            type="number"
            required
            min={0}
            step="0.01"
            defaultValue={initial.amount ? Math.abs(initial.amount).toFixed(2) : ''}
          />
        </Field>
      </div>
    </>
  );
}

function rowFrom(values: FormValues): RowValues {
  const sign = values.text('direction') === 'credit' ? 1 : -1;
  return {
    date: values.text('date'),
    description: values.text('description'),
    amount: sign * (values.number('amount') ?? 0),
  };
}

export function FixRowDialog({ row: opened, onClose }: { row: Transaction; onClose(): void }): ReactNode {
  const [row] = useLatestRows([opened]);
  const correct = useCorrect();
  const { date, description, amount, balance } = row;
  async function save(values: FormValues): Promise<void> {
    const changes = changesTo(row, { ...rowFrom(values), balance: values.number('balance') });
    if (changes) await correct('Fixed the row', { type: 'fix_row', transaction_id: row.id, ...changes });
  }
  const remove = (
    <Button
      className="mr-auto text-danger"
      onClick={() =>
        correct('Removed the row', { type: 'remove_row', transaction_id: row.id }).then(onClose, showFailure)
      }
    >
      Remove this row
    </Button>
  );
  return (
    <FormDialog
      title="Fix a misread row"
      description={AS_PRINTED}
      size="aside"
      submitLabel="Save"
      draft={`fix ${useBookId()} ${row.id}`}
      saved={{ date, description, amount, balance }}
      actions={remove}
      onClose={onClose}
      onSubmit={save}
    >
      <RowFields initial={row} />
      <MoneyField label="Balance printed beside it" name="balance" value={row.balance} />
    </FormDialog>
  );
}

interface StatementDialogProps {
  statement: Statement;
  onClose(): void;
}

export function figuresOf({ opening_balance, closing_balance, transaction_count }: Statement): object {
  return { opening_balance, closing_balance, transaction_count };
}

/** Starts from the gap, which gives the likeliest day and amount of a row that was missed. */
export function AddRowDialog({ statement, near, onClose }: StatementDialogProps & { near?: Transaction }): ReactNode {
  const correct = useCorrect();
  const save = (values: FormValues): Promise<void> =>
    correct('Added the row', {
      type: 'add_row',
      statement_id: statement.id,
      ...rowFrom(values),
      page: values.number('page') ?? undefined,
    });
  return (
    <FormDialog
      title="Add a missed row"
      description={AS_PRINTED}
      size="aside"
      submitLabel="Add row"
      draft={`new row ${useBookId()} ${statement.id}`}
      saved={figuresOf(statement)}
      onClose={onClose}
      onSubmit={save}
    >
      <RowFields
        initial={{
          date: statement.gaps.find(({ date }) => date)?.date ?? near?.date ?? '',
          description: '',
          amount: statement.discrepancy ?? 0,
        }}
      />
      {statement.pages.length > 0 && (
        <Field label="Printed on page">
          <Select name="page" defaultValue={near?.source.page}>
            <Options values={statement.pages.map(String)} />
          </Select>
        </Field>
      )}
    </FormDialog>
  );
}

export function FixBalancesDialog({ statement, onClose }: StatementDialogProps): ReactNode {
  const correct = useCorrect();
  async function save(values: FormValues): Promise<void> {
    const read = (name: 'opening_balance' | 'closing_balance'): number | undefined =>
      values.number(name) ?? statement[name] ?? undefined;
    const before = {
      opening_balance: statement.opening_balance ?? undefined,
      closing_balance: statement.closing_balance ?? undefined,
    };
    const changes = changesTo(before, {
      opening_balance: read('opening_balance'),
      closing_balance: read('closing_balance'),
    });
    if (changes)
      await correct('Fixed the balances', {
        type: 'fix_balances',
        statement_id: statement.id,
        ...changes,
      });
  }
  return (
    <FormDialog
      title="Fix the balances"
      description="A balance that is owed or overdrawn is negative."
      size="aside"
      draft={`balances ${useBookId()} ${statement.id}`}
      saved={figuresOf(statement)}
      submitLabel="Save"
      onClose={onClose}
      onSubmit={save}
    >
      <MoneyField label="Opening balance" name="opening_balance" value={statement.opening_balance} />
      <MoneyField label="Closing balance" name="closing_balance" value={statement.closing_balance} />
    </FormDialog>
  );
}
