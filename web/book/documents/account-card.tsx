import type { ReactNode } from 'react';
import type { Account } from '../../api/types.ts';
import { Badge } from '../../ui/badge.tsx';
import { formatMoney, formatNumber, formatPeriod, labelOf } from '../../ui/format.ts';
import { Card, Table } from '../../ui/layout.tsx';
import { MoreMenu } from '../../ui/menu.tsx';
import { useBook } from '../book-context.ts';
import { BookLink } from '../book-link.tsx';
import { ExcludeItem } from '../corrections/exclude-item.tsx';
import { ReconciledBadge } from './document-status.tsx';

/** An account's statements, each with its proof. */
export function AccountCard({ account }: { account: Account }): ReactNode {
  const { data, canEdit, showRows } = useBook();
  const { id, label, bank, type, currency, excluded } = account;
  const actions = (
    <>
      {excluded && <Badge>Excluded</Badge>}
      {canEdit && (
        <MoreMenu label={`Actions for ${label}`}>
          <ExcludeItem
            name={label}
            ids={[id]}
            excluded={excluded}
            exclusion={{ type: 'exclude_account', account_id: id }}
          />
        </MoreMenu>
      )}
    </>
  );
  return (
    <Card
      title={label}
      description={[bank, labelOf(type), currency].filter(Boolean).join(' · ')}
      actions={actions}
      className="computed"
      flush
    >
      <Table label={`Statements of ${label}`}>
        <thead>
          <tr>
            <th>Statement</th>
            {['Rows', 'Opening', 'Money in', 'Money out', 'Closing'].map((heading) => (
              <th key={heading} className="figure w-[12%]">
                {heading}
              </th>
            ))}
            <th className="figure w-[18%]">Reconciliation</th>
          </tr>
        </thead>
        <tbody>
          {account.statements.map((statement) => {
            const figures = data.analytics.statements.find(({ statement_id }) => statement_id === statement.id);
            return (
              <tr key={statement.id}>
                <th scope="row" className="whitespace-nowrap">
                  <BookLink tab="documents" document={statement.document_id} className="hover:underline">
                    {formatPeriod(statement.period_start, statement.period_end)}
                  </BookLink>
                </th>
                <td className="figure">
                  <button type="button" className="link" onClick={() => showRows({ statement: statement.id })}>
                    {formatNumber(statement.transaction_count)}
                  </button>
                </td>
                <td className="figure">{formatMoney(statement.opening_balance, currency)}</td>
                <td className="figure">{formatMoney(figures?.total_deposits, currency)}</td>
                <td className="figure">{formatMoney(figures?.total_withdrawals, currency)}</td>
                <td className="figure">{formatMoney(statement.closing_balance, currency)}</td>
                <td className="figure">
                  <ReconciledBadge statement={statement} currency={currency} />
                </td>
              </tr>
            );
          })}
        </tbody>
      </Table>
    </Card>
  );
}
