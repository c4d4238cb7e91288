import { Plus } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { useAction } from '../../api/queries.ts';
import type { Account, Source, Statement, Transaction } from '../../api/types.ts';
import { Button } from '../../ui/button.tsx';
import { DialogButton } from '../../ui/dialog.tsx';
import { formatMoney, formatPeriod, plural } from '../../ui/format.ts';
import { Disclosure } from '../../ui/layout.tsx';
import { Notice } from '../../ui/states.tsx';
import { useBook } from '../book-context.ts';
import { AddRowDialog, FixBalancesDialog } from '../corrections/ledger-dialogs.tsx';
import { useCorrect } from '../corrections/use-correct.ts';
import { sumOf } from '../transactions/row-filter.ts';
import { isAt } from '../transactions/row-places.ts';
import { ReconciledBadge } from './document-status.tsx';
import { FixStatementDialog } from './fix-statement-dialog.tsx';
import { StatementRows } from './statement-rows.tsx';

interface StatementReviewProps {
  account: Account;
  statement: Statement;
  /** The place that the viewer shows. */
  source: Source;
  onShow(source: Source): void;
}

export function StatementReview({ account, statement, source, onShow }: StatementReviewProps): ReactNode {
  const { data, canEdit } = useBook();
  const { transactions } = data.parsed;
  const rows = useMemo(
    () => transactions.filter(({ statement_id }) => statement_id === statement.id),
    [transactions, statement.id],
  );
  const exact = rows.findIndex((row) => row.source === source);
  const current = exact >= 0 ? exact : rows.findIndex((row) => isAt(row, source));
  return (
    <>
      <div className="flex shrink-0 flex-col gap-3 px-4 py-3 sm:px-6">
        <div className="flex flex-wrap items-center justify-between gap-2">
          <h3 className="font-medium">
            {account.label} · {formatPeriod(statement.period_start, statement.period_end)}
          </h3>
          <ReconciledBadge statement={statement} currency={account.currency} />
        </div>
        <Proof statement={statement} rows={rows} currency={account.currency} />
        <Gaps statement={statement} onShow={onShow} />
        {statement.doubts.map((doubt) => (
          <Doubt key={doubt} statement={statement} doubt={doubt} />
        ))}
        {canEdit && (
          <div className="flex flex-wrap items-center gap-2">
            <DialogButton
              size="sm"
              icon={Plus}
              dialog={(close) => <AddRowDialog statement={statement} near={rows[current]} onClose={close} />}
            >
              Add a missed row
            </DialogButton>
            <DialogButton size="sm" dialog={(close) => <FixBalancesDialog statement={statement} onClose={close} />}>
              Fix the balances
            </DialogButton>
            <DialogButton
              size="sm"
              dialog={(close) => <FixStatementDialog account={account} statement={statement} onClose={close} />}
            >
              Fix the period or account
            </DialogButton>
            {statement.reconciled === false && (
              <span className="text-xs text-muted-foreground">
                If the rows match the page, the statement itself may have been altered.
              </span>
            )}
          </div>
        )}
      </div>
      <StatementRows rows={rows} current={current} currency={account.currency} onShow={onShow} />
    </>
  );
}

function Doubt({ statement, doubt }: { statement: Statement; doubt: string }): ReactNode {
  const { data, canEdit } = useBook();
  const correct = useCorrect();
  const confirm = useAction(() =>
    correct('Marked as checked', { type: 'confirm_statement', statement_id: statement.id, doubts: [doubt] }),
  );
  // An open question, such as the order of day and month, is settled by its answer.
  const isAsking = data.parsed.documents.some(({ id, needs }) => id === statement.document_id && needs);
  const action = canEdit && !isAsking && (
    <Button size="sm" busy={confirm.isPending} onClick={() => confirm.mutate()}>
      Mark as checked
    </Button>
  );
  return (
    <Notice tone="warning" action={action}>
      {doubt}
    </Notice>
  );
}

const GAPS_SHOWN = 2;

/** A missing page comes first, since it explains the rest. */
export function gapsOf({ gaps }: Statement): Statement['gaps'] {
  return gaps.toSorted((a, b) => Number(b.check === 'missing_page') - Number(a.check === 'missing_page'));
}

function Gaps({ statement, onShow }: Pick<StatementReviewProps, 'statement' | 'onShow'>): ReactNode {
  const notices = gapsOf(statement).map(({ message, place }) => {
    const show = place && (
      <Button size="sm" onClick={() => onShow({ document_id: statement.document_id, ...place })}>
        {place.page ? `Page ${place.page}` : `Row ${place.row}`}
      </Button>
    );
    return (
      <Notice key={message} tone="warning" action={show}>
        {message}
      </Notice>
    );
  });
  return (
    <>
      {notices.slice(0, GAPS_SHOWN)}
      {notices.length > GAPS_SHOWN && (
        <Disclosure summary={plural(notices.length - GAPS_SHOWN, 'more gap')} className="flex flex-col gap-2">
          {notices.slice(GAPS_SHOWN)}
        </Disclosure>
      )}
    </>
  );
}

/** Opening + money in − money out, against the printed closing balance. */
function Proof({
  statement,
  rows,
  currency,
}: {
  statement: Statement;
  rows: Transaction[];
  currency: string;
}): ReactNode {
  const amounts = rows.map(({ amount }) => amount);
  const steps = [
    ['Opening', statement.opening_balance],
    ['+ Money in', sumOf(amounts.filter((amount) => amount > 0))],
    ['− Money out', -sumOf(amounts.filter((amount) => amount < 0))],
    [statement.discrepancy ? 'Printed closing' : '= Closing', statement.closing_balance],
  ] as const;
  return (
    <dl className="grid grid-cols-2 gap-2 rounded-lg bg-background px-3 py-2 sm:grid-cols-4">
      {steps.map(([label, amount]) => (
        <div key={label}>
          <dt className="text-xs text-muted-foreground">{label}</dt>
          <dd className="font-semibold tabular-nums">{formatMoney(amount, currency)}</dd>
        </div>
      ))}
    </dl>
  );
}
