import { unique } from '../../../common/collections.ts';
import type { DocumentKind } from '../../facts/facts.ts';
import { blankReportFields, type FinancialReportFacts, type ReportKind } from '../../facts/financial-facts.ts';
import { type Evidence, evidenceOfPage, evidenceOfSheet, isFinancialReport } from '../../kinds/evidence.ts';
import { type Kind, kindOfSheet, kindsOfPages } from '../../kinds/find-kinds.ts';
import { enforceLimit } from '../../limits.ts';
import type { PageText } from '../../sources/page-text.ts';
import type { Pdf } from '../../sources/pdf/open-pdf.ts';
import type { Sheet } from '../../sources/sheets/sheet.ts';
import { type CellLine, cellsOfPage, cellsOfSheet } from '../../tables/cells.ts';
import { formPageOf } from '../fields/form-page.ts';
import { accountLines } from './lines/account-lines.ts';
import { agingLines } from './lines/aging-lines.ts';
import { debtLines } from './lines/debt-lines.ts';
import { periodOf, scaleOf } from './lines/heading.ts';
import type { Layout, PrintedReport } from './lines/printed-report.ts';
import { processorLines } from './lines/processor-lines.ts';
import { ESSENTIAL_FIELDS, settle } from './meaning/settle.ts';
import { addParts, type Part } from './parts.ts';

const LAYOUTS: Record<ReportKind, (report: PrintedReport) => Layout> = {
  profit_and_loss: (report) => accountLines('profit_and_loss', report),
  balance_sheet: (report) => accountLines('balance_sheet', report),
  debt_schedule: debtLines,
  receivables_aging: agingLines,
  processor_statement: processorLines,
};

/** Fewer are a cover page or a note. */
const FEWEST_UNREAD_LINES = 5;

/** Where a person chose the document's kind, the page's words only say which report it is. */
export function reportsOnPages(
  pages: PageText[],
  documentKinds: DocumentKind[],
  pdf: Pdf | null,
): FinancialReportFacts[] {
  if (!documentKinds.includes('financial_report')) return [];
  const kinds = kindsOfPages(pages);
  const parts: Part[] = [];
  for (const [index, page] of pages.entries()) {
    const isReport = documentKinds[index] === 'financial_report';
    const kind = (isReport && (reportKindOf(kinds[index], evidenceOfPage(page)) ?? parts.at(-1)?.kind)) || null;
    addParts(parts, kind, kind ? cellsOfPage(formPageOf(page, pdf)) : []);
  }
  return readParts(parts);
}

export function reportsOnSheets(sheets: Sheet[], isChosen: boolean): FinancialReportFacts[] {
  const all = sheets.flatMap((sheet) => {
    const kind = reportKindOf(kindOfSheet(sheet), isChosen && evidenceOfSheet(sheet));
    const parts: Part[] = [];
    if (kind) addParts(parts, kind, cellsOfSheet(sheet));
    return parts;
  });
  return readParts(all);
}

function reportKindOf(kind: Kind | undefined, evidence: Evidence | false): ReportKind | undefined {
  const claimed = evidence ? evidence.claims.flatMap(({ paper, weight }) => (weight > 0 ? paper : [])) : [];
  return [kind ?? '', ...claimed].find(isFinancialReport);
}

/** Beside a report that was read, one that was not is kept with empty fields, so that its doubts say so. */
function readParts(parts: Part[]): FinancialReportFacts[] {
  const reports = parts.flatMap(readPart);
  const isRead = ({ kind, periods }: FinancialReportFacts): boolean =>
    periods.some(({ headline, fields }) => headline && ESSENTIAL_FIELDS[kind].some((key) => fields[key] !== null));
  const hasFigures = ({ periods, lines }: FinancialReportFacts): boolean =>
    periods.length > 0 && lines.filter(({ role }) => role === 'item').length >= FEWEST_UNREAD_LINES;
  return reports.some(isRead) ? reports.filter((report) => isRead(report) || hasFigures(report)) : [];
}

function readPart({ kind, lines }: Part): FinancialReportFacts[] {
  try {
    return kind ? [readReport(kind, lines)] : [];
  } catch (error) {
    // Figures too large to add up are not money. The rest of the file is read without them.
    if (error instanceof RangeError) return [];
    throw error;
  }
}

function readReport(kind: ReportKind, lines: CellLine[]): FinancialReportFacts {
  enforceLimit('reportLines', lines.length);
  const scale = scaleOf(lines);
  const layout = LAYOUTS[kind]({ lines, period: periodOf(lines), scale });
  const report: FinancialReportFacts = {
    kind,
    scale,
    periods: layout.periods.map((period) => ({ ...period, fields: blankReportFields(kind), sources: {} })),
    lines: layout.lines,
    pages: unique(lines.flatMap(([cell]) => cell?.place.page ?? [])),
    doubts: [],
  };
  settle(report);
  return report;
}
