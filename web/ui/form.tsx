import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useRef } from 'react';
import { toast } from 'sonner';
import { Button, type ButtonLook } from './button.tsx';
import { Notice } from './states.tsx';

/** What a form's named controls hold. */
export interface FormValues {
  /** As typed, for passwords. */
  raw(name: string): string;
  text(name: string): string;
  /** Null when left empty. */
  number(name: string): number | null;
  checked(name: string): boolean;
  all(name: string): string[];
  /** Of a textarea, without the empty ones. */
  lines(name: string): string[];
}

function valuesOf(form: HTMLFormElement): FormValues {
  const data = new FormData(form);
  const raw = (name: string): string => String(data.get(name) ?? '');
  return {
    raw,
    text: (name) => raw(name).trim(),
    number: (name) => (raw(name).trim() ? Number(raw(name)) : null),
    checked: (name) => data.has(name),
    all: (name) => data.getAll(name).map(String),
    lines: (name) =>
      raw(name)
        .split('\n')
        .map((line) => line.trim())
        .filter(Boolean),
  };
}

export interface FormProps {
  /** If it rejects, the message shows above the button and what was typed stays. */
  onSubmit(values: FormValues): Promise<unknown>;
  submitLabel: string;
  variant?: ButtonLook['variant'];
  /** Shows the values with no way to change them. */
  readOnly?: boolean;
  /** Beside the submit button. */
  actions?: ReactNode;
  children?: ReactNode;
}

export function Form({
  onSubmit,
  submitLabel,
  variant = 'primary',
  readOnly,
  actions,
  children,
}: FormProps): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  const submit = useMutation({
    mutationFn: (values: FormValues) => onSubmit(values),
    // The form may have been closed while it waited.
    onError: (error) => form.current ?? toast.error(error.message),
  });
  return (
    <form
      ref={form}
      onSubmit={(event) => {
        event.preventDefault();
        // React carries events through portals, so a dialog's form would also submit the form that opened it.
        event.stopPropagation();
        submit.mutate(valuesOf(event.currentTarget));
      }}
    >
      <fieldset disabled={readOnly} className="flex min-w-0 flex-col gap-4">
        {children}
        {submit.error && <Notice tone="danger">{submit.error.message}</Notice>}
        {!readOnly && (
          <div className="flex flex-wrap justify-end gap-2">
            {actions}
            <Button type="submit" variant={variant} busy={submit.isPending}>
              {submitLabel}
            </Button>
          </div>
        )}
      </fieldset>
    </form>
  );
}
