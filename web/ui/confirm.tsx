import { type ReactNode, useEffect, useState } from 'react';
import { FormDialog } from './dialog.tsx';

export interface Confirmation {
  /** The question, such as "Disconnect Gmail?". */
  title: string;
  /** What will be lost or allowed. */
  description: ReactNode;
  /** The button's verb. */
  submitLabel: string;
  /** A failure shows in the dialog. */
  onSubmit(): Promise<unknown>;
}

let show: ((confirmation: Confirmation) => void) | undefined;

/** Asks before something that one slip should not do. */
export function confirmFirst(confirmation: Confirmation): void {
  show?.(confirmation);
}

/** Draws the question of `confirmFirst`. There is one on a page. */
export function Confirmations(): ReactNode {
  const [asked, setAsked] = useState<Confirmation | null>(null);
  useEffect(() => {
    show = setAsked;
    const cancel = (): void => setAsked(null);
    addEventListener('popstate', cancel);
    return () => removeEventListener('popstate', cancel);
  }, []);
  return asked && <FormDialog {...asked} variant="danger" onClose={() => setAsked(null)} />;
}
