import type { ReactNode } from 'react';
import type { Position } from '../../api/types.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Dialog, DialogButton } from '../../ui/dialog.tsx';
import { formatDate, formatMoney, formatPercent, formatPeriod, labelOf, UNKNOWN } from '../../ui/format.ts';
import { Facts, Table } from '../../ui/layout.tsx';
import { Unreconciled } from '../../ui/unreconciled.tsx';
import { useBook } from '../book-context.ts';
import { PositionMenu } from '../corrections/position-menu.tsx';
import { POSITION_STATUS_TONES } from '../vocabulary.ts';

export function PositionCard({ position }: { position: Position }): ReactNode {
  const { data, canEdit, showRows } = useBook();
  const { id, lender, currency, status, missed_payment_dates: missed, returned_payment_count: returned } = position;
  const money = (amount: number | null): string => formatMoney(amount, currency);
  const holdback = data.analytics.debt.positions.find(({ position_id }) => position_id === id)?.holdback;
  const estimate = position.estimated_balance;
  return (
    <article
      aria-label={lender}
      className={`flex min-w-0 flex-col gap-2 rounded-lg border p-3 ${position.excluded ? 'border-dashed bg-background' : ''}`}
    >
      <div className="flex h-6 items-center gap-1">
        <h4 className="mr-auto truncate font-semibold" title={lender}>
          {lender}
        </h4>
        {position.excluded ? (
          <Badge>Excluded</Badge>
        ) : (
          <Badge tone={POSITION_STATUS_TONES[status]}>{labelOf(status)}</Badge>
        )}
        {canEdit && <PositionMenu position={position} />}
      </div>
      <p className="text-muted-foreground">
        <span className="text-lg font-semibold text-foreground tabular-nums">{money(position.payment_amount)}</span>
        <Unreconciled when={position.unreconciled} />{' '}
        {position.payment_amount === null ? 'no payment yet' : position.frequency}
        {position.payment_varies && ', varies'}
      </p>
      <div className="text-xs">
        <Facts
          facts={[
            ['Funded', position.total_disbursed === null ? 'Not in the statements' : money(position.total_disbursed)],
            [`Paid (${position.payment_count})`, money(position.total_paid)],
            ['Last payment', formatDate(position.last_payment_date)],
            ['Holdback', formatPercent(holdback)],
            ['Owed (estimate)', estimate === null ? UNKNOWN : `≈ ${formatMoney(estimate, currency, 'whole')}`],
          ]}
        />
      </div>
      <div className="flex flex-wrap gap-1 empty:hidden">
        {returned > 0 && <Badge tone="danger">{returned} returned</Badge>}
        {missed.length > 0 && <Badge tone="warning">{missed.length} missed</Badge>}
        {position.renews_position_id && <Badge>Renewal</Badge>}
        {position.found_by === 'cadence' && <Badge tone="warning">Found by its pattern</Badge>}
      </div>
      <div className="mt-auto flex gap-2">
        <Button size="sm" onClick={() => showRows({ position: id })}>
          Rows
        </Button>
        <DialogButton size="sm" dialog={(close) => <PositionDetails position={position} onClose={close} />}>
          Schedule
        </DialogButton>
      </div>
    </article>
  );
}

function PositionDetails({ position, onClose }: { position: Position; onClose(): void }): ReactNode {
  const money = (amount: number | null): string => formatMoney(amount, position.currency);
  const fundings = position.disbursements.map(({ date, amount }) => `${money(amount)} on ${formatDate(date)}`);
  return (
    <Dialog
      title={position.lender}
      description={
        <>
          {position.reason}
          <Unreconciled when={position.unreconciled} />
        </>
      }
      size="lg"
      onClose={onClose}
    >
      <Facts
        facts={[
          ['Funded', fundings.join('; ') || 'Not in the statements'],
          ['Monthly cost, on the latest terms', money(position.monthly_payment)],
          ['Missed payments', position.missed_payment_dates.map(formatDate).join('; ') || 'None'],
          ['Returned payments', position.returned_payment_count],
          ['Owed (estimate)', money(position.estimated_balance)],
        ]}
      />
      {position.estimate_basis && <p className="mt-2 text-muted-foreground">{position.estimate_basis}</p>}
      {position.schedules.length > 0 && (
        <div className="mt-4 rounded-lg border">
          <Table label="Payment schedules">
            <thead>
              <tr>
                <th>Period</th>
                <th>Frequency</th>
                <th className="figure">Payment</th>
                <th className="figure">Payments</th>
              </tr>
            </thead>
            <tbody>
              {position.schedules.map(({ first_date, last_date, frequency, amount, payment_count }) => (
                <tr key={`${first_date} ${amount}`}>
                  <td className="min-w-32">{formatPeriod(first_date, last_date)}</td>
                  <td>{labelOf(frequency)}</td>
                  <td className="figure">{money(amount)}</td>
                  <td className="figure">{payment_count}</td>
                </tr>
              ))}
            </tbody>
          </Table>
        </div>
      )}
    </Dialog>
  );
}
