import { useMutation } from '@tanstack/react-query';
import { Fragment, type ReactNode, useRef } from 'react';
import { toast } from 'sonner';
import { isStale } from '../api/client.ts';
import { Button, type ButtonLook } from './button.tsx';
import { StaleNotice } from './draft.tsx';
import { useFormDraft } from './form-draft.ts';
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
  /** The form's `saved` as it was when the typing began: send it as the write's `seen`. */
  seen: object | undefined;
}

function valuesOf(form: HTMLFormElement, seen: object | undefined): FormValues {
  const data = new FormData(form);
  const raw = (name: string): string => String(data.get(name) ?? '');
  return {
    seen,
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
  /** Keeps what is typed under this name until it is submitted or cancelled. Passwords are never kept. */
  draft?: string;
  /** With `draft`: the stored fields that the form edits. Untouched controls follow them. */
  saved?: object;
  /** Says what is `saved` when someone else has changed it, where its fields do not speak for themselves. */
  theirs?: string;
  variant?: ButtonLook['variant'];
  /** Shows the values with no way to change them. */
  readOnly?: boolean;
  /** Adds a Cancel button, which also drops the draft. */
  onCancel?(): void;
  /** Beside the submit button. */
  actions?: ReactNode;
  children?: ReactNode;
}

export function Form({
  onSubmit,
  submitLabel,
  draft: name,
  saved,
  theirs,
  variant = 'primary',
  readOnly,
  onCancel,
  actions,
  children,
}: FormProps): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  const { draft, key, wasRestored, reset, keep } = useFormDraft(form, name, saved);
  const submit = useMutation({
    mutationFn: (values: FormValues) => onSubmit(values).then(draft.discard),
    // The form may have been closed while it waited.
    onError: (error) => form.current ?? toast.error(error.message),
  });
  function cancel(): void {
    draft.discard();
    onCancel?.();
  }
  return (
    <form
      ref={form}
      onChange={keep}
      onSubmit={(event) => {
        event.preventDefault();
        // React carries events through portals, so a dialog's form would also submit the form that opened it.
        event.stopPropagation();
        submit.mutate(valuesOf(event.currentTarget, draft.seen.saved));
      }}
    >
      <fieldset disabled={readOnly} className="flex min-w-0 flex-col gap-4">
        <Fragment key={key}>{children}</Fragment>
        {!submit.isPending && (
          <StaleNotice draft={{ ...draft, seen: draft.seen.saved, saved }} onChoose={submit.reset}>
            {theirs}
          </StaleNotice>
        )}
        {wasRestored && !draft.isStale && !submit.isPending && (
          <Notice
            tone="neutral"
            action={
              <Button size="sm" onClick={reset}>
                Start again
              </Button>
            }
          >
            This holds what you typed earlier, and have not saved.
          </Notice>
        )}
        {submit.error && !(draft.isStale && isStale(submit.error)) && (
          <Notice tone="danger">{submit.error.message}</Notice>
        )}
        {!readOnly && (
          <div className="flex flex-wrap justify-end gap-2">
            {actions ?? (onCancel && <Button onClick={cancel}>Cancel</Button>)}
            <Button
              type="submit"
              variant={variant}
              busy={submit.isPending}
              disabled={draft.isStale && !submit.isPending}
            >
              {submitLabel}
            </Button>
          </div>
        )}
      </fieldset>
    </form>
  );
}
