import { hashKey } from '@tanstack/react-query';
import { type RefObject, useEffect, useEffectEvent, useState } from 'react';
import { type Draft, useDraft } from './draft.tsx';

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** The text or tick of each control that was touched. The rest follow what is saved. */
type Typed = Record<string, string | boolean> | null;

interface FormDraft {
  draft: Draft<{ saved?: object; typed: Typed }>;
  /** Changes when the controls should start again from what is saved. */
  key: string;
  /** The form opened with what was typed earlier, not with what is saved. */
  wasRestored: boolean;
  reset(): void;
  keep(change: { target: EventTarget }): void;
}

/** Keeps what a form's named controls hold as a draft, and puts it back when the form is drawn again. */
export function useFormDraft(form: RefObject<HTMLFormElement | null>, name = '', saved?: object): FormDraft {
  const draft = useDraft<FormDraft['draft']['value']>(`form ${name}`, { saved, typed: null });
  const [resets, setResets] = useState(0);
  const [wasRestored, setWasRestored] = useState(draft.isEdited);
  if (wasRestored && !draft.isEdited) setWasRestored(false);
  const key = hashKey([name, draft.seen.saved, resets]);
  const restore = useEffectEvent((_key: string) => {
    const { typed } = draft.value;
    if (!typed) return;
    const fill = (): void => {
      for (const control of controlsOf(form.current)) enter(control, typed[nameOf(control)]);
    };
    fill();
    // One choice may have brought up more controls.
    setTimeout(fill);
  });
  useEffect(() => restore(key), [key]);
  return {
    draft,
    key,
    wasRestored,
    reset() {
      draft.discard();
      setResets(resets + 1);
    },
    keep({ target }) {
      const changed = controlsOf(form.current).filter((control) => control.name === (target as Control).name);
      if (!name || changed.length === 0) return;
      const more = Object.fromEntries(changed.map((control) => [nameOf(control), held(control)]));
      draft.set(({ typed }) => ({ typed: { ...typed, ...more } }));
    },
  };
}

/** Passwords and social security numbers are never kept. */
function controlsOf(form: HTMLFormElement | null): Control[] {
  return [
    ...(form?.querySelectorAll<Control>('[name]:not([type=password], [name*=ssn], [type=file], [type=hidden])') ?? []),
  ];
}

const isTick = (control: Control): control is HTMLInputElement => ['checkbox', 'radio'].includes(control.type);
const nameOf = (control: Control): string => (isTick(control) ? `${control.name}=${control.value}` : control.name);
const held = (control: Control): string | boolean => (isTick(control) ? control.checked : control.value);

/** As a person would, so that React's own state follows. */
function enter(control: Control, value: string | boolean | undefined): void {
  if (value === undefined || value === held(control)) return;
  if (isTick(control)) {
    // A switch is a button, followed by a hidden checkbox.
    const before = control.previousElementSibling;
    (before instanceof HTMLElement && before.role === 'switch' ? before : control).click();
    return;
  }
  Reflect.set(Object.getPrototypeOf(control), 'value', value, control);
  control.dispatchEvent(new Event('change', { bubbles: true }));
}
