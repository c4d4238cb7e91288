import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import { type ComponentProps, type ReactNode, useEffect, useId, useState } from 'react';

export function usePageTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Underwright`;
  }, [title]);
}

interface HeadedProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children?: ReactNode;
}

/** A screen with a heading, at a readable width. */
export function Page({ title, description, actions, className, children }: HeadedProps): ReactNode {
  usePageTitle(title);
  return (
    <div className={clsx('mx-auto flex w-full max-w-360 min-w-0 flex-col gap-4 p-4 sm:p-6', className)}>
      <div className="flex flex-wrap items-center justify-between gap-3">
        <div className="min-w-0">
          <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
          {description && <p className="mt-0.5 text-muted-foreground">{description}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

/** `flush` lets a table or a list run to the edges. A link's hash leads to its `anchor`. */
export function Card({
  title,
  description,
  actions,
  flush,
  anchor,
  className,
  children,
}: HeadedProps & { flush?: boolean; anchor?: string }): ReactNode {
  const id = useId();
  return (
    <section
      id={anchor}
      aria-labelledby={id}
      className={clsx('flex min-w-0 scroll-my-4 flex-col overflow-hidden rounded-lg border bg-card', className)}
    >
      <div className="flex flex-wrap items-center justify-between gap-x-3 gap-y-3 px-4 py-3">
        <div className="min-w-0 flex-1 basis-40">
          <h2 id={id} className="font-semibold wrap-anywhere">
            {title}
          </h2>
          {description && <p className="text-muted-foreground">{description}</p>}
        </div>
        {actions && <div className="-my-1 flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children && <div className={clsx('flex-1', flush ? 'border-t' : 'px-4 pb-4')}>{children}</div>}
    </section>
  );
}

/** Scrolls by keyboard too. */
export function ScrollRegion({ label, className, ...props }: ComponentProps<'section'> & { label: string }): ReactNode {
  const classes = clsx('relative overflow-auto -outline-offset-2', className);
  // biome-ignore lint/a11y/noNoninteractiveTabindex: only what can take the focus can be scrolled by keyboard
  return <section aria-label={label} tabIndex={0} className={classes} {...props} />;
}

/**
 * Takes plain `thead`, `tbody` and `tfoot`. Give cells of numbers the class `figure`.
 * A `long` one keeps its head and foot in view, and a `dense` one fits many columns.
 */
export function Table({
  label,
  long,
  dense,
  children,
}: {
  label: string;
  long?: boolean;
  dense?: boolean;
  children: ReactNode;
}): ReactNode {
  const pinned = 'max-h-[60dvh] [&_tfoot]:sticky [&_tfoot]:bottom-0 [&_thead]:sticky [&_thead]:top-0 [&_thead]:bg-card';
  return (
    <ScrollRegion label={`${label} table`} className={long ? pinned : undefined}>
      <table aria-label={label} className={clsx('data-table', dense && 'dense')}>
        {children}
      </table>
    </ScrollRegion>
  );
}

/** Labels and values in two columns. */
export function Facts({ facts }: { facts: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <div className="@container w-full">
      <dl className="grid grid-cols-[auto_minmax(min(50%,7rem),1fr)] gap-x-4 gap-y-1.5 @xl:grid-cols-[14rem_1fr]">
        {facts.map(([label, value]) => (
          <div key={label} className="contents">
            <dt className="text-muted-foreground">{label}</dt>
            <dd className="min-w-0 text-right tabular-nums wrap-anywhere @xl:text-left">{value}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

/** For a link or button in a row of tabs. The current one has `aria-current="page"`. */
export const TAB_CLASS = clsx(
  'flex h-9 shrink-0 items-center gap-1.5 border-b-2 border-transparent px-2.5 font-medium text-muted-foreground',
  '-outline-offset-2 hover:text-foreground aria-[current=page]:border-primary aria-[current=page]:text-foreground',
);

/** For a flush card. `empty` shows when there are no items. */
export function List({ empty, children }: { empty?: string; children: ReactNode[] }): ReactNode {
  if (children.length === 0) return <p className="px-4 py-3 text-muted-foreground">{empty}</p>;
  return <ul className="divide-y">{children}</ul>;
}

/** Its children go at the end of the line, or on a phone together below it. */
export function ListItem({
  title,
  detail,
  children,
}: {
  title: ReactNode;
  detail?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <li className="flex gap-x-2 gap-y-1 px-4 py-2 max-sm:flex-col sm:items-center">
      <div className="min-w-0 flex-1 wrap-anywhere">
        <div className="font-medium">{title}</div>
        <div className="text-xs text-muted-foreground">{detail}</div>
      </div>
      <div className="flex flex-wrap items-center justify-end gap-2 empty:hidden">{children}</div>
    </li>
  );
}

interface SegmentsProps<Option extends string> {
  label: string;
  options: NoInfer<Option>[];
  value: Option;
  onChange: NoInfer<(value: Option) => void>;
}

/** Switches between a few views. */
export function Segments<Option extends string>({ label, options, value, onChange }: SegmentsProps<Option>): ReactNode {
  return (
    <fieldset aria-label={label} className="flex rounded-md bg-muted p-0.5 text-xs font-medium text-muted-foreground">
      {options.map((option) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
          className="h-6 rounded px-2 aria-pressed:bg-card aria-pressed:text-foreground aria-pressed:shadow-xs"
        >
          {option}
        </button>
      ))}
    </fieldset>
  );
}

/** Its children are drawn only while it is open. */
export function Disclosure({
  summary,
  startsOpen = false,
  className,
  children,
}: {
  summary: ReactNode;
  startsOpen?: boolean;
  className?: string;
  children: ReactNode;
}): ReactNode {
  const [open, setOpen] = useState(startsOpen);
  return (
    <div className={className}>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex w-full items-start gap-1 text-left"
      >
        <ChevronRight className={clsx('mt-0.5 size-4 shrink-0 text-muted-foreground', open && 'rotate-90')} />
        {summary}
      </button>
      {open && children}
    </div>
  );
}
