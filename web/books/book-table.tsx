import { Link } from '@tanstack/react-router';
import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../ui/badge.tsx';
import { plural } from '../ui/format.ts';
import { Table } from '../ui/layout.tsx';
import { BALANCE, COLUMNS, type Column, type ListedBook, REVENUE } from './columns.tsx';
import type { Filtering } from './queue-filter.ts';

interface Selection {
  ids: string[];
  set(ids: string[]): void;
}

interface BookTableProps {
  books: ListedBook[];
  filtering: Filtering;
  /** Null leaves out the tick boxes. */
  selection: Selection | null;
}

export function BookTable({ books, filtering, selection }: BookTableProps): ReactNode {
  const columns = COLUMNS.filter(
    ({ isUsed, sort }) => !isUsed || books.some(isUsed) || (sort && sort === filtering.filter.sort),
  );
  return (
    <Table label="Books" dense>
      <thead>
        <tr>
          {selection && (
            <td className="w-0 pr-0">
              <Tick label="Select all" ids={books.map(({ id }) => id)} selection={selection} />
            </td>
          )}
          <th>Book</th>
          {columns.map((column) => (
            <Heading key={column.label} column={column} filtering={filtering} />
          ))}
        </tr>
      </thead>
      <tbody>
        {books.map((book) => (
          <tr key={book.id} className="relative hover:bg-background">
            {selection && (
              <td className="pr-0">
                <Tick label={`Select ${book.name}`} ids={[book.id]} selection={selection} />
              </td>
            )}
            <NameCell book={book} />
            {columns.map(({ label, className, cell }) => (
              <td key={label} className={className}>
                {cell(book)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

function Heading({
  column: { label, className, sort },
  filtering,
}: {
  column: Column;
  filtering: Filtering;
}): ReactNode {
  if (!sort) return <th className={className}>{label}</th>;
  const { sort: sorted = 'created_at', order = 'desc' } = filtering.filter;
  // The newest Book has the least age.
  const isRising = (order === 'asc') !== (sort === 'created_at');
  const Arrow = isRising ? ArrowUp : ArrowDown;
  return (
    <th className={className} aria-sort={sort === sorted ? (isRising ? 'ascending' : 'descending') : undefined}>
      <button
        type="button"
        data-repeats
        className="inline-flex items-center gap-0.5 text-right hover:text-foreground"
        onClick={() => filtering.change({ sort, order: sort === sorted && order === 'desc' ? 'asc' : undefined })}
      >
        {sort === sorted && <Arrow className="size-3 shrink-0" />}
        {label}
      </button>
    </th>
  );
}

function Tick({ label, ids, selection }: { label: string; ids: string[]; selection: Selection }): ReactNode {
  const others = selection.ids.filter((id) => !ids.includes(id));
  return (
    <input
      type="checkbox"
      aria-label={label}
      className="relative z-10 block size-4 accent-primary"
      checked={ids.every((id) => selection.ids.includes(id))}
      onChange={({ target }) => selection.set(target.checked ? [...others, ...ids] : others)}
    />
  );
}

/** Whether the Book's name already tells whose it is, whatever the case and legal form. */
function saysTheSame(name: string, business: string): boolean {
  return name.toLowerCase().includes(business.toLowerCase().replace(/,? (llc|pllc|inc|corp|co|ltd)\.?$/, ''));
}

function NameCell({ book }: { book: ListedBook }): ReactNode {
  const { id, name, figures } = book;
  const business = figures?.business;
  const about = [business && !saysTheSame(name, business) && business, plural(book.document_count, 'document')];
  return (
    <th scope="row" className="min-w-44 lg:w-1/4">
      <Link to="/books/$id" params={{ id }} className="wrap-anywhere after:absolute after:inset-0">
        {name}
      </Link>
      <div className="flex flex-wrap items-center gap-x-2 gap-y-0.5 text-xs font-normal text-muted-foreground">
        {about.filter(Boolean).join(' · ')}
        {book.status === 'processing' && <Badge tone="info">Reading…</Badge>}
        {Boolean(figures?.documents_to_review) && (
          <Badge tone="warning">{figures?.documents_to_review} to review</Badge>
        )}
        {Boolean(figures?.documents_at_risk) && <Badge tone="danger">Tampering risk</Badge>}
      </div>
      {figures && (
        <div className="flex flex-wrap gap-x-3 text-xs font-normal lg:hidden">
          {[REVENUE, BALANCE].map(({ label, cell }) => (
            <div key={label}>
              {label} {cell(book)}
            </div>
          ))}
        </div>
      )}
    </th>
  );
}
