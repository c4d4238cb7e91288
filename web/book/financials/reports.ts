import type { Parsed } from '../../api/types.ts';
import { formatDate, formatPeriod } from '../../ui/format.ts';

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
  return start ? formatPeriod(start, end) : formatDate(end);
}

export function headlineOf({ periods }: Report): Period {
  return periods.find(({ headline }) => headline) as Period;
}
