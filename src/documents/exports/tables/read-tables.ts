import { type ReadOptions, UnreadableFile } from '../../facts.ts';
import type { StatementFacts } from '../../statement-facts.ts';
import { isDate } from '../dates.ts';
import { type AccountPart, joinParts } from '../join-parts.ts';
import type { Reading } from '../statement.ts';
import { type Block, findBlocks, isDatedAmount } from './blocks.ts';
import { best, countOf, type Sheet, textsOf } from './grid.ts';
import { namesOtherBusiness, readHeading } from './headings.ts';
import { candidateLayouts, type Layout, moneyColumnsOf } from './layout.ts';
import { isProven } from './posting-order.ts';
import { readTable, type TableReading } from './read-table.ts';
import { settleSpelling } from './spelling.ts';
import { isSummaryLine, readSummary } from './summary.ts';

const MOST_SUMMARY_LINES = 60;
const MOST_TABLES = 2000;

/** Reads the tables of a CSV file or a workbook; null when none of them is a bank export. */
export function readTables(sheets: Sheet[], options: ReadOptions): Reading | null {
  const tables = sheets.flatMap((sheet) => findBlocks(sheet.rows).map((block) => ({ block, sheet: sheet.name })));
  if (tables.length > MOST_TABLES) throw new UnreadableFile(`This file has more than ${MOST_TABLES} tables.`);
  const otherDates = tables.length > 1 ? sampleDates(tables.map((table) => table.block)) : [];

  const parts: AccountPart[] = [];
  let needs: Reading['needs'] = null;
  for (const { block, sheet } of tables) {
    const reading = readBlock(block, options, otherDates);
    if (reading?.needsDateOrder) needs = 'date_order';
    for (const statement of reading?.statements ?? []) {
      const { last4, name, currency } = statement.account;
      parts.push({ statement, key: `${last4 ?? name ?? sheet} ${name} ${currency}` });
      if (sheets.length > 1 && !last4 && !name) statement.account.name = sheet;
    }
  }
  if (parts.length === 0) return null;
  return { statements: withoutEmpty(joinParts(parts)), needs };
}

function sampleDates(blocks: Block[]): string[] {
  const firstCells = blocks.flatMap((block) => block.body.map((row) => textsOf(row)[0] ?? ''));
  return [...new Set(firstCells)].filter((text) => isDate(text)).slice(0, 100);
}

function readBlock(
  block: Block,
  options: ReadOptions,
  otherDates: string[],
): { statements: StatementFacts[]; needsDateOrder: boolean } | null {
  const layouts = candidateLayouts(block);
  const footer = block.body.slice(block.body.findLastIndex((row) => isDatedAmount(row) && !isSummaryLine(row)) + 1);
  const summary = readSummary([
    ...block.above.slice(0, MOST_SUMMARY_LINES),
    ...footer.slice(0, MOST_SUMMARY_LINES).filter(isSummaryLine),
  ]);
  const spelling = settleSpelling(block, layouts, summary, { chosen: options.date_order, otherDates });
  const readings = layouts.map((layout) => ({
    layout,
    ...readTable({ block, layout, summary, spelling, kind: options.kind }),
  }));
  const reading = best(readings, ({ proof }) => (isProven(proof) ? proof.holds : 0));
  if (!reading) return null;

  const userSaysSo = options.kind === 'bank_statement' || options.kind === 'card_statement';
  if (!userSaysSo && !isBankExport(block, reading.layout, reading)) return null;
  const moneyColumns = new Set(layouts.flatMap((layout) => moneyColumnsOf(layout.money)));
  if (!block.heading && !isProven(reading.proof) && moneyColumns.size > moneyColumnsOf(reading.layout.money).length) {
    const column = (moneyColumnsOf(reading.layout.money)[0] ?? 0) + 1;
    reading.statements[0]?.doubts.push(`Several columns without headings hold amounts. Column ${column} was read.`);
  }
  return { statements: reading.statements, needsDateOrder: spelling.needsDateOrder };
}

/** Invoice lists and loan tapes have dates and amounts too. A bank export shows money going both ways. */
function isBankExport(block: Block, layout: Layout, { statements, proof, directed }: TableReading): boolean {
  const rows = statements.flatMap((statement) => statement.rows);
  const heading = block.heading ?? block.above.at(-1);
  if (heading && namesOtherBusiness(heading)) {
    const namesBanking =
      layout.check !== undefined || heading.cells.some((cell) => /bank|card|post(ed|ing)|currency/i.test(String(cell)));
    const bothWays = rows.some((row) => row.amount > 0) && countOf(rows, (row) => row.amount < 0) * 4 > rows.length;
    return namesBanking && (isProven(proof) || bothWays);
  }
  if (isProven(proof)) return true;
  if (!block.heading) return directed && layout.descriptions.length > 0 && rows.length * 2 > block.body.length;
  const describes = block.heading.cells.some((cell) => {
    const { role, rank } = readHeading(cell);
    return role === 'description' && rank === 0;
  });
  return describes || (directed && rows.length > 0);
}

/** An empty table beside a full one is an empty section. Alone, it must not pass for a quiet month. */
function withoutEmpty(statements: StatementFacts[]): StatementFacts[] {
  const kept = statements.filter(
    (one) => one.rows.length + one.pending.length > 0 || one.closing_balance !== null || one.doubts.length > 0,
  );
  if (kept.length === 0)
    throw new UnreadableFile('This export has headings but no rows. Check its date range and export it again.');
  return kept;
}
