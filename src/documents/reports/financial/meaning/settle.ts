import { unique } from '../../../../common/collections.ts';
import type { FinancialReportFacts, ReportField, ReportKind, ReportPeriod } from '../../../facts/financial-facts.ts';
import type { FieldSource } from '../../../facts/form-facts.ts';
import { missingDoubt } from '../../fields/values.ts';
import { balanceSheet } from './balance-sheet.ts';
import { agreementFor, entriesIn, type Findings } from './column.ts';
import { debtSchedule, receivablesAging } from './listings.ts';
import { processorStatement } from './processor-statement.ts';
import { profitAndLoss } from './profit-and-loss.ts';

/** Without these, a report has not been read in full. */
export const ESSENTIAL_FIELDS: Record<ReportKind, ReportField[]> = {
  profit_and_loss: ['revenue', 'net_income'],
  balance_sheet: ['total_assets', 'total_liabilities'],
  debt_schedule: ['total_balance'],
  receivables_aging: ['total'],
  processor_statement: ['gross_volume'],
};

const MAX_GAPS = 5;
const UNDATED_COLUMNS = 'Its columns name no periods, so the first is assumed to be the latest. Type in their dates.';
const UNPROVEN_SCAN = 'Read from a scan, and no printed total confirms its figures. Check them against the page.';

/**
 * Works out each period's fields and the report's doubts from its lines, in place. It runs again after every
 * correction, and leaves alone a field that a person or a model gave.
 */
export function settle(report: FinancialReportFacts): void {
  const doubts: string[] = [];
  const isScan = report.lines.some(({ values }) => values.some(({ source }) => source.read_by === 'ocr'));
  for (const period of report.periods.toSorted((a, b) => Number(b.headline) - Number(a.headline))) {
    const { figures, gaps, proven } = findingsIn(report, period);
    for (const key of Object.keys(period.fields) as ReportField[]) {
      if (isGiven(period, key) && !isOnLine(period.sources[key], report)) continue;
      const figure = figures[key];
      period.fields[key] = figure?.amount ?? null;
      if (figure) period.sources[key] = figure.source;
      else delete period.sources[key];
    }
    if (period.headline) {
      const essential = ESSENTIAL_FIELDS[report.kind];
      const missing = essential.filter((key) => period.fields[key] === null);
      doubts.push(...missing.map(missingDoubt));
      if (report.periods.length > 1 && !period.end && !/total|ytd|to.date/i.test(period.label))
        doubts.push(UNDATED_COLUMNS);
      if (isScan && !proven && !essential.every((key) => isGiven(period, key))) doubts.push(UNPROVEN_SCAN);
    }
    doubts.push(...gaps.map((gap) => (report.periods.length > 1 ? `${period.label}: ${gap}` : gap)));
  }
  report.doubts = unique(doubts).slice(0, MAX_GAPS);
}

function isGiven({ sources }: ReportPeriod, key: ReportField): boolean {
  return sources[key]?.read_by === 'person' || sources[key]?.read_by === 'model';
}

/** A field that was read from a corrected line goes on following it. */
function isOnLine(source: FieldSource | undefined, { lines }: FinancialReportFacts): boolean {
  return lines.some(({ values }) => values.some((value) => value.source === source));
}

function findingsIn({ kind, lines, scale }: FinancialReportFacts, { label }: ReportPeriod): Findings {
  const agree = agreementFor(lines, scale);
  switch (kind) {
    case 'profit_and_loss':
      return profitAndLoss(entriesIn(lines, label), agree);
    case 'balance_sheet':
      return balanceSheet(entriesIn(lines, label), agree);
    case 'debt_schedule':
      return debtSchedule(lines, agree);
    case 'receivables_aging':
      return receivablesAging(lines, agree);
    case 'processor_statement':
      return processorStatement(lines, agree);
  }
}
