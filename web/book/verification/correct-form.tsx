import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Correction } from '../../api/types.ts';
import { DialogButton, FormDialog } from '../../ui/dialog.tsx';
import { Field, Input, Options, Select } from '../../ui/fields.tsx';
import { Form, type FormProps, type FormValues } from '../../ui/form.tsx';
import { useBook } from '../book-context.ts';
import { useCorrect } from '../corrections/use-correct.ts';
import { CHOICES, type FieldSource, fieldLabel, kindOf, type Value } from './form-fields.ts';

interface Correctable {
  formId: string;
  /** Before each key in the correction, as in `tradelines.2.`. */
  path?: string;
  values: Record<string, Value>;
  /** Entering a field shows its place on the page. */
  sources?: Record<string, FieldSource>;
}

interface NamedCorrectable extends Correctable {
  /** What is being corrected, for the dialog's title. */
  name: string;
}

const INPUTS = {
  money: { type: 'number', step: 0.01 },
  whole: { type: 'number', step: 1, min: 0 },
  percent: { type: 'number', step: 'any', min: 0, max: 100 },
  date: { type: 'date' },
  text: { type: 'text', maxLength: 500 },
};

export function CorrectButton(props: NamedCorrectable): ReactNode {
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

function CorrectDialog({ name, onClose, ...correctable }: NamedCorrectable & { onClose(): void }): ReactNode {
  return (
    <FormDialog
      title={`Correct ${name}`}
      description="What was read is kept, so a correction can be undone."
      size="lg"
      onClose={onClose}
      {...useCorrecting(correctable)}
    />
  );
}

export function CorrectInPlace(correctable: Correctable): ReactNode {
  return <Form {...useCorrecting(correctable)} />;
}

function useCorrecting({ formId, path = '', values, sources }: Correctable): FormProps {
  const correct = useCorrect();
  const { showSource } = useBook();

  async function onSubmit(typed: FormValues): Promise<void> {
    const corrections = Object.entries(values).flatMap(([key, before]): Correction[] => {
      const value = INPUTS[kindOf(key)].type === 'number' ? typed.number(key) : typed.text(key) || null;
      return value === before ? [] : [{ type: 'set_form_value', form_id: formId, field: path + key, value }];
    });
    if (corrections.length > 0) await correct('Corrected', ...corrections);
  }

  const children = (
    <div className="grid gap-3 sm:grid-cols-2">
      {Object.entries(values).map(([key, value]) => {
        const source = sources?.[key];
        const choices = CHOICES.get(key);
        const control = { name: key, defaultValue: value ?? '', onFocus: () => source && showSource(source) };
        return (
          <Field key={key} label={fieldLabel(key)}>
            {choices ? (
              <Select {...control}>
                <Options values={['', ...choices]} labels={{ '': 'Not given' }} />
              </Select>
            ) : (
              <Input {...control} {...INPUTS[kindOf(key)]} />
            )}
          </Field>
        );
      })}
    </div>
  );
  return { onSubmit, submitLabel: 'Save', draft: `form ${formId} ${path}`, saved: values, children };
}
