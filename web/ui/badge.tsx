import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

export const TONES = {
  neutral: 'bg-muted text-muted-foreground',
  info: 'bg-primary-soft text-primary',
  positive: 'bg-positive-soft text-positive',
  warning: 'bg-warning-soft text-warning',
  danger: 'bg-danger-soft text-danger',
};
export type Tone = keyof typeof TONES;

interface BadgeProps extends ComponentProps<'span'> {
  tone?: Tone;
  icon?: LucideIcon;
}

export function Badge({ tone = 'neutral', icon: Icon, className, children, ...props }: BadgeProps): ReactNode {
  const shape = 'inline-flex h-5 shrink-0 items-center gap-1 rounded px-1.5 text-xs font-medium whitespace-nowrap';
  return (
    <span {...props} className={clsx(shape, TONES[tone], className)}>
      {Icon && <Icon className="size-3" />}
      {children}
    </span>
  );
}
