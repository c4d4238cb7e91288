import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { formatDate, formatMoney, plural } from '../../ui/format.ts';
import { List, ListItem, Table } from '../../ui/layout.tsx';
import { Unreconciled } from '../../ui/unreconciled.tsx';
import { useBook } from '../book-context.ts';
import { sumOf } from '../transactions/row-filter.ts';

export type Metric =
  | 'true_revenue'
  | 'total_deposits'
  | 'total_withdrawals'
  | 'debt_payments'
  | 'overdraft_count'
  | 'nsf_count'
  | 'average_daily_balance'
  | 'days_negative';

/** The part of the Book that a figure covers; with nothing given, all of it. */
export interface Span {
  period?: string;
  account?: string;
  statement?: string;
}

interface Evidence {
  open(metric: Metric, span?: Span): void;
  dialog: ReactNode;
}

/** Opens what a figure rests on: its rows, its days or its returned items. */
export function useEvidence(): Evidence {
  const { showRows } = useBook();
  const [dialog, setDialog] = useState<ReactNode>(null);
  const close = (): void => setDialog(null);
  return {
    dialog,
    open(metric, span = {}) {
      if (metric === 'nsf_count') setDialog(<ReturnedItems span={span} onClose={close} />);
      else if (metric === 'average_daily_balance' || metric === 'days_negative') {
        setDialog(<DailyBalances span={span} negativeOnly={metric === 'days_negative'} onClose={close} />);
      } else showRows({ metric, ...span });
    },
  };
}

interface EvidenceProps {
  span: Span;
  onClose(): void;
}

function ReturnedItems({ span, onClose }: EvidenceProps): ReactNode {
  const { id, data, currency, showRows, showSource } = useBook();
  const items = data.parsed.returned_items.filter(
    ({ excluded, account_id, statement_id, date }) =>
      !excluded &&
      data.analytics.basis.account_ids.includes(account_id) &&
      date.startsWith(span.period ?? '') &&
      account_id === (span.account ?? account_id) &&
      statement_id === (span.statement ?? statement_id),
  );
  return (
    <Dialog
      title="Returned items (NSF)"
      description="Each counts once, whether it shows as a return, a fee, a memo or all three."
      size="lg"
      onClose={onClose}
    >
      {items.length === 0 ? (
        <p>No item was returned unpaid.</p>
      ) : (
        <div className="rounded-lg border">
          <List>
            {items.map((item) => (
              <ListItem key={item.id} title={item.description} detail={formatDate(item.date)}>
                <span className="figure mr-auto font-medium">{formatMoney(item.amount, currency)}</span>
                {id && (
                  <Button size="sm" onClick={() => showSource(item.source)}>
                    Source
                  </Button>
                )}
                {item.transaction_ids.length > 0 && (
                  <Button size="sm" onClick={() => showRows({ ids: item.transaction_ids.join() })}>
                    Rows
                  </Button>
                )}
              </ListItem>
            ))}
          </List>
        </div>
      )}
    </Dialog>
  );
}

function meanOf(amounts: number[]): number | null {
  return amounts.length > 0 ? sumOf(amounts) / amounts.length : null;
}

function DailyBalances({ span, negativeOnly, onClose }: EvidenceProps & { negativeOnly: boolean }): ReactNode {
  const { data, currency, showRows } = useBook();
  const accounts = data.parsed.accounts.filter(
    ({ id }) => data.analytics.basis.account_ids.includes(id) && id === (span.account ?? id),
  );
  const statement = data.analytics.statements.find(({ statement_id }) => statement_id === span.statement);
  const days = data.analytics.daily_balances.filter(
    ({ date, accounts: balances }) =>
      date.startsWith(span.period ?? '') &&
      date >= (statement?.period_start ?? date) &&
      date <= (statement?.period_end ?? date) &&
      (!negativeOnly || accounts.some(({ id }) => (balances[id] ?? 0) < 0)),
  );
  // Each account over its own days, as the figure itself is made.
  const means = accounts.map(({ id }) => meanOf(days.flatMap((day) => day.accounts[id] ?? [])));
  const cell = (key: string, amount: number | null | undefined): ReactNode => (
    <td key={key} className={(amount ?? 0) < 0 ? 'figure text-danger' : 'figure'}>
      {formatMoney(amount, currency)}
    </td>
  );
  return (
    <Dialog
      title={negativeOnly ? 'Negative days' : 'Daily balances'}
      description={`${plural(days.length, 'calendar day')}, with the balance at the end of each. A date opens its rows.`}
      size="lg"
      onClose={onClose}
    >
      {days.length === 0 ? (
        <p>{negativeOnly ? 'No day with a known balance ended below zero.' : 'No balance is known.'}</p>
      ) : (
        <Table label="Daily balances" long>
          <thead>
            <tr>
              <th>Date</th>
              {accounts.map(({ id, label }) => (
                <th key={id} className="figure">
                  {label}
                </th>
              ))}
              {accounts.length > 1 && <th className="figure">Together</th>}
            </tr>
          </thead>
          <tbody>
            {days.map((day) => (
              <tr key={day.date}>
                <th className="whitespace-nowrap">
                  <button
                    type="button"
                    className="link"
                    onClick={() => showRows({ period: day.date, account: span.account })}
                  >
                    {formatDate(day.date)}
                  </button>
                  <Unreconciled when={day.unreconciled} />
                </th>
                {accounts.map(({ id }) => cell(id, day.accounts[id]))}
                {accounts.length > 1 && cell('together', day.balance)}
              </tr>
            ))}
          </tbody>
          {!negativeOnly && (
            <tfoot>
              <tr>
                <th>Mean</th>
                {accounts.map(({ id }, index) => cell(id, means[index]))}
                {accounts.length > 1 &&
                  cell(
                    'together',
                    means.some((mean) => mean !== null)
                      ? means.reduce((sum: number, mean) => sum + (mean ?? 0), 0)
                      : null,
                  )}
              </tr>
            </tfoot>
          )}
        </Table>
      )}
    </Dialog>
  );
}
