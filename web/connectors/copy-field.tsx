import type { ReactNode } from 'react';
import { CopyButton } from '../ui/button.tsx';
import { Field, Input } from '../ui/fields.tsx';

/** A value to paste somewhere else. */
export function CopyField({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <div className="flex items-end gap-1">
      <Field label={label} className="flex-1">
        <Input readOnly value={text} onFocus={(event) => event.target.select()} className="font-mono text-xs" />
      </Field>
      <CopyButton text={text} />
    </div>
  );
}
