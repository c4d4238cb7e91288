import {
  type FinancialReportFacts,
  type LineValue,
  periodFieldsSchema,
  type ReportField,
  type ReportLine,
  type ReportPeriod,
  reportLineSchema,
  valueIn,
} from '../../documents/facts/financial-facts.ts';
import type { FieldSource } from '../../documents/facts/form-facts.ts';
import { settle } from '../../documents/reports/financial/meaning/settle.ts';
import { daysBetween, firstOfMonth, lastOfMonth } from '../../ledger/dates.ts';
import { type Cents, moneyInputSchema, negate } from '../../ledger/money.ts';
import type { FinancialReport } from '../schema/papers.ts';

type Typed = number | string | null;

const DAYS_A_MONTH = 365.25 / 12;
const amountSchema = moneyInputSchema.nullable();

export function placeReports(document_id: string, reports: FinancialReportFacts[] = []): FinancialReport[] {
  return reports.map((facts, index) => {
    const ofItsKind = reports.slice(0, index).filter(({ kind }) => kind === facts.kind).length;
    const report = { id: `${document_id}-${facts.kind}-${ofItsKind + 1}`, document_id, ...structuredClone(facts) };
    return { ...report, ...headlineOf(report) };
  });
}

export function headlinePeriod({ periods }: Pick<FinancialReport, 'periods'>): ReportPeriod {
  return periods.find(({ headline }) => headline) as ReportPeriod;
}

/** Whole for whole calendar months. Null for a report as of one day. */
export function monthsIn({ start, end }: ReportPeriod): number | null {
  if (!start || !end || end < start) return null;
  const months = (daysBetween(start, end) + 1) / DAYS_A_MONTH;
  return start === firstOfMonth(start) && end === lastOfMonth(end) ? Math.round(months) : months;
}

function headlineOf(report: Omit<FinancialReport, 'fields' | 'sources'>): Pick<FinancialReport, 'fields' | 'sources'> {
  const { fields, sources } = headlinePeriod(report);
  const inDocument = Object.entries(sources).map(([key, source]) => [
    key,
    { document_id: report.document_id, ...source },
  ]);
  return { fields, sources: Object.fromEntries(inDocument) };
}

/** Sets `revenue`, `periods.1.end` or `lines.4.balance`, and adds the report up again. Gives the problem, if any. */
export function correctReport(report: FinancialReport, path: string, value: Typed): string | null {
  const [, list, index, key = path] = /^(periods|lines)\.(\d+)\.(.+)$/.exec(path) ?? [];
  const period = list ? report.periods[Number(index)] : headlinePeriod(report);
  const done =
    list === 'lines' ? setOnLine(report, Number(index), key, value) : setInPeriod(report, period, key, value);
  if (done === null) return `This report has no field “${path}”.`;
  if (!done) return `That is not a valid ${key.replaceAll('_', ' ')}.`;
  settle(report);
  Object.assign(report, headlineOf(report));
  return null;
}

/** Null when there is no such field, and false when the value does not suit it. */
function setInPeriod(
  report: FinancialReport,
  period: ReportPeriod | undefined,
  key: string,
  value: Typed,
): boolean | null {
  if (period && (key === 'start' || key === 'end')) {
    const { success, data = null } = periodFieldsSchema.shape[key].safeParse(value);
    period[key] = data;
    return success;
  }
  if (!period || !Object.hasOwn(period.fields, key)) return null;
  const { success, data: amount = null } = amountSchema.safeParse(value);
  const was = period.fields[key as ReportField];
  const source = period.sources[key];
  // The line that it was read from changes with it, so that the sums are tried with the new value.
  const printed = report.lines
    .flatMap(({ values }) => values)
    .find((each) => isAt(each.source, source) && Math.abs(each.amount) === Math.abs(was ?? NaN));
  if (printed && amount !== null) correctValue(printed, printed.amount === was ? amount : negate(amount));
  period.fields[key as ReportField] = amount;
  period.sources[key] = printed && amount !== null ? printed.source : byPerson(source);
  return success;
}

function setOnLine({ lines }: FinancialReport, index: number, key: string, value: Typed): boolean | null {
  if (index === lines.length && key === 'label')
    lines.push({ label: '', role: 'item', values: [], source: byPerson() });
  const line = lines[index];
  if (line && (key === 'label' || key === 'role' || key === 'frequency')) {
    const { success, data } = reportLineSchema.shape[key].safeParse(value ?? undefined);
    Object.assign(line, { [key]: data, source: byPerson(line.source) });
    return success;
  }
  if (!line || !lines.some((other) => valueIn(other, key))) return null;
  const { success, data = null } = amountSchema.safeParse(value);
  setAmount(line, key, data);
  return success;
}

function setAmount(line: ReportLine, column: string, amount: Cents | null): void {
  const printed = valueIn(line, column);
  if (amount === null) line.values = line.values.filter((each) => each !== printed);
  else if (printed) correctValue(printed, amount);
  else line.values.push({ column, amount, source: byPerson(line.source) });
}

/** Its source stays the same object, by which `settle` knows the fields that follow it. */
function correctValue(value: LineValue, amount: Cents): void {
  value.amount = amount;
  value.source.read_by = 'person';
  delete value.source.unsure;
}

function isAt(a: FieldSource, b: FieldSource | undefined): boolean {
  const place = ({ page, box, sheet, row }: FieldSource): string => JSON.stringify([page, box, sheet, row]);
  return b !== undefined && b.read_by !== 'computed' && place(a) === place(b);
}

function byPerson(source?: FieldSource): FieldSource {
  const { unsure: _settled, ...place } = source ?? {};
  return { ...place, read_by: 'person' };
}
