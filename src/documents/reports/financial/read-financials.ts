import { unique } from '../../../ledger/collections.ts';
import type { DocumentKind } from '../../facts.ts';
import {
  type Evidence,
  evidenceOfPage,
  evidenceOfSheet,
  isFinancialReport,
  paperTitled,
} from '../../kinds/evidence.ts';
import { type Kind, kindOfSheet, kindsOfPages } from '../../kinds/find-kinds.ts';
import { enforceLimit } from '../../limits.ts';
import type { PageText } from '../../sources/page-text.ts';
import type { Pdf } from '../../sources/pdf/open-pdf.ts';
import type { Sheet } from '../../sources/sheets/sheet.ts';
import { type CellLine, cellsOfPage, cellsOfSheet, textOfCells } from '../../tables/cells.ts';
import { isFigure } from '../../tables/grids.ts';
import { blankReportFields, type FinancialReportFacts, type ReportKind } from '../fields/financial-facts.ts';
import { formPageOf } from '../fields/form-page.ts';
import { accountLines } from './lines/account-lines.ts';
import { agingLines } from './lines/aging-lines.ts';
import { debtLines } from './lines/debt-lines.ts';
import { NO_PERIOD, type Period, periodIn } from './lines/periods.ts';
import type { Layout, PrintedReport } from './lines/printed-report.ts';
import { processorLines } from './lines/processor-lines.ts';
import { ESSENTIAL_FIELDS, settle } from './meaning/settle.ts';

/** The lines of one paper. Its kind is null for a paper that is not read, such as a statement of cash flows. */
interface Part {
  kind: ReportKind | null;
  lines: CellLine[];
}

const LAYOUTS: Record<ReportKind, (report: PrintedReport) => Layout> = {
  profit_and_loss: (report) => accountLines('profit_and_loss', report),
  balance_sheet: (report) => accountLines('balance_sheet', report),
  debt_schedule: debtLines,
  receivables_aging: agingLines,
  processor_statement: processorLines,
};

const HEADING_LINES = 14;
/** The day it was printed, or the business began, is not the period that it covers. */
const OTHER_DATE = /printed|generated|prepared|created|run (?:date|on)|\d:\d\d|since|est\.|©/i;
const NAMES_PERIOD = /\bas (?:of|at)\b|period|\bend(?:ed|ing)\b|\bmonth\b|through/i;
const SCALES: [number, RegExp][] = [
  [
    1000,
    /\bin thousands\b|\bthousands of (?:\S+ )?dollars|(?:\$|usd|\(|\bin |['’]) ?['’]?000(?:['’]?s)?(?![\d,.])|\b000['’]?s\b|\bin \$?k\b|\(\$k\)/i,
  ],
  [1_000_000, /\bin millions\b|\(\$mm?\)/i],
];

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
  return parts.flatMap(readPart);
}

export function reportsOnSheets(sheets: Sheet[], isChosen: boolean): FinancialReportFacts[] {
  return sheets.flatMap((sheet) => {
    const kind = reportKindOf(kindOfSheet(sheet), isChosen && evidenceOfSheet(sheet));
    const parts: Part[] = [];
    if (kind) addParts(parts, kind, cellsOfSheet(sheet));
    return parts.flatMap(readPart);
  });
}

function reportKindOf(kind: Kind | undefined, evidence: Evidence | false): ReportKind | undefined {
  const claimed = evidence ? evidence.claims.flatMap(({ paper, weight }) => (weight > 0 ? paper : [])) : [];
  return [kind ?? '', ...claimed].find(isFinancialReport);
}

/** A title starts a new paper, unless it only repeats at the top of the next page. */
function addParts(parts: Part[], kind: ReportKind | null, lines: CellLine[]): void {
  const titles = lines.map((line) =>
    line.some(isFigure) || line.length > 3 ? undefined : line.map(({ text }) => paperTitled(text)).find(Boolean),
  );
  const starts = titles.flatMap((title, at) =>
    title && (kind !== 'processor_statement' || at < HEADING_LINES) ? at : [],
  );
  const [first] = starts;
  const opensPage = first !== undefined && lines.slice(0, first).filter((line) => line.some(isFigure)).length < 2;
  const cuts = [0, ...starts.slice(opensPage ? 1 : 0)];
  for (const [index, from] of cuts.entries()) {
    const title = titles[index === 0 && opensPage ? first : from];
    const own =
      kind === 'processor_statement' || !title ? kind : isFinancialReport(title) ? title : index > 0 ? null : kind;
    const part = { kind: own, lines: lines.slice(from, cuts[index + 1]) };
    const last = parts.at(-1);
    if (last && last.kind === own && continues(part, last)) last.lines.push(...part.lines);
    else parts.push(part);
  }
}

function continues(part: Part, last: Part): boolean {
  const [own, earlier] = [periodOf(part.lines), periodOf(last.lines)];
  return !own.end || !earlier.end || (own.end === earlier.end && own.start === earlier.start);
}

/** From the heading: a date that is called the period, or else a span, or else any date. */
function periodOf(lines: CellLine[]): Period {
  const top = lines.slice(0, HEADING_LINES);
  const firstRow = top.findIndex(
    (line) => line.length > 1 && line.some((cell) => isFigure(cell) && /[.,]\d\d/.test(cell.text)),
  );
  const texts = top.slice(0, firstRow < 0 ? undefined : firstRow).flatMap((line) => {
    const cells = line.filter(({ text }) => !OTHER_DATE.test(text));
    const isOneSentence =
      line.length === 1 || line.some(({ text }) => NAMES_PERIOD.test(text) || /:$|^(?:to|-)$/i.test(text));
    if (isOneSentence) return cells.length === line.length ? textOfCells(cells) : cells.map(({ text }) => text);
    // Several dates on a line head its columns.
    const dated = cells.filter(({ text }) => periodIn(text).end);
    return dated.length === 1 && !line.some(isFigure) ? dated.map(({ text }) => text) : [];
  });
  // "Years ended December 31," may have its years on the next line.
  const whole = texts.map((text) =>
    /\d,$/.test(text)
      ? `${text} ${top
          .flat()
          .map(({ text: each }) => each)
          .filter((each) => /^20\d\d$/.test(each))
          .join(' ')}`
      : text,
  );
  const rank = (text: string): number =>
    2 * Number(NAMES_PERIOD.test(text)) + Number(/[a-z]{3} .*\d|\d.* \d/i.test(text) && periodIn(text).start !== null);
  const [named] = whole.filter((text) => periodIn(text).end).sort((a, b) => rank(b) - rank(a));
  return named ? periodIn(named) : NO_PERIOD;
}

function readPart({ kind, lines }: Part): FinancialReportFacts[] {
  try {
    return kind ? readReport(kind, lines) : [];
  } catch (error) {
    // Figures too large to add up are not money. The rest of the file is read without them.
    if (error instanceof RangeError) return [];
    throw error;
  }
}

function readReport(kind: ReportKind, lines: CellLine[]): FinancialReportFacts[] {
  enforceLimit('reportLines', lines.length);
  const notes = lines
    .filter((line) => !line.some(isFigure))
    .map(textOfCells)
    .join('\n');
  const [scale = 1] = SCALES.find(([, words]) => words.test(notes)) ?? [];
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
  const headline = report.periods.find((period) => period.headline);
  return ESSENTIAL_FIELDS[kind].some((key) => typeof headline?.fields[key] === 'number') ? [report] : [];
}
