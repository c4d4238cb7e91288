import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Analytics } from '../../api/types.ts';
import { Badge, type Tone } from '../../ui/badge.tsx';
import { formatMoney } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { useBook } from '../book-context.ts';
import { SourceLink } from './source-link.tsx';

type CrossCheck = Analytics['cross_checks'][number];

const RESULTS: Record<CrossCheck['result'], [label: string, tone: Tone]> = {
  differs: ['Differs', 'warning'],
  agrees: ['Agrees', 'positive'],
  not_available: ['Not available', 'neutral'],
};

export default function CrossChecks(): ReactNode {
  const checks = useBook().data.analytics.cross_checks;
  if (checks.length === 0) return null;
  return (
    <Card
      title="Cross-checks"
      anchor="cross-checks"
      description="What the borrower’s papers say, against the bank and each other"
      className="computed"
      flush
    >
      <ul className="divide-y">
        {checks.map((check, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: two applications give two checks that may be alike
          <Check key={index} check={check} />
        ))}
      </ul>
    </Card>
  );
}

function Check({ check: { title, result, message, values } }: { check: CrossCheck }): ReactNode {
  const { currency, showRows } = useBook();
  const [label, tone] = RESULTS[result];
  return (
    <li className="grid gap-x-8 gap-y-2 px-4 py-3 md:grid-cols-2">
      <div>
        <p className="flex items-center gap-2 font-medium">
          {title} <Badge tone={tone}>{label}</Badge>
        </p>
        <p className="text-muted-foreground">{message}</p>
      </div>
      <dl className="grid grid-cols-[minmax(0,auto)_1fr] content-start gap-x-4 gap-y-0.5">
        {values.map(({ label, amount, text, source, rows }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a report may list one creditor twice
          <div key={index} className="contents">
            <dt className="text-muted-foreground">{label}</dt>
            <dd className={clsx('text-right tabular-nums', text !== null && 'min-w-0 wrap-anywhere')}>
              {rows ? (
                <button
                  type="button"
                  className="link"
                  aria-label={`Show the rows: ${label}`}
                  onClick={() => showRows(rows)}
                >
                  {amount === null ? 'Rows' : formatMoney(amount, currency, 'whole')}
                </button>
              ) : (
                <SourceLink source={source}>{text ?? formatMoney(amount, currency, 'whole')}</SourceLink>
              )}
            </dd>
          </div>
        ))}
      </dl>
    </li>
  );
}
