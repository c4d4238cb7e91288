import type { Parsed } from '../../api/types.ts';
import { formatDate, formatMonth, formatPeriod } from '../../ui/format.ts';

export type Report = Parsed['financial_reports'][number];
export type Period = Report['periods'][number];

export const REPORT_TITLES: Record<Report['kind'], string> = {
  profit_and_loss: 'Profit and loss',
  balance_sheet: 'Balance sheet',
  debt_schedule: 'Debt schedule',
  receivables_aging: 'Receivables aging',
  processor_statement: 'Card-processor statement',
};

export function periodName({ label, start, end }: Period): string {
  if (!end) return label;
  if (!start) return formatDate(end);
  return isWholeMonth(start, end) ? formatMonth(start) : formatPeriod(start, end);
}

function isWholeMonth(start: string, end: string): boolean {
  const endsMonth = new Date(Date.parse(end) + 86_400_000).getUTCDate() === 1;
  return endsMonth && start === `${end.slice(0, 8)}01`;
}

export function headlineOf({ periods }: Report): Period {
  return periods.find(({ headline }) => headline) as Period;
}
