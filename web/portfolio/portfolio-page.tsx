import { useNavigate, useSearch } from '@tanstack/react-router';
import { ChartColumn } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi } from '../api/queries.ts';
import { formatMoney, formatMonth, formatNumber, formatPercent, labelOf, plural } from '../ui/format.ts';
import { Card, Page, Segments, Table } from '../ui/layout.tsx';
import { EmptyState, Loaded } from '../ui/states.tsx';
import { GroupChart, type Series } from './group-chart.tsx';
import { formatAmounts, formatHours, type Group, type Portfolio, type Totals } from './measures.ts';
import { SampleNotice } from './sample-notice.tsx';

const DIMENSIONS = ['month', 'broker', 'program', 'trade'] as const;
type Dimension = (typeof DIMENSIONS)[number];

const OUTCOME_COLOURS: Record<keyof Totals['outcomes'], string> = {
  performing: 'var(--color-chart-1)',
  paid_off: 'var(--color-positive)',
  renewed: 'var(--color-chart-3)',
  defaulted: 'var(--color-danger)',
};
const OUTCOMES = Object.entries(OUTCOME_COLOURS).map(([outcome, colour]) => ({
  name: labelOf(outcome),
  colour,
  read: ({ outcomes }: Totals) => outcomes[outcome as keyof Totals['outcomes']],
}));
const NO_OUTCOME: Series = {
  name: 'Not recorded',
  colour: 'var(--color-chart-2)',
  read: ({ funded, outcomes }) => Object.values(outcomes).reduce((left, count) => left - count, funded),
};

const MEASURES: [string, (totals: Totals) => string][] = [
  ['Decided', ({ decided }) => formatNumber(decided)],
  ['Approval rate', ({ approval_rate }) => formatPercent(approval_rate, 0)],
  ['Time to decision', ({ hours_to_decision }) => formatHours(hours_to_decision)],
  ['Funded', ({ funded }) => formatNumber(funded)],
  ['Volume', formatAmounts],
];

export default function PortfolioPage(): ReactNode {
  const { by } = useSearch({ strict: false });
  const navigate = useNavigate();
  const dimension = DIMENSIONS.find((each) => each === by) ?? 'month';
  const choice = (
    <Segments
      label="Group by"
      options={DIMENSIONS.map(labelOf)}
      value={labelOf(dimension)}
      onChange={(label) => navigate({ to: '.', search: { by: label.toLowerCase() } })}
    />
  );
  return (
    <Page title="Portfolio" description="Approved, declined and funded deals." actions={choice}>
      <SampleNotice />
      <Loaded query={useApi('/api/portfolio')}>
        {(portfolio) =>
          portfolio.total.decided > 0 ? (
            <Breakdown portfolio={portfolio} dimension={dimension} />
          ) : (
            <EmptyState icon={ChartColumn} title="No deal is decided yet">
              Approve, decline or fund a Book under Decision, and it is counted here.
            </EmptyState>
          )
        }
      </Loaded>
    </Page>
  );
}

function Breakdown({ portfolio, dimension }: { portfolio: Portfolio; dimension: Dimension }): ReactNode {
  const { total } = portfolio;
  const groups = portfolio[dimension].map(
    ({ name, ...totals }): Group => ({
      ...totals,
      label: name === null ? 'Not known' : dimension === 'month' ? formatMonth(name) : name,
    }),
  );
  const currencies = Object.keys(total.funded_amounts);
  const unlisted = groups.reduce((left, { decided }) => left - decided, total.decided);
  const notes = [
    total.funded_without_offer > 0 &&
      `Volume leaves out ${plural(total.funded_without_offer, 'deal')} funded without an offer.`,
    unlisted > 0 &&
      `The total includes ${plural(unlisted, 'deal')} in ${dimension === 'month' ? 'earlier months' : 'smaller groups'}.`,
  ];
  const cells = (totals: Totals): ReactNode =>
    [...MEASURES, ...OUTCOMES.map(({ name, read }) => [name, (each: Totals) => formatNumber(read(each))] as const)].map(
      ([name, show]) => (
        <td key={name} className="figure">
          {show(totals)}
        </td>
      ),
    );
  return (
    <>
      <dl className="grid grid-cols-2 gap-3 md:grid-cols-5">
        {MEASURES.map(([name, show]) => (
          <div key={name} className="rounded-lg border bg-card px-4 py-3">
            <dt className="text-muted-foreground">{name}</dt>
            <dd className="text-xl font-semibold tabular-nums wrap-anywhere">{show(total)}</dd>
          </div>
        ))}
      </dl>
      <div className="grid gap-4 md:grid-cols-2">
        {currencies.map((currency) => (
          <GroupChart
            key={currency}
            title={currencies.length > 1 ? `Volume in ${currency}` : 'Volume'}
            groups={groups}
            series={[{ name: 'Funded', read: ({ funded_amounts }) => funded_amounts[currency] ?? 0 }]}
            format={(amount) => formatMoney(amount, currency, 'compact')}
          />
        ))}
        <GroupChart
          title="Approval rate"
          groups={groups}
          series={[{ name: 'Approved', read: (group) => group.approval_rate }]}
          format={(rate) => formatPercent(rate, 0)}
        />
        <GroupChart
          title="Average time to decision"
          groups={groups}
          series={[{ name: 'Mean', read: (group) => group.hours_to_decision }]}
          format={formatHours}
        />
        <GroupChart
          title="Outcomes"
          groups={groups}
          series={[...OUTCOMES, NO_OUTCOME]}
          format={(count) => formatNumber(count)}
          whole
        />
      </div>
      <Card title={`By ${dimension}`} description={notes.filter(Boolean).join(' ')} flush>
        <Table label={`Portfolio by ${dimension}`}>
          <thead>
            <tr>
              <th>{labelOf(dimension)}</th>
              {[...MEASURES.map(([name]) => name), ...OUTCOMES.map(({ name }) => name)].map((name) => (
                <th key={name} className="figure">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {groups.map((group) => (
              <tr key={group.label}>
                <th scope="row">{group.label}</th>
                {cells(group)}
              </tr>
            ))}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row">Total</th>
              {cells(total)}
            </tr>
          </tfoot>
        </Table>
      </Card>
    </>
  );
}
