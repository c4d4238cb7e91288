import clsx from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { type ReactNode, useRef, useState } from 'react';
import { Button } from './button.tsx';
import { Form, type FormProps } from './form.tsx';

const CENTRED = 'top-[8dvh] left-1/2 max-h-[84dvh] w-[calc(100%-1.5rem)] -translate-x-1/2 rounded-xl border';
const SIZES = {
  md: `${CENTRED} max-w-md`,
  lg: `${CENTRED} max-w-2xl`,
  aside: `${CENTRED} max-w-md lg:top-36 lg:left-1/4 lg:max-h-[calc(100dvh-10rem)]`,
  side: 'inset-y-0 right-0 w-full max-w-3xl border-l',
};

export interface DialogProps {
  title: string;
  description?: ReactNode;
  /** `side` is a full-height panel whose content fills it. `aside` leaves a document on the right readable. */
  size?: keyof typeof SIZES;
  onClose(): void;
  children?: ReactNode;
}

/** A menu's item is gone by the time its dialog closes, so the menu's button stands in. */
function focusedControl(): Element | null {
  const button = document.activeElement?.closest('[role=menu]')?.getAttribute('aria-labelledby');
  return button ? document.getElementById(button) : document.activeElement;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, description, size = 'md', onClose, children }: DialogProps): ReactNode {
  const [opener] = useState(focusedControl);
  const content = useRef<HTMLDivElement>(null);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className={clsx('fixed inset-0 z-40 bg-black/40', size === 'aside' && 'lg:bg-black/10')} />
        <Radix.Content
          {...(!description && { 'aria-describedby': undefined })}
          ref={content}
          // A stray click must not lose what was typed, or a secret that is shown once.
          onInteractOutside={(event) =>
            content.current?.querySelector('input, textarea, select') && event.preventDefault()
          }
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          className={clsx('fixed z-40 flex flex-col bg-card shadow-xl outline-none', SIZES[size])}
        >
          <div className="py-4 pr-12 pl-5">
            <Radix.Title className="text-base font-semibold wrap-anywhere">{title}</Radix.Title>
            {description && <Radix.Description className="mt-1 text-muted-foreground">{description}</Radix.Description>}
          </div>
          <div
            className={clsx(
              'min-h-0 flex-1',
              size === 'side' ? 'flex flex-col border-t' : 'overflow-y-auto px-5 pt-1 pb-5',
            )}
          >
            {children}
          </div>
          <Radix.Close asChild>
            <Button variant="ghost" size="icon" icon={X} aria-label="Close" className="absolute top-3.5 right-3" />
          </Radix.Close>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** Closes once `onSubmit` resolves. With no children and `variant="danger"`, it asks for confirmation. */
export function FormDialog({
  title,
  description,
  size,
  onClose,
  onSubmit,
  ...form
}: DialogProps & FormProps): ReactNode {
  return (
    <Dialog title={title} description={description} size={size} onClose={onClose}>
      <Form onCancel={onClose} {...form} onSubmit={(values) => onSubmit(values).then(onClose)} />
    </Dialog>
  );
}

interface DialogButtonProps extends Omit<Parameters<typeof Button>[0], 'onClick'> {
  dialog(close: () => void): ReactNode;
}

/** A button that opens a dialog. */
export function DialogButton({ dialog, ...button }: DialogButtonProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button {...button} aria-haspopup="dialog" onClick={() => setOpen(true)} />
      {open && dialog(() => setOpen(false))}
    </>
  );
}
