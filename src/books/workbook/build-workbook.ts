import { text } from 'node:stream/consumers';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { NamedRange, WriteSheet } from 'hucre';
import { listZip } from '../../documents/envelopes/zip.ts';
import { printable } from '../../platform/text.ts';
import { textStream } from '../../platform/text-stream.ts';
import type { BookData } from '../../underwriting/book-data.ts';
import { balancesSheet } from './balances-sheet.ts';
import { FONT } from './cells.ts';
import { crossChecksSheet, statementsSheet } from './checks-sheets.ts';
import { counterpartiesSheet } from './counterparties-sheet.ts';
import { financialsSheet } from './financials-sheet.ts';
import { monthsSheet } from './months-sheet.ts';
import { planWorkbook } from './plan.ts';
import { positionsSheet } from './positions-sheet.ts';
import { summarySheet } from './summary-sheet.ts';
import { transactionsSheet } from './transactions-sheet.ts';

const MARGINS = { top: 0.5, right: 0.5, bottom: 0.7, left: 0.5, header: 0.3, footer: 0.3 };
const LONGEST_FOOTER_NAME = 80;

/** The Book as an XLSX file whose totals are formulas over its transactions sheet. */
export async function buildWorkbook(book: BookData, { name }: { name: string }): Promise<Uint8Array> {
  const { writeXlsx } = await import('hucre/xlsx');
  const plan = planWorkbook(book);
  const transactions = transactionsSheet(plan);
  const makers = [
    () => summarySheet(plan, name),
    () => monthsSheet(plan),
    () => positionsSheet(plan),
    () => transactions.sheet,
    () => counterpartiesSheet(plan),
    () => balancesSheet(book),
    () => statementsSheet(book),
    () => crossChecksSheet(book),
    ...(book.parsed.financial_reports.length > 0 ? [() => financialsSheet(book)] : []),
  ];
  const sheets: WriteSheet[] = [];
  for (const make of makers) {
    // Several of them pass over every transaction.
    await letOthersRun();
    sheets.push(make());
  }
  // In a footer, & starts a code.
  const footer = `&L${name.slice(0, LONGEST_FOOTER_NAME).replaceAll('&', '&&')}&C&A&RPage &P of &N`;
  const written = await writeXlsx({
    sheets: sheets.map((sheet) => ({
      ...sheet,
      headerFooter: { oddFooter: footer },
      pageSetup: { ...sheet.pageSetup, margins: MARGINS },
    })),
    namedRanges: sheets.filter((sheet) => sheet.freezePane).map(headingOnEveryPage),
    defaultFont: FONT,
    properties: { title: name, creator: 'Underwright' },
  });
  const streamedPart = `xl/worksheets/sheet${sheets.indexOf(transactions.sheet) + 1}.xml`;
  return rewriteParts(written, (path, xml) => printableXml(path === streamedPart ? transactions.xml(xml) : [xml]));
}

async function rewriteParts(
  workbook: Uint8Array,
  rewrite: (path: string, xml: string) => Iterable<string>,
): Promise<Uint8Array> {
  const { Uint8ArrayWriter, ZipWriter } = await import('@zip.js/zip.js');
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, zip64: false, extendedTimestamp: false });
  for (const { path, extract } of await listZip(workbook)) {
    await zip.add(path, textStream(rewrite(path, await text(extract()))));
  }
  return zip.close();
}

function* printableXml(pieces: Iterable<string>): Generator<string> {
  for (const piece of pieces) yield printable(piece);
}

/** The writer's own option leaves a name such as Daily balances unquoted, which is not a valid reference. */
function headingOnEveryPage({ name }: WriteSheet): NamedRange {
  return { name: '_xlnm.Print_Titles', scope: name, range: `'${name}'!$1:$1` };
}
