import type { ReactNode } from 'react';
import { formatMoney, formatNumber, labelOf, plural } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { Unreconciled } from '../../ui/unreconciled.tsx';
import { useBook } from '../book-context.ts';
import { POSITION_TYPE_LABELS, POSITION_TYPES } from '../vocabulary.ts';
import { holdbackInWords } from './holdback.ts';
import { PositionCard } from './position-card.tsx';

export function DebtBoard(): ReactNode {
  const { data, currency, canEdit } = useBook();
  const { debt, loans_by_type, unreconciled } = data.analytics;
  const { positions } = data.parsed;
  const whole = (amount: number | null): string => formatMoney(amount, currency, 'whole');
  const none = `No loan or advance was found in the statements.${canEdit ? ' To add one, select its rows under Transactions.' : ''}`;
  const summary = (
    <>
      {debt.unpriced_positions > 0 && 'More than '}
      {whole(debt.monthly_payment)} a month · {holdbackInWords(debt)} · debt-service cover{' '}
      {formatNumber(debt.debt_service_coverage)}
      {debt.debt_service_coverage !== null && '×'}
      <Unreconciled when={unreconciled} />
    </>
  );
  return (
    <Card title="Debt positions" anchor="debts" description={positions.length > 0 ? summary : none}>
      <div className="grid grid-cols-[repeat(auto-fill,minmax(15.5rem,1fr))] gap-x-3 gap-y-4 empty:hidden">
        {POSITION_TYPES.map((type) => {
          const own = positions.filter((position) => position.type === type);
          const total = loans_by_type.find((summed) => summed.type === type);

          return own.map((position, index) => (
            <div key={position.id} className="grid min-w-0 grid-rows-[auto_1fr] gap-1.5">
              <div className="text-xs text-muted-foreground sm:h-8">
                <h3 className={index === 0 ? 'font-semibold text-foreground' : 'sr-only'}>
                  {POSITION_TYPE_LABELS[type]}
                </h3>
                {index === 0 && total && (
                  <p className="truncate">
                    {total.active_count} active · {whole(total.monthly_payment)} a month · {whole(total.total_paid)}{' '}
                    paid
                    <Unreconciled when={total.unreconciled} />
                  </p>
                )}
              </div>
              <PositionCard position={position} />
            </div>
          ));
        })}
        {data.analytics.other_financing.length > 0 && <OtherFinancing />}
      </div>
    </Card>
  );
}

function OtherFinancing(): ReactNode {
  const { data, currency, showRows } = useBook();
  return (
    <div className="col-span-full">
      <h3 className="mb-1 text-xs font-semibold">Financing that the policy does not count as debt</h3>
      <ul className="text-muted-foreground">
        {data.analytics.other_financing.map(({ type, name, total, transaction_ids, unreconciled }) => (
          <li key={type + name} className="py-0.5">
            <span className="text-foreground">{name}</span> · {labelOf(type)} · {formatMoney(total, currency)}
            <Unreconciled when={unreconciled} /> {type === 'card' ? 'paid' : 'received'} in{' '}
            <button type="button" className="link" onClick={() => showRows({ financing: name })}>
              {plural(transaction_ids.length, 'row')}
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
