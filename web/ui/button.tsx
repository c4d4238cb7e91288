import clsx from 'clsx';
import { Check, Copy, LoaderCircle, type LucideIcon } from 'lucide-react';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { toast } from 'sonner';
import { Tooltip } from './tooltip.tsx';

const VARIANTS = {
  primary: 'bg-primary text-primary-foreground hover:bg-primary/90',
  secondary: 'border border-input bg-card hover:bg-muted',
  ghost: 'text-muted-foreground hover:bg-muted hover:text-foreground',
  danger: 'bg-danger text-card hover:bg-danger/90',
};
const SIZES = { sm: 'h-7 gap-1 px-2 text-xs', md: 'h-8 gap-1.5 px-3', icon: 'size-7' };

export interface ButtonLook {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
}

/** Makes a link look like a button. */
export function buttonClass({ variant = 'secondary', size = 'md' }: ButtonLook = {}): string {
  return clsx(
    'inline-flex shrink-0 items-center justify-center rounded-md font-medium whitespace-nowrap',
    'disabled:pointer-events-none disabled:opacity-50 aria-disabled:pointer-events-none aria-disabled:opacity-50',
    '[&_svg]:size-4 [&_svg]:shrink-0',
    VARIANTS[variant],
    SIZES[size],
  );
}

export interface ButtonProps extends ComponentProps<'button'>, ButtonLook {
  icon?: LucideIcon;
  busy?: boolean;
}

export function Button({ variant, size, icon: Icon, busy, className, children, ...props }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      {...props}
      // Not `disabled`, which would drop the keyboard's focus.
      {...(busy && { 'aria-disabled': true, onClick: (event) => event.preventDefault() })}
      className={clsx(buttonClass({ variant, size }), className)}
    >
      {busy ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...props }: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  return (
    <Tooltip content={label}>
      <Button variant="ghost" size="icon" aria-label={label} {...props} />
    </Tooltip>
  );
}

export function CopyButton({ text, label = 'Copy' }: { text: string; label?: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      toast.error('The browser does not allow copying here. Select the text and copy it.');
    }
  }
  return <IconButton icon={copied ? Check : Copy} label={copied ? 'Copied' : label} onClick={copy} />;
}
