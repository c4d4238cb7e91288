import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { ApiReply } from '../api/client.ts';
import { DealStatusBadge, ResultBadge } from '../book/statuses.tsx';
import { Badge } from '../ui/badge.tsx';
import { formatAgo, formatInstant, formatMoney, formatNumber, formatPercent, plural, UNKNOWN } from '../ui/format.ts';
import { Table } from '../ui/layout.tsx';
import { Unreconciled } from '../ui/unreconciled.tsx';

type ListedBook = ApiReply<'GET', '/api/books'>['books'][number];
type Figures = NonNullable<ListedBook['figures']>;

const FIGURES: { label: string; text(figures: Figures): string }[] = [
  { label: 'Revenue a month', text: (book) => formatMoney(book.average_monthly_revenue, book.currency, 'whole') },
  { label: 'Avg. balance', text: (book) => formatMoney(book.average_daily_balance, book.currency, 'whole') },
  { label: 'Neg. days', text: (book) => formatNumber(book.days_negative) },
  { label: 'NSF', text: (book) => formatNumber(book.nsf_count) },
  // Without a statement, there was nowhere to find one.
  { label: 'Positions', text: (book) => formatNumber(book.true_revenue === null ? null : book.active_positions) },
  { label: 'Debt to income', text: (book) => formatPercent(book.debt_to_income) },
];

// A figure cut off at the edge of a phone would read as a smaller one, so there they go below the name.
const WIDE_FIGURE = 'figure max-lg:hidden';

export function BookTable({ books }: { books: ListedBook[] }): ReactNode {
  return (
    <Table label="Books">
      <thead>
        <tr>
          <th>Book</th>
          <th>Status</th>
          <th className="max-sm:hidden">Buy box</th>
          {FIGURES.map(({ label }) => (
            <th key={label} className={WIDE_FIGURE}>
              {label}
            </th>
          ))}
          <th className={WIDE_FIGURE}>Updated</th>
        </tr>
      </thead>
      <tbody>
        {books.map((book) => (
          <BookRow key={book.id} book={book} />
        ))}
      </tbody>
    </Table>
  );
}

function BookRow({ book }: { book: ListedBook }): ReactNode {
  const { id, name, figures } = book;
  const about = [figures?.business !== name && figures?.business, plural(book.document_count, 'document')];
  return (
    <tr className="relative hover:bg-background">
      <th scope="row" className="max-w-md min-w-44">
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
          <div className="text-xs font-normal lg:hidden">
            {FIGURES.slice(0, 2).map(({ label, text }) => (
              <span key={label} className="mr-3 inline-block">
                {label} {text(figures)}
                <Unreconciled when={figures.unreconciled} />
              </span>
            ))}
          </div>
        )}
      </th>
      <td>
        <DealStatusBadge status={book.deal_status} />
      </td>
      <td className="whitespace-nowrap max-sm:hidden">
        {figures ? <ResultBadge result={figures.screening} /> : UNKNOWN}
        <Unreconciled when={figures?.unreconciled} />
      </td>
      {FIGURES.map(({ label, text }) => (
        <td key={label} className={WIDE_FIGURE}>
          {figures ? text(figures) : UNKNOWN}
          <Unreconciled when={figures?.unreconciled} />
        </td>
      ))}
      <td className={`${WIDE_FIGURE} text-muted-foreground`} title={formatInstant(book.updated_at)}>
        {formatAgo(book.updated_at)}
      </td>
    </tr>
  );
}
