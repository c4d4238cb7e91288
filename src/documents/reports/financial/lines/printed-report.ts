import { type Cents, cents } from '../../../../ledger/money.ts';
import type { LineValue, ReportLine, ReportPeriod } from '../../../facts/financial-facts.ts';
import type { FieldSource } from '../../../facts/form-facts.ts';
import type { Cell, CellLine } from '../../../tables/cells.ts';
import { readingOf } from '../../fields/form-page.ts';
import type { Period } from './periods.ts';

/** The part of a file that holds one report. */
export interface PrintedReport {
  lines: CellLine[];
  /** What its heading says that it covers. */
  period: Period;
  /** 1000 for a report in thousands. */
  scale: number;
}

export type Column = Pick<ReportPeriod, 'label' | 'start' | 'end' | 'headline'>;

/** A report's lines, before any meaning is given to them. */
export interface Layout {
  periods: Column[];
  lines: ReportLine[];
}

export function sourceOf({ place, words }: Cell): FieldSource {
  return { ...place, ...readingOf(words) };
}

export function lineValue(column: string, cell: Cell, amount: Cents, scale: number): LineValue {
  return { column, amount: cents(amount * scale), source: sourceOf(cell) };
}

export function onlyPeriod(period: Period): Column[] {
  return [{ label: 'Total', ...period, headline: true }];
}
