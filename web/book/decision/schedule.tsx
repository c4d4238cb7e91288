import type { ReactNode } from 'react';
import { formatDate, formatMoney } from '../../ui/format.ts';
import { Table } from '../../ui/layout.tsx';
import type { Offer } from './offer-result.tsx';
import { formatApr } from './offer-wording.ts';

export function Schedule({ offer }: { offer: Offer }): ReactNode {
  return (
    <>
      <p className="mb-2 text-muted-foreground">
        Funded on {formatDate(offer.funding_date)}, at {formatApr(offer)} APR.
      </p>
      <Table label="Schedule" long>
        <thead>
          <tr>
            <th>Payment</th>
            <th>Date</th>
            <th className="figure">Amount</th>
          </tr>
        </thead>
        <tbody>
          {offer.schedule.map(({ date, amount }, index) => (
            <tr key={date}>
              <td>{index + 1}</td>
              <td>{formatDate(date)}</td>
              <td className="figure">{formatMoney(amount, offer.currency)}</td>
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <td colSpan={2}>Payback</td>
            <td className="figure">{formatMoney(offer.payback, offer.currency)}</td>
          </tr>
        </tfoot>
      </Table>
    </>
  );
}
