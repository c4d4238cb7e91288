import clsx from 'clsx';
import { Search } from 'lucide-react';
import { Switch as RadixSwitch } from 'radix-ui';
import {
  type ComponentProps,
  cloneElement,
  type ReactElement,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useId,
  useState,
} from 'react';
import { labelOf } from './format.ts';

const CONTROL = 'min-w-0 rounded-md border border-input bg-card placeholder:text-muted-foreground disabled:opacity-60';

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return <input {...props} className={clsx(CONTROL, 'h-8 px-2.5', className)} />;
}

export function Textarea({ className, ...props }: ComponentProps<'textarea'>): ReactNode {
  return <textarea rows={3} {...props} className={clsx(CONTROL, 'px-2.5 py-1.5', className)} />;
}

export function Select({ className, ...props }: ComponentProps<'select'>): ReactNode {
  return <select {...props} className={clsx(CONTROL, 'select-arrow h-8 max-w-full truncate pr-7 pl-2.5', className)} />;
}

/** The options of a `Select`. Without `labels`, a key such as `in_review` is its own label. */
export function Options({ values, labels }: { values: readonly string[]; labels?: Record<string, string> }): ReactNode {
  return values.map((value) => (
    <option key={value} value={value}>
      {labels?.[value] ?? labelOf(value)}
    </option>
  ));
}

const TYPING_PAUSE_MS = 150;

interface SearchInputProps extends ComponentProps<'input'> {
  label: string;
  /** In place of `onChange`: called once typing pauses, so that `value` may follow slowly. */
  onSearch?(text: string): void;
}

export function SearchInput({ label, className, onSearch, ...props }: SearchInputProps): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const search = useEffectEvent((text: string) => onSearch?.(text));
  if (typed === props.value) setTyped(null);
  useEffect(() => {
    if (typed === null) return;
    const timer = setTimeout(() => search(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <div className={clsx('relative', className)}>
      <Search className="pointer-events-none absolute top-2 left-2 size-4 text-muted-foreground" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        onChange={({ target }) => onSearch && setTyped(target.value)}
        {...props}
        value={typed ?? props.value}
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

interface CheckboxGroupProps {
  name: string;
  label: string;
  options: readonly string[];
  chosen: readonly string[];
}

export function CheckboxGroup({ name, label, options, chosen }: CheckboxGroupProps): ReactNode {
  return (
    <fieldset className="grid min-w-0 grid-cols-[repeat(auto-fill,minmax(9rem,1fr))] gap-x-2 gap-y-1.5">
      <legend className="mb-1.5 font-medium">{label}</legend>
      {options.map((option) => (
        <Checkbox
          key={option}
          name={name}
          value={option}
          label={labelOf(option)}
          defaultChecked={chosen.includes(option)}
        />
      ))}
    </fieldset>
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
