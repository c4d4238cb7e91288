import clsx from 'clsx';
import { ChevronRight, type LucideIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Spinner } from '../../ui/states.tsx';

interface StepRowProps {
  icon: LucideIcon;
  label: string;
  state: 'running' | 'done' | 'stopped' | 'failed';
  /** A glimpse of its input. */
  summary?: string;
  /** Under the row while it is closed. */
  glimpse?: ReactNode;
  children: ReactNode;
}

/** One step of the agent's work, as a line that opens. */
export function StepRow({ icon: Icon, label, state, summary, glimpse, children }: StepRowProps): ReactNode {
  const [open, setOpen] = useState(false);
  const body = open ? children : glimpse;
  return (
    <div className="min-w-0">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex h-7 max-w-full items-center gap-2 rounded text-left text-muted-foreground hover:text-foreground"
      >
        {state === 'running' ? <Spinner /> : <Icon className="size-4 shrink-0" />}
        <span className="shrink-0 font-medium">{label}</span>
        {summary && <span className="truncate font-mono text-xs">{summary}</span>}
        {state === 'stopped' && <span className="shrink-0 text-xs font-medium">Stopped</span>}
        {state === 'failed' && <span className="shrink-0 text-xs font-medium text-danger">Failed</span>}
        <ChevronRight className={clsx('size-3.5 shrink-0 transition-transform', open && 'rotate-90')} />
      </button>
      {body && <div className="mt-1 mb-2 divide-y overflow-hidden rounded-lg border bg-background">{body}</div>}
    </div>
  );
}
