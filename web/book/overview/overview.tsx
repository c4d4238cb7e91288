import { lazy, type ReactNode, Suspense } from 'react';
import { Card } from '../../ui/layout.tsx';
import { Loading } from '../../ui/states.tsx';
import { Unreconciled } from '../../ui/unreconciled.tsx';
import { useBook } from '../book-context.ts';
import { BusinessCard } from './business-card.tsx';
import { BuyBox } from './buy-box.tsx';
import { Caveats } from './caveats.tsx';
import { Counterparties } from './counterparties.tsx';
import { DebtBoard } from './debt-board.tsx';
import { MetricCards } from './metric-cards.tsx';
import { MonthTable } from './month-table.tsx';
import { PlaybookResult } from './playbook-result.tsx';
import { Questions } from './questions.tsx';
import { RedFlags } from './red-flags.tsx';
import { RevenueBridge } from './revenue-bridge.tsx';
import { Verdicts } from './verdicts.tsx';

const BalanceChart = lazy(() => import('./balance-chart.tsx'));
const RevenueChart = lazy(() => import('./revenue-chart.tsx'));
const CrossChecks = lazy(() => import('../verification/cross-checks.tsx'));

/** The deal at a glance, in the order in which it is decided. */
export function Overview(): ReactNode {
  const isEmbed = useBook().id === null;
  return (
    <div className="computed mx-auto flex w-full max-w-360 flex-col gap-4 p-4 sm:p-6">
      <Caveats />
      <Verdicts />
      <Questions />
      {!isEmbed && <PlaybookResult />}
      <div className="grid items-start gap-4 xl:grid-cols-[minmax(0,1fr)_23rem] xl:grid-rows-[auto_1fr]">
        <MetricCards />
        <div className="grid min-w-0 items-start gap-4 md:max-xl:grid-cols-2 xl:row-span-2">
          <RedFlags />
          <BuyBox />
          <RevenueBridge />
          <BusinessCard />
        </div>
        <div className="flex min-w-0 flex-col gap-4">
          <div className="grid gap-4 md:grid-cols-2">
            <ChartCard title="Revenue by month" chart={<RevenueChart />} />
            <ChartCard title="Daily balance" chart={<BalanceChart />} />
          </div>
          <MonthTable />
          <DebtBoard />
          <Suspense>
            <CrossChecks />
          </Suspense>
          <Counterparties />
        </div>
      </div>
    </div>
  );
}

function ChartCard({ title, chart }: { title: string; chart: ReactNode }): ReactNode {
  const { unreconciled } = useBook().data.analytics;
  return (
    <Card title={title} actions={<Unreconciled when={unreconciled} />}>
      <div className="flex h-52 flex-col text-xs">
        <Suspense fallback={<Loading />}>{chart}</Suspense>
      </div>
    </Card>
  );
}
