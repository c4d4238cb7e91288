import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/button.tsx';
import { Input } from '../ui/fields.tsx';

/** Searches on Enter, not on every key: each search spends the other service's quota. */
export function SearchForm({ label, onSearch }: { label: string; onSearch(text: string): void }): ReactNode {
  return (
    <form
      className="flex gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        onSearch(String(new FormData(event.currentTarget).get('search')).trim());
      }}
    >
      <Input name="search" type="search" aria-label={label} placeholder={label} className="flex-1" />
      <Button type="submit" icon={Search}>
        Search
      </Button>
    </form>
  );
}

interface ChoiceListProps<Item> {
  items: Item[];
  empty: string;
  keyOf(item: Item): string;
  onChoose(item: Item): void;
  children(item: Item): ReactNode;
}

export function ChoiceList<Item>({ items, empty, keyOf, onChoose, children }: ChoiceListProps<Item>): ReactNode {
  if (items.length === 0) return <p className="py-6 text-center text-muted-foreground">{empty}</p>;
  return (
    <ul className="divide-y overflow-hidden rounded-lg border">
      {items.map((item) => (
        <li key={keyOf(item)}>
          <button
            type="button"
            onClick={() => onChoose(item)}
            className="block w-full px-3 py-2 text-left -outline-offset-2 hover:bg-muted"
          >
            {children(item)}
          </button>
        </li>
      ))}
    </ul>
  );
}
