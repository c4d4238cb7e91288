import type { ReactNode } from 'react';
import type { ApiReply } from '../api/client.ts';
import { DealStatusBadge, ResultBadge } from '../book/statuses.tsx';
import { Badge } from '../ui/badge.tsx';
import { formatInstant, formatMoney, formatNumber, formatPercent, labelOf, UNKNOWN } from '../ui/format.ts';
import { Unreconciled } from '../ui/unreconciled.tsx';
import type { SortKey } from './queue-filter.ts';

export type ListedBook = ApiReply<'GET', '/api/books'>['books'][number];
type Figures = NonNullable<ListedBook['figures']>;

export interface Column {
  label: string;
  className: string;
  sort?: SortKey;
  /** With it, the column shows only when it says something of some Book in the list. */
  isUsed?(book: ListedBook): unknown;
  cell(book: ListedBook): ReactNode;
}

// A figure cut off at the edge of a phone would read as a smaller one, so there they go below the name.
const WIDE_FIGURE = 'figure max-lg:hidden';
const WIDEST_FIGURE = 'figure max-xl:hidden';
const WIDE_NAME = 'max-w-32 truncate max-md:hidden';

function figure(label: string, text: (figures: Figures) => string, below?: (figures: Figures) => ReactNode): Column {
  const cell = ({ figures }: ListedBook): ReactNode => (
    <>
      {figures ? text(figures) : UNKNOWN}
      <Unreconciled when={figures?.unreconciled} />
      {figures && below?.(figures)}
    </>
  );
  return { label, className: WIDE_FIGURE, cell };
}

export const REVENUE: Column = {
  ...figure(
    'Revenue a month',
    (book) => formatMoney(book.average_monthly_revenue, book.currency, 'whole'),
    revenueRange,
  ),
  sort: 'revenue',
};
export const BALANCE = figure('Avg. balance', (book) =>
  formatMoney(book.average_daily_balance, book.currency, 'whole'),
);

export const COLUMNS: Column[] = [
  { label: 'Status', className: '', cell: (book) => <DealStatusBadge status={book.deal_status} /> },
  { label: 'Assignee', className: WIDE_NAME, isUsed: (book) => book.assignee, cell: (book) => book.assignee?.name },
  { label: 'Broker', className: WIDE_NAME, isUsed: (book) => book.broker, cell: (book) => book.broker },
  {
    label: 'Asked',
    className: WIDE_FIGURE,
    sort: 'amount_asked',
    isUsed: (book) => book.amount_asked,
    cell: (book) => formatMoney(book.amount_asked, book.figures?.currency, 'whole'),
  },
  { label: 'Buy box', className: 'whitespace-nowrap max-sm:hidden', cell: verdict },
  {
    label: 'Questions',
    className: WIDE_FIGURE,
    sort: 'open_questions',
    isUsed: ({ figures }) => figures?.open_questions,
    cell: ({ figures }) => formatNumber(figures?.open_questions),
  },
  REVENUE,
  { ...BALANCE, className: WIDEST_FIGURE },
  figure('Neg. days', (book) => formatNumber(book.days_negative)),
  figure('NSF', (book) => formatNumber(book.nsf_count)),
  // Without a statement, there was nowhere to find one.
  {
    ...figure('Positions', (book) => formatNumber(book.true_revenue === null ? null : book.active_positions)),
    className: WIDEST_FIGURE,
  },
  { ...figure('Debt to income', (book) => formatPercent(book.debt_to_income)), className: WIDEST_FIGURE },
  { label: 'Age', className: WIDE_FIGURE, sort: 'created_at', cell: age },
];

function revenueRange({ monthly_revenue_range: range, currency }: Figures): ReactNode {
  if (!range || range.low === range.high) return null;
  return (
    <div className="text-xs text-muted-foreground" title="The possible range, until its open questions are answered">
      {formatMoney(range.low, currency, 'whole')}–{formatMoney(range.high, currency, 'whole')}
    </div>
  );
}

function verdict({ figures }: ListedBook): ReactNode {
  if (!figures) return UNKNOWN;
  return (
    <>
      {figures.condition ? (
        <Badge tone="warning" className="relative" title={`${labelOf(figures.screening)}, ${figures.condition}`}>
          {labelOf(figures.screening)}, if…<span className="sr-only">{figures.condition}</span>
        </Badge>
      ) : (
        <ResultBadge result={figures.screening} />
      )}
      <Unreconciled when={figures.unreconciled} />
    </>
  );
}

function age({ created_at, updated_at }: ListedBook): ReactNode {
  const minutes = Math.max(0, Math.floor((Date.now() - Date.parse(created_at)) / 60_000));
  const hours = Math.floor(minutes / 60);
  return (
    <span
      className="relative text-muted-foreground"
      title={`Received ${formatInstant(created_at)}. Changed ${formatInstant(updated_at)}`}
    >
      {hours === 0 ? `${minutes} min` : hours < 24 ? `${hours} h` : `${formatNumber(Math.floor(hours / 24))} d`}
    </span>
  );
}
