import type { InUnits } from '@server/http/client-types';
import type { Figures } from '@server/underwriting/book-data';
import clsx from 'clsx';
import { type ReactNode, useState } from 'react';
import type { BookData } from '../../api/types.ts';
import { Badge } from '../../ui/badge.tsx';
import { formatMoney, formatMonth, formatNumber, formatPeriod, plural, UNKNOWN } from '../../ui/format.ts';
import { Card, Segments, Table } from '../../ui/layout.tsx';
import { Unreconciled } from '../../ui/unreconciled.tsx';
import { useBook } from '../book-context.ts';
import { type Metric, type Span, useEvidence } from './evidence.tsx';

const COLUMNS: { figure: Metric | 'revenue_deposit_count'; label: string; isMoney?: boolean; alarming?: boolean }[] = [
  { figure: 'total_deposits', label: 'Deposits', isMoney: true },
  { figure: 'true_revenue', label: 'True revenue', isMoney: true },
  { figure: 'revenue_deposit_count', label: 'Rev. count' },
  { figure: 'total_withdrawals', label: 'Withdrawals', isMoney: true },
  { figure: 'debt_payments', label: 'Debt paid', isMoney: true },
  { figure: 'average_daily_balance', label: 'Avg. balance', isMoney: true },
  { figure: 'days_negative', label: 'Neg. days', alarming: true },
  { figure: 'nsf_count', label: 'NSF', alarming: true },
  { figure: 'overdraft_count', label: 'Overdrafts', alarming: true },
];

interface Line {
  key: string;
  label: string;
  note?: string;
  figures: Partial<InUnits<Figures>>;
  /** Absent where there is nothing to open. */
  span?: Span;
  isPart?: boolean;
  currency?: string;
}

const COVERAGE_NOTES = { full: undefined, partial: 'Partial', none: 'Missing' };

function monthLines({ parsed, analytics }: BookData): Line[] {
  return analytics.months.flatMap((month): Line[] => [
    {
      key: month.month,
      label: formatMonth(month.month),
      note: COVERAGE_NOTES[month.coverage],
      figures: month,
      span: { period: month.month },
    },
    ...(month.accounts.length > 1 ? month.accounts : []).map((part) => ({
      key: `${month.month} ${part.account_id}`,
      label: parsed.accounts.find(({ id }) => id === part.account_id)?.label ?? '',
      note: COVERAGE_NOTES[part.coverage],
      figures: part,
      span: { period: month.month, account: part.account_id },
      isPart: true,
    })),
  ]);
}

function statementLines({ parsed, analytics }: BookData): Line[] {
  return analytics.accounts.flatMap((whole): Line[] => {
    const account = parsed.accounts.find(({ id }) => id === whole.account_id);
    const span = whole.in_headline ? { account: whole.account_id } : undefined;
    const { label = '', currency } = account ?? {};
    const statements = analytics.statements.filter(({ account_id }) => account_id === whole.account_id);
    return [
      { key: whole.account_id, label, note: span ? undefined : 'Not in the total', figures: whole, span, currency },
      ...statements.map((part) => ({
        key: part.statement_id,
        label: formatPeriod(part.period_start, part.period_end),
        figures: part,
        span: span && { ...span, statement: part.statement_id },
        isPart: true,
        currency,
      })),
    ];
  });
}

export function MonthTable(): ReactNode {
  const { data, currency, showRows } = useBook();
  const [view, setView] = useState<'Months' | 'Statements'>('Months');
  const { open, dialog } = useEvidence();
  const average = data.analytics.monthly_average;
  const totals: Line[] = [
    { key: 'total', label: 'Whole period', figures: data.analytics, span: {} },
    { key: 'average', label: `Average of ${plural(average.months, 'full month')}`, figures: average },
  ];

  function cell({ figures, span, ...line }: Line, { figure, isMoney, alarming }: (typeof COLUMNS)[number]): ReactNode {
    const value = figures[figure];
    if (value === undefined) return null;
    if (value === null) return UNKNOWN;
    const text = isMoney ? formatMoney(value, line.currency ?? currency, 'whole') : formatNumber(value, 1);
    if (!span) return text;
    const show = (): void =>
      figure === 'revenue_deposit_count'
        ? showRows({ metric: 'true_revenue', direction: 'credit', ...span })
        : open(figure, span);
    return (
      <button
        type="button"
        onClick={show}
        className={clsx(
          'min-w-6 text-right hover:underline',
          (alarming ? value > 0 : value < 0) && 'font-medium text-danger',
        )}
      >
        {text}
      </button>
    );
  }

  const row = (line: Line): ReactNode => (
    <tr
      key={line.key}
      className={clsx('hover:bg-background', line.isPart && 'border-t-0 text-xs text-muted-foreground')}
    >
      <th scope="row" className={clsx('whitespace-nowrap', line.isPart ? 'pt-0 pl-7 font-normal' : 'font-medium')}>
        {line.label}
        <Unreconciled when={line.figures.unreconciled} /> {line.note && <Badge tone="warning">{line.note}</Badge>}
      </th>
      {COLUMNS.map((column) => (
        <td key={column.figure} className={clsx('figure pl-0', line.isPart && 'pt-0')}>
          {cell(line, column)}
        </td>
      ))}
    </tr>
  );

  return (
    <Card
      title="Cash flow"
      flush
      actions={<Segments label="Group by" options={['Months', 'Statements']} value={view} onChange={setView} />}
    >
      <Table label="Cash flow">
        <thead>
          <tr>
            <th>Period</th>
            {COLUMNS.map(({ figure, label }) => (
              <th key={figure} className="figure pl-0">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{(view === 'Months' ? monthLines(data) : statementLines(data)).map(row)}</tbody>
        <tfoot>{totals.slice(0, average.months > 0 ? 2 : 1).map(row)}</tfoot>
      </Table>
      {dialog}
    </Card>
  );
}
