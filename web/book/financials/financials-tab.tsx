import { Sheet } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState } from '../../ui/states.tsx';
import { useBook } from '../book-context.ts';
import { ReportCard } from './report-card.tsx';
import { SideBySide } from './side-by-side.tsx';

export default function FinancialsTab(): ReactNode {
  const reports = useBook().data.parsed.financial_reports;
  if (reports.length === 0) {
    return (
      <EmptyState icon={Sheet} title="No financial reports yet">
        Add a P&amp;L, balance sheet, debt schedule, aging report or card-processor statement, and it is read and
        checked against the bank.
      </EmptyState>
    );
  }
  return (
    <div className="mx-auto flex w-full max-w-360 flex-col gap-4 p-4 sm:p-6">
      <SideBySide kind="profit_and_loss" />
      <SideBySide kind="balance_sheet" />
      <div className="grid items-start gap-4 xl:grid-cols-2">
        {reports.map((report) => (
          <ReportCard key={report.id} report={report} />
        ))}
      </div>
    </div>
  );
}
