import type { ReactNode } from 'react';
import type { Account, Statement } from '../../api/types.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { Field, Input, Options, Select, Switch } from '../../ui/fields.tsx';
import type { FormValues } from '../../ui/form.tsx';
import { useBookId } from '../book-context.ts';
import { changesTo } from '../corrections/changes.ts';
import { figuresOf } from '../corrections/ledger-dialogs.tsx';
import { useCorrect } from '../corrections/use-correct.ts';

const TYPES: Record<Account['type'], string> = {
  checking: 'Checking',
  savings: 'Savings',
  credit_card: 'Credit card',
  loan: 'Loan',
  other: 'Other',
};

interface Props {
  account: Account;
  statement: Statement;
  onClose(): void;
}

export function FixStatementDialog({ account, statement, onClose }: Props): ReactNode {
  const correct = useCorrect();
  const before = {
    period_start: statement.period_start ?? undefined,
    period_end: statement.period_end ?? undefined,
    bank: account.bank ?? undefined,
    account_type: account.type,
    reverse_signs: false,
  };
  async function save({ text, checked }: FormValues): Promise<void> {
    const changes = changesTo(before, {
      period_start: text('period_start'),
      period_end: text('period_end'),
      bank: text('bank') || before.bank,
      account_type: text('account_type') as Account['type'],
      reverse_signs: checked('reverse_signs'),
    });
    if (changes)
      await correct('Fixed the statement', { type: 'fix_statement', statement_id: statement.id, ...changes });
  }
  return (
    <FormDialog
      title="Fix the period or account"
      description="The bank and the type apply to every statement of this account."
      size="aside"
      draft={`statement ${useBookId()} ${statement.id}`}
      saved={{ ...before, ...figuresOf(statement) }}
      submitLabel="Save"
      onClose={onClose}
      onSubmit={save}
    >
      <div className="grid grid-cols-2 gap-3">
        <Field label="First day">
          <Input name="period_start" type="date" required defaultValue={before.period_start} />
        </Field>
        <Field label="Last day">
          <Input name="period_end" type="date" required defaultValue={before.period_end} />
        </Field>
      </div>
      <Field label="Bank">
        <Input name="bank" maxLength={200} defaultValue={before.bank} />
      </Field>
      <Field label="Type of account">
        <Select name="account_type" defaultValue={account.type}>
          <Options values={Object.keys(TYPES)} labels={TYPES} />
        </Select>
      </Field>
      <Switch
        name="reverse_signs"
        label="Swap money in and money out"
        hint="For this statement only. Use it when a card’s purchases were read as deposits."
      />
    </FormDialog>
  );
}
