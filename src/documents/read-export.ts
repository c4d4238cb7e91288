import type { DocumentFacts, ReadOptions } from './facts/facts.ts';
import { readFeed } from './feeds/read-feed.ts';
import { isFinancialReport } from './kinds/evidence.ts';
import { kindOfSheet } from './kinds/find-kinds.ts';
import { reportsOnSheets } from './reports/financial/read-financials.ts';
import { decodeText } from './sources/decode-text.ts';
import { workbookFormat } from './sources/sheets/workbooks.ts';
import type { ExportedStatements } from './statements/exports/statement.ts';
import { readTables } from './statements/sheets/read-tables.ts';
import { type Sheets, sheetsOfText, sheetsOfWorkbook } from './tables/sheets/read-sheets.ts';

export interface ExportFacts extends ExportedStatements, Pick<DocumentFacts, 'financial_reports'> {
  format: string;
}

/** Reads a feed, a workbook or delimited text. Null when it holds no account or report; throws `UnreadableFile` if damaged. */
export async function readExport(bytes: Uint8Array, options: ReadOptions): Promise<ExportFacts | null> {
  const fromSheets = ({ format, sheets }: Sheets): ExportFacts | null => {
    const isChosen = options.kind === 'financial_report';
    const found = isChosen ? null : readTables(sheets, options);
    const holdsReports = isChosen || (!options.kind && sheets.map(kindOfSheet).some(isFinancialReport));
    if (!holdsReports) return found && { format, ...found };
    return {
      format,
      statements: [],
      needs: null,
      doubts: [],
      ...found,
      financial_reports: reportsOnSheets(sheets, isChosen),
    };
  };
  const workbook = workbookFormat(bytes);
  if (workbook) return fromSheets(await sheetsOfWorkbook(bytes, workbook));
  const text = decodeText(bytes);
  if (text === null) return null;
  return (await readFeed(text, options)) ?? fromSheets(await sheetsOfText(text));
}
