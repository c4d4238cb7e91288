import clsx from 'clsx';
import { type ComponentProps, type ReactNode, useEffect, useId } from 'react';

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

/** `flush` lets a table or a list run to the edges. */
export function Card({
  title,
  description,
  actions,
  flush,
  className,
  children,
}: HeadedProps & { flush?: boolean }): ReactNode {
  const id = useId();
  return (
    <section
      aria-labelledby={id}
      className={clsx('flex min-w-0 flex-col overflow-hidden rounded-lg border bg-card', className)}
    >
      <div className="flex flex-wrap items-center justify-between gap-x-3 gap-y-1 px-4 py-3">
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

/** Takes plain `thead`, `tbody` and `tfoot`. Give cells of numbers the class `figure`. */
export function Table({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <ScrollRegion label={`${label} table`}>
      <table aria-label={label} className="data-table">
        {children}
      </table>
    </ScrollRegion>
  );
}

/** Labels and values in two columns. */
export function Facts({ facts }: { facts: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1.5">
      {facts.map(([label, value]) => (
        <div key={label} className="contents">
          <dt className="text-muted-foreground">{label}</dt>
          <dd className="min-w-0 text-right tabular-nums wrap-anywhere">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** For a link or button in a row of tabs. The current one has `aria-current="page"`. */
export const TAB_CLASS = clsx(
  'flex h-9 shrink-0 items-center gap-1.5 border-b-2 border-transparent px-2.5 font-medium text-muted-foreground',
  '-outline-offset-2 hover:text-foreground aria-[current=page]:border-primary aria-[current=page]:text-foreground',
);
