import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Correction } from '../../api/types.ts';
import { DialogButton, FormDialog } from '../../ui/dialog.tsx';
import { Field, Input } from '../../ui/fields.tsx';
import type { FormValues } from '../../ui/form.tsx';
import { useBook } from '../book-context.ts';
import { useCorrect } from '../corrections/use-correct.ts';
import { fieldLabel, kindOf, type Value } from './form-fields.ts';

interface CorrectFormProps {
  formId: string;
  /** What is being corrected, for the dialog's title. */
  name: string;
  /** Before each key in the correction, as in `tradelines.2.`. */
  path?: string;
  values: Record<string, Value>;
}

const INPUTS = {
  money: { type: 'number', step: 0.01 },
  whole: { type: 'number', step: 1, min: 0 },
  percent: { type: 'number', step: 'any', min: 0, max: 100 },
  date: { type: 'date' },
  text: { type: 'text', maxLength: 500 },
};

export function CorrectButton(props: CorrectFormProps): ReactNode {
  if (!useBook().canEdit) return null;
  const dialog = (close: () => void): ReactNode => <CorrectDialog {...props} onClose={close} />;
  const label = `Correct ${props.name}`;
  if (props.path) return <DialogButton variant="ghost" size="icon" icon={Pencil} aria-label={label} dialog={dialog} />;
  return (
    <DialogButton size="sm" icon={Pencil} aria-label={label} dialog={dialog}>
      Correct
    </DialogButton>
  );
}

function CorrectDialog({
  formId,
  name,
  path = '',
  values,
  onClose,
}: CorrectFormProps & { onClose(): void }): ReactNode {
  const correct = useCorrect();

  async function save(typed: FormValues): Promise<void> {
    const corrections = Object.entries(values).flatMap(([key, before]): Correction[] => {
      const value = INPUTS[kindOf(key)].type === 'number' ? typed.number(key) : typed.text(key) || null;
      return value === before ? [] : [{ type: 'set_form_value', form_id: formId, field: path + key, value }];
    });
    if (corrections.length > 0) await correct('Corrected', ...corrections);
  }

  return (
    <FormDialog
      title={`Correct ${name}`}
      description="What was read is kept, so a correction can be undone."
      size="lg"
      submitLabel="Save"
      onSubmit={save}
      onClose={onClose}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        {Object.entries(values).map(([key, value]) => (
          <Field key={key} label={fieldLabel(key)}>
            <Input name={key} defaultValue={value ?? ''} {...INPUTS[kindOf(key)]} />
          </Field>
        ))}
      </div>
    </FormDialog>
  );
}
