import type { ReactNode } from 'react';
import type { ApiReply } from '../../api/client.ts';
import { DealStatusBadge, ResultBadge } from '../../book/statuses.tsx';
import { FormDialog } from '../../ui/dialog.tsx';
import { labelOf, plural, UNKNOWN } from '../../ui/format.ts';
import { Table } from '../../ui/layout.tsx';

export type Backtest = ApiReply<'POST', '/api/policy/backtest'>;

interface BacktestDialogProps {
  backtest: Backtest;
  onSave(): Promise<void>;
  onClose(): void;
}

export function BacktestDialog({
  backtest: { examined, more, turned },
  onSave,
  onClose,
}: BacktestDialogProps): ReactNode {
  const past = more ? `the newest ${examined} decided deals` : plural(examined, 'decided deal');
  const verb = turned[0]?.before === null ? 'passed' : 'turned';
  return (
    <FormDialog
      title={`These rules would have ${verb} ${turned.length || 'none'} of ${past}`}
      description="Each is screened on the figures that it was decided on. Saving changes no record."
      size="lg"
      submitLabel="Save the rules"
      onSubmit={onSave}
      onClose={onClose}
    >
      {turned.length > 0 && (
        <Table label="Turned deals" long>
          <thead>
            <tr>
              <th>Book</th>
              <th>Decision</th>
              <th>Outcome</th>
              <th>Now</th>
              <th>With these</th>
            </tr>
          </thead>
          <tbody>
            {turned.map(({ book_id, name, deal_status, outcome, before, after, reasons }) => (
              <tr key={book_id} className="align-top">
                <th scope="row" className="wrap-anywhere">
                  {name}
                  <p className="text-xs font-normal text-muted-foreground">{reasons.join(' ')}</p>
                </th>
                <td>
                  <DealStatusBadge status={deal_status} />
                </td>
                <td className={outcome === 'defaulted' ? 'text-danger' : undefined}>
                  {outcome ? labelOf(outcome) : UNKNOWN}
                </td>
                <td>{before ? <ResultBadge result={before} /> : UNKNOWN}</td>
                <td>
                  <ResultBadge result={after} />
                </td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
    </FormDialog>
  );
}
