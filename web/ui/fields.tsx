import clsx from 'clsx';
import { Search } from 'lucide-react';
import { Switch as RadixSwitch } from 'radix-ui';
import { type ComponentProps, cloneElement, type ReactElement, type ReactNode, useId } from 'react';
import { labelOf } from './format.ts';

const CONTROL = 'min-w-0 rounded-md border border-input bg-card placeholder:text-muted-foreground disabled:opacity-60';

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return <input {...props} className={clsx(CONTROL, 'h-8 px-2.5', className)} />;
}

export function Textarea({ className, ...props }: ComponentProps<'textarea'>): ReactNode {
  return <textarea rows={3} {...props} className={clsx(CONTROL, 'px-2.5 py-1.5', className)} />;
}

export function Select({ className, ...props }: ComponentProps<'select'>): ReactNode {
  return <select {...props} className={clsx(CONTROL, 'h-8 px-1.5', className)} />;
}

/** The options of a `Select` whose values are keys such as `in_review`. */
export function Options({ values }: { values: readonly string[] }): ReactNode {
  return values.map((value) => (
    <option key={value} value={value}>
      {labelOf(value)}
    </option>
  ));
}

export function SearchInput({ label, className, ...props }: ComponentProps<'input'> & { label: string }): ReactNode {
  return (
    <div className={clsx('relative', className)}>
      <Search className="pointer-events-none absolute top-2 left-2 size-4 text-muted-foreground" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        {...props}
        className={clsx(CONTROL, 'h-8 w-full pr-2 pl-8')}
      />
    </div>
  );
}

interface Labelled {
  label: ReactNode;
  hint?: ReactNode;
}

interface FieldProps extends Labelled {
  className?: string;
  children: ReactElement<{ id?: string; 'aria-describedby'?: string }>;
}

/** A label and a hint for one control. */
export function Field({ label, hint, className, children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className={clsx('flex min-w-0 flex-col gap-1', className)}>
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      {cloneElement(children, { id, 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-muted-foreground">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Checkbox({ label, ...props }: ComponentProps<'input'> & { label: ReactNode }): ReactNode {
  return (
    <label className="flex items-start gap-2">
      <input type="checkbox" {...props} className="mt-0.5 size-4 shrink-0 accent-primary" />
      <span className="min-w-0">{label}</span>
    </label>
  );
}

export function Switch({ label, hint, ...props }: Labelled & ComponentProps<typeof RadixSwitch.Root>): ReactNode {
  const id = useId();
  return (
    <div className="flex items-start justify-between gap-4">
      <div className="min-w-0">
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        {hint && (
          <p id={`${id}-hint`} className="text-muted-foreground">
            {hint}
          </p>
        )}
      </div>
      <RadixSwitch.Root
        id={id}
        aria-describedby={hint ? `${id}-hint` : undefined}
        {...props}
        className="h-5 w-9 shrink-0 rounded-full bg-input p-0.5 disabled:opacity-50 data-[state=checked]:bg-primary"
      >
        <RadixSwitch.Thumb className="block size-4 rounded-full bg-card transition-transform data-[state=checked]:translate-x-4" />
      </RadixSwitch.Root>
    </div>
  );
}
