import type { ReactNode } from 'react';
import { CopyButton } from '../ui/button.tsx';
import { Dialog, type DialogProps } from '../ui/dialog.tsx';
import { Input } from '../ui/fields.tsx';

/** A key or link that the server does not keep. */
export function ShownOnce({ label, secret, ...dialog }: DialogProps & { label: string; secret: string }): ReactNode {
  return (
    <Dialog {...dialog} size="lg">
      <div className="flex items-center gap-2">
        <Input
          aria-label={label}
          readOnly
          value={secret}
          className="flex-1 font-mono text-xs"
          onFocus={({ target }) => target.select()}
        />
        <CopyButton text={secret} />
      </div>
    </Dialog>
  );
}
