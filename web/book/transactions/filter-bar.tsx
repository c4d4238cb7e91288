import { SlidersHorizontal, X } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { BookData } from '../../api/types.ts';
import { Button } from '../../ui/button.tsx';
import { Options, SearchInput, Select } from '../../ui/fields.tsx';
import { formatDate, formatMonth, formatPeriod, labelOf } from '../../ui/format.ts';
import { useBook } from '../book-context.ts';
import { DIRECTION_LABELS, TAGS } from '../vocabulary.ts';
import { findFlag, ROW_KINDS, type RowFilter } from './row-filter.ts';

export interface FilterProps {
  filter: RowFilter;
  onFilter(filter: RowFilter): void;
}

type Name = keyof RowFilter;

interface Choice {
  name: Name;
  label: string;
  any: string;
  options: Record<string, string>;
}

function choicesOf({ parsed }: BookData): Choice[] {
  const months = [...new Set(parsed.transactions.map(({ date }) => date.slice(0, 7)))];
  const labelled = (keys: string[], label: (key: string) => string): Record<string, string> =>
    Object.fromEntries(keys.map((key) => [key, label(key)]));
  const choices: Choice[] = [
    { name: 'period', label: 'Month', any: 'All months', options: labelled(months, formatMonth) },
    {
      name: 'account',
      label: 'Account',
      any: 'All accounts',
      options: Object.fromEntries(parsed.accounts.map(({ id, label }) => [id, label])),
    },
    { name: 'direction', label: 'Direction', any: 'In and out', options: DIRECTION_LABELS },
    { name: 'tag', label: 'Tag', any: 'All tags', options: labelled([...TAGS.credit, ...TAGS.debit], labelOf) },
    {
      name: 'only',
      label: 'Kind of row',
      any: 'All rows',
      options: labelled(Object.keys(ROW_KINDS), (key) => ROW_KINDS[key]?.label ?? key),
    },
  ];
  return choices.filter(({ options }) => Object.keys(options).length > 1);
}

/** In words, for a filter that no control shows. */
function describe(data: BookData, name: string, value: string): string {
  const { positions, accounts } = data.parsed;
  const statement = accounts.flatMap(({ statements }) => statements).find(({ id }) => id === value);
  const words: Record<string, string | undefined> = {
    metric: `Counts in ${labelOf(value).toLowerCase()}`,
    period: value.length === 10 ? formatDate(value) : formatMonth(value),
    account: accounts.find(({ id }) => id === value)?.label,
    position: positions.find(({ id }) => id === value)?.lender ?? 'A position that was removed',
    question: data.analytics.questions.find(({ id }) => id === value)?.text ?? 'A question that has been answered',
    statement: `Statement ${formatPeriod(statement?.period_start, statement?.period_end)}`,
    flag: findFlag(data, value)?.title ?? 'A red flag that no longer applies',
    from: `From ${value}`,
    to: `To ${value}`,
    category: labelOf(value),
    ids: 'Linked rows',
  };
  return words[name] ?? value;
}

export function FilterBar({ filter, onFilter }: FilterProps): ReactNode {
  const { data } = useBook();
  const [unfolded, setUnfolded] = useState(false);
  const choices = useMemo(() => choicesOf(data), [data]);
  const set = (name: string, value?: string): void => onFilter({ ...filter, [name]: value || undefined });
  const given = Object.entries(filter).filter(([, value]) => value);
  const chips = given.filter(
    ([name, value]) => name !== 'q' && !choices.some((choice) => choice.name === name && value in choice.options),
  );
  return (
    <div className="flex shrink-0 flex-wrap items-center gap-2 border-b px-4 py-2 @2xl:px-6">
      <SearchInput
        label="Search text or amount"
        className="min-w-44 flex-1 @4xl:max-w-64"
        value={filter.q ?? ''}
        onSearch={(text) => set('q', text)}
      />
      <Button
        icon={SlidersHorizontal}
        aria-expanded={unfolded}
        className="@4xl:hidden"
        onClick={() => setUnfolded(!unfolded)}
      >
        Filters
      </Button>
      {choices.map(({ name, label, any, options }) => {
        const value = (filter[name] ?? '') in options ? filter[name] : '';
        return (
          <Select
            key={name}
            aria-label={label}
            value={value}
            className={value ? 'border-primary text-primary' : unfolded ? '' : '@max-4xl:hidden'}
            onChange={({ target }) => set(name, target.value)}
          >
            <option value="">{any}</option>
            <Options values={Object.keys(options)} labels={options} />
          </Select>
        );
      })}
      {chips.map(([name, value]) => (
        <button
          key={name}
          type="button"
          onClick={() => set(name)}
          className="flex h-8 max-w-full items-center gap-1 rounded-md bg-primary-soft pr-1.5 pl-2.5 font-medium text-primary"
        >
          <span className="sr-only">Remove the filter: </span>
          <span className="truncate">{describe(data, name, value)}</span>
          <X className="size-3.5 shrink-0" />
        </button>
      ))}
      {given.length > 1 && (
        <Button variant="ghost" onClick={() => onFilter({})}>
          Clear all
        </Button>
      )}
    </div>
  );
}
