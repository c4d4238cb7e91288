import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Correction, Parsed } from '../../api/types.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { FormDialog } from '../../ui/dialog.tsx';
import { Field, Input } from '../../ui/fields.tsx';
import type { FormValues } from '../../ui/form.tsx';
import { useBook, useBookId } from '../book-context.ts';
import { changesTo } from './changes.ts';
import { useCorrect } from './use-correct.ts';

const DETAILS = [
  ['name', 'Legal name'],
  ['dba', 'Trading as'],
  ['address', 'Address'],
  ['phone', 'Phone'],
  ['ein', 'EIN'],
  ['industry', 'Industry'],
  ['started_on', 'Started on'],
] as const;
type Details = Record<(typeof DETAILS)[number][0], string | null>;

export function BusinessDialog({ onClose }: { onClose(): void }): ReactNode {
  const { business, owners } = useBook().data.parsed;
  const correct = useCorrect();

  async function save(values: FormValues): Promise<void> {
    const details = changesTo(
      business,
      Object.fromEntries(DETAILS.map(([key]) => [key, values.text(key) || null])) as Details,
    );
    const named = values.all('line').map((line) => ({
      name: values.text(`owner${line}`),
      ownership_percent: values.number(`share${line}`),
    }));
    const corrections: Correction[] = [];
    if (details) corrections.push({ type: 'edit_business', ...details });
    if (JSON.stringify(named) !== JSON.stringify(owners)) corrections.push({ type: 'set_owners', owners: named });
    if (corrections.length > 0) await correct('Saved the business’s details', ...corrections);
  }

  return (
    <FormDialog
      title="Business and owners"
      description="Transfers that name an owner are tagged as the owner’s money."
      size="lg"
      draft={`business of ${useBookId()}`}
      saved={{ business, owners }}
      submitLabel="Save"
      onClose={onClose}
      onSubmit={save}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        {DETAILS.map(([key, label]) => (
          <Field key={key} label={label} className={key === 'address' ? 'sm:col-span-2' : ''}>
            <Input name={key} type={key === 'started_on' ? 'date' : 'text'} defaultValue={business[key] ?? ''} />
          </Field>
        ))}
      </div>
      <OwnerFields owners={owners} />
    </FormDialog>
  );
}

function OwnerFields({ owners }: { owners: Parsed['owners'] }): ReactNode {
  const [lines, setLines] = useState(() => owners.map((_owner, index) => index));
  return (
    <>
      {lines.map((line) => (
        <div key={line} className="flex items-end gap-3">
          <input type="hidden" name="line" value={line} />
          <Field label="Owner" className="flex-1">
            <Input name={`owner${line}`} required defaultValue={owners[line]?.name} />
          </Field>
          <Field label="Share, %" className="w-24">
            <Input
              name={`share${line}`}
              type="number"
              min={0}
              max={100}
              step="any"
              defaultValue={owners[line]?.ownership_percent ?? ''}
            />
          </Field>
          <IconButton
            icon={X}
            label="Remove this owner"
            onClick={() => setLines(lines.filter((other) => other !== line))}
          />
        </div>
      ))}
      <Button
        icon={Plus}
        data-repeats
        className="self-start"
        onClick={() => setLines([...lines, Math.max(owners.length, ...lines) + 1])}
      >
        Add an owner
      </Button>
    </>
  );
}
