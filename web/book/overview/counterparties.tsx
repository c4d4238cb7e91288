import { type ReactNode, useState } from 'react';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { formatMoney, formatNumber, formatPercent } from '../../ui/format.ts';
import { Card, Segments, Table } from '../../ui/layout.tsx';
import { Unreconciled } from '../../ui/unreconciled.tsx';
import { useBook } from '../book-context.ts';
import { TagBadge } from '../statuses.tsx';

const FIRST_SHOWN = 8;
const MORE_SHOWN = 50;

export function Counterparties(): ReactNode {
  const { data, currency, showRows } = useBook();
  const [side, setSide] = useState<'Payers' | 'Payees'>('Payers');
  const [limit, setLimit] = useState(FIRST_SHOWN);
  const { counterparties, concentration, total_withdrawals, unreconciled } = data.analytics;
  const payers = side === 'Payers';
  const ranked = counterparties
    .map((party) => ({ ...party, amount: payers ? party.revenue : party.total_out }))
    .filter(({ amount }) => amount > 0)
    .sort((a, b) => b.amount - a.amount);
  const shares = [
    ['Largest customer', concentration.top_1],
    ['top five', concentration.top_5],
    ['processors', concentration.processor_share],
    ['unnamed', concentration.unnamed_share],
  ] as const;
  const description = (
    <>
      {shares.map(([label, share]) => `${label} ${formatPercent(share)}`).join(' · ')} of revenue
      <Unreconciled when={unreconciled} />
    </>
  );
  return (
    <Card
      title="Counterparties"
      description={description}
      flush
      actions={<Segments label="Show" options={['Payers', 'Payees']} value={side} onChange={setSide} />}
    >
      {ranked.length === 0 ? (
        <p className="p-4 text-muted-foreground">No transaction names one.</p>
      ) : (
        <Table label={side}>
          <thead>
            <tr>
              <th>Name</th>
              <th>Mostly</th>
              <th className="figure">Rows</th>
              <th className="figure">{payers ? 'True revenue' : 'Paid'}</th>
              <th className="figure w-44">Share</th>
            </tr>
          </thead>
          <tbody>
            {ranked.slice(0, limit).map((party) => {
              const share = payers ? party.revenue_share : party.amount / (total_withdrawals || party.amount);
              return (
                <tr key={party.name} className="hover:bg-background">
                  <th scope="row" className="min-w-40">
                    <button
                      type="button"
                      className="mr-2 text-left hover:underline"
                      onClick={() =>
                        showRows({ counterparty: party.name, metric: payers ? 'true_revenue' : 'total_withdrawals' })
                      }
                    >
                      {party.name}
                    </button>
                    {party.is_processor && <Badge>Processor</Badge>}
                  </th>
                  <td>
                    <TagBadge tag={party.tag} />
                  </td>
                  <td className="figure">{formatNumber(party.transaction_count)}</td>
                  <td className="figure">
                    {formatMoney(party.amount, currency)}
                    <Unreconciled when={party.unreconciled} />
                  </td>
                  <td className="figure">
                    <span className="mr-2 inline-block h-1.5 w-20 overflow-hidden rounded-full bg-muted align-middle">
                      <span className="block h-full bg-chart-1" style={{ width: `${(share ?? 0) * 100}%` }} />
                    </span>
                    <span className="inline-block w-12">{formatPercent(share)}</span>
                  </td>
                </tr>
              );
            })}
          </tbody>
        </Table>
      )}
      {ranked.length > limit && (
        <Button
          variant="ghost"
          className="w-full rounded-none border-t -outline-offset-2"
          onClick={() => setLimit(limit + MORE_SHOWN)}
        >
          Show more of {formatNumber(ranked.length)}
        </Button>
      )}
    </Card>
  );
}
