import type { UseQueryResult } from '@tanstack/react-query';
import clsx from 'clsx';
import { CircleAlert, CircleCheck, Info, LoaderCircle, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { messageOf } from '../api/client.ts';
import { TONES, type Tone } from './badge.tsx';
import { Button } from './button.tsx';

const ICONS = { neutral: Info, info: Info, positive: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

interface NoticeProps {
  tone?: Tone;
  title?: string;
  action?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Notice({ tone = 'info', title, action, className, children }: NoticeProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div
      role={tone === 'danger' ? 'alert' : undefined}
      className={clsx('flex items-start gap-2 rounded-lg px-3 py-2', TONES[tone], className)}
    >
      <Icon className="mt-0.5 size-4 shrink-0" />
      <div className="min-w-0 flex-1 wrap-anywhere text-foreground">
        {title && <strong className="font-semibold">{title} </strong>}
        {children}
      </div>
      {action && <div className="-my-1 shrink-0 text-foreground">{action}</div>}
    </div>
  );
}

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  /** Buttons. */
  action?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, action, children }: EmptyStateProps): ReactNode {
  return (
    <div className="m-auto flex max-w-md flex-col items-center gap-1 px-4 py-12 text-center">
      <Icon className="mb-2 size-10 rounded-lg bg-muted p-2.5 text-muted-foreground" />
      <p className="text-base font-semibold">{title}</p>
      {children && <p className="wrap-anywhere text-muted-foreground">{children}</p>}
      {action && <div className="mt-3 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}

export function Spinner({ className }: { className?: string }): ReactNode {
  return <LoaderCircle className={clsx('size-4 shrink-0 animate-spin', className)} />;
}

export function Loading({ label = 'Loading…' }: { label?: string }): ReactNode {
  return (
    <div role="status" className="m-auto flex items-center justify-center gap-2 p-10 text-muted-foreground">
      <Spinner />
      {label}
    </div>
  );
}

export function Failure({ error, retry }: { error: unknown; retry?(): void }): ReactNode {
  return (
    <div role="alert" className="m-auto">
      <EmptyState
        icon={CircleAlert}
        title="This could not be shown"
        action={retry && <Button onClick={() => retry()}>Try again</Button>}
      >
        {messageOf(error)}
      </EmptyState>
    </div>
  );
}

interface LoadedProps<Data> {
  query: Pick<UseQueryResult<Data>, 'data' | 'error'> & { refetch(): unknown };
  children(data: Data): ReactNode;
}

/** A query's data, or its loading or failing state. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <Failure error={query.error} retry={query.refetch} /> : <Loading />;
}

/** `value` runs from 0 to 1; null while the amount of work is unknown. */
export function ProgressBar({ value, label }: { value: number | null; label: string }): ReactNode {
  const percent = value === null ? undefined : Math.round(value * 100);
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
      className="h-1.5 overflow-hidden rounded-full bg-border"
    >
      <div
        className={clsx('h-full rounded-full bg-primary transition-[width]', value === null && 'animate-pulse')}
        style={{ width: `${percent ?? 15}%` }}
      />
    </div>
  );
}
