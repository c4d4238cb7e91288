import { decodeText } from './decode-text.ts';
import type { ReadOptions } from './facts.ts';
import { readFeed } from './feeds/read-feed.ts';
import { workbookFormat } from './sources/sheets/workbooks.ts';
import type { ExportedStatements } from './statements/exports/statement.ts';
import { readTables } from './statements/sheets/read-tables.ts';
import { type Sheets, sheetsOfText, sheetsOfWorkbook } from './tables/sheets/read-sheets.ts';

export interface ExportFacts extends ExportedStatements {
  format: string;
}

/** Reads a feed, a workbook or delimited text. Null when it holds no account; throws `UnreadableFile` if damaged. */
export async function readExport(bytes: Uint8Array, options: ReadOptions): Promise<ExportFacts | null> {
  const fromSheets = ({ format, sheets }: Sheets): ExportFacts | null => {
    const found = readTables(sheets, options);
    return found && { format, ...found };
  };
  const workbook = workbookFormat(bytes);
  if (workbook) return fromSheets(await sheetsOfWorkbook(bytes, workbook));
  const text = decodeText(bytes);
  if (text === null) return null;
  return (await readFeed(text, options)) ?? fromSheets(await sheetsOfText(text));
}
