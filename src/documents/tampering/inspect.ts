import { groupBy } from '../../common/collections.ts';
import { hasGaps } from '../facts/outcome.ts';
import type { FileInspection, Signal, SignalGroup } from '../facts/signals.ts';
import type { Box } from '../facts/source.ts';
import type { StatementFacts } from '../facts/statement-facts.ts';
import type { PageText } from '../sources/page-text.ts';
import type { Pdf } from '../sources/pdf/open-pdf.ts';
import { alignmentSignals } from './alignment.ts';
import { arithmeticSignals, pageNumberSignals } from './arithmetic.ts';
import { drawingOrderSignals } from './drawing-order.ts';
import { shortlist } from './evidence.ts';
import { headlineSignals } from './headline-text.ts';
import { historySignals, readFileHistory } from './metadata.ts';
import { mayBeMisread } from './misreading.ts';
import { fontSignals } from './odd-fonts.ts';
import { hidesMostOfItsText, isScan, overlaySignals, pastedPageSignals, type SurveyedPage } from './overlays.ts';
import { straightened, surveyPage } from './page-survey.ts';
import { revisionSignals } from './revisions.ts';
import { closedDaySignals, describedDateSignals, repeatedTraceSignals } from './row-content.ts';
import { sideFigureSignals } from './side-figures.ts';
import { type Column, tableColumns } from './table-cells.ts';

export interface InspectedFile {
  bytes: Uint8Array;
  /** Null for an image or an export. */
  pdf: Pdf | null;
  password?: string | undefined;
  pages: PageText[];
  statements: StatementFacts[];
}

/** Looks for signs that a file was altered: in its arithmetic, its pages, its history and its content. */
export async function inspectFile({ bytes, pdf, password, pages, statements }: InspectedFile): Promise<FileInspection> {
  const unchecked: SignalGroup[] = statements.some(({ reconciled }) => reconciled !== null) ? [] : ['arithmetic'];
  if (statements.length === 0) unchecked.push('content');
  if (!pdf) {
    // In a picture or an export, a gap is more likely ours than a forger's.
    const signals = statements.flatMap((statement) => statementSignals(statement, true));
    return { signals: shortlist(signals), unassessed: [...unchecked, 'page', 'file'], traits: null };
  }

  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const history = readFileHistory(pdf, buffer);
  const surveyed = surveyPages(pdf, pages, statements);
  const pagesOf = (statement: StatementFacts): SurveyedPage[] => statement.pages.flatMap((n) => surveyed.get(n) ?? []);
  // Rows that were lost may stand on a page that was taken for no part of the statement.
  const withNextPage = ({ pages: own }: StatementFacts): PageText[] =>
    pages.slice((own[0] ?? 1) - 1, (own.at(-1) ?? 0) + Number(!byPage.has((own.at(-1) ?? 0) + 1)));
  const columns = statements.map((statement) => columnsOf(statement, pagesOf(statement)));
  const all = [...surveyed.values()];
  const byPage = statementsByPage(statements);
  const signals = [
    ...statements.flatMap((statement) =>
      statementSignals(
        statement,
        hasGaps(statement) &&
          (pagesOf(statement).some(isScan) || mayBeMisread(statement, withNextPage(statement), statements)),
      ),
    ),
    ...pageNumberSignals(all.filter(({ rows }) => rows).map(({ text }) => text)),
    ...all
      .filter((page) => !isScan(page))
      .flatMap(({ text }) => sideFigureSignals(text, byPage.get(text.number) ?? [])),
    ...all.flatMap(overlaySignals),
    ...statements.flatMap((statement) => pastedPageSignals(pagesOf(statement))),
    ...statements.flatMap((statement) => headlineSignals(statement, pagesOf(statement).filter(isUprightText))),
    ...[fontSignals, alignmentSignals, drawingOrderSignals].flatMap((check) => columns.flatMap(check)),
    ...(await revisionSignals(buffer, password, all)),
    ...historySignals(history, statements),
  ];

  // Pictures of checks at the back do not make a statement a scan.
  const telling = statements.length > 0 ? all.filter(({ rows }) => rows?.length) : all;
  const scanned = telling.length > 0 ? telling.some(isScan) : all.every(isScan);
  const fonts = new Set(columns.flat(2).flatMap(({ isAmount, drawn }) => (isAmount ? drawn.family : [])));
  return {
    signals: shortlist(signals),
    unassessed: scanned ? [...unchecked, 'page', 'file'] : unchecked,
    traits: scanned ? null : { producer: history.producer, fonts: [...fonts].sort() },
  };
}

function statementSignals(statement: StatementFacts, misreadable: boolean): Signal[] {
  return [
    ...arithmeticSignals(statement, misreadable),
    // Dates that the reader itself doubts prove nothing.
    ...(statement.doubts.length > 0 ? [] : [...closedDaySignals(statement), ...describedDateSignals(statement)]),
    ...repeatedTraceSignals(statement),
  ];
}

function statementsByPage(statements: StatementFacts[]): Map<number, StatementFacts[]> {
  const byPage = new Map<number, StatementFacts[]>();
  for (const statement of statements) {
    for (const page of statement.pages) byPage.set(page, [...(byPage.get(page) ?? []), statement]);
  }
  return byPage;
}

function surveyPages(pdf: Pdf, pages: PageText[], statements: StatementFacts[]): Map<number, SurveyedPage> {
  const rows = rowBoxesByPage(statements);
  return new Map(
    pages.map((text) => {
      const displayed = surveyPage(pdf, text.number);
      const found = text.toDisplayed ? straightened(displayed, text.toDisplayed) : displayed;
      const survey = hidesMostOfItsText(found) ? { ...found, scanned: true, texts: [], hidden: [] } : found;
      return [text.number, { text, survey, rows: rows.get(text.number) ?? null }];
    }),
  );
}

function rowBoxesByPage(statements: StatementFacts[]): Map<number, Box[]> {
  const boxes = new Map(statements.flatMap(({ pages }) => pages.map((page): [number, Box[]] => [page, []])));
  for (const { place } of statements.flatMap(({ rows }) => rows)) {
    if (place.page && place.box) boxes.get(place.page)?.push(place.box);
  }
  return boxes;
}

function columnsOf(statement: StatementFacts, pages: SurveyedPage[]): Column[] {
  const rows = groupBy(statement.rows, ({ place }) => place.page);
  return pages.filter(isUprightText).flatMap((page) => tableColumns(page, rows.get(page.text.number) ?? []));
}

function isUprightText(page: SurveyedPage): boolean {
  return !isScan(page) && !page.text.toDisplayed;
}
