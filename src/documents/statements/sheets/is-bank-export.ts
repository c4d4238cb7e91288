import { type SheetRow, textAt } from '../../sources/sheets/sheet.ts';
import { countOtherBusiness, readHeading } from '../../tables/sheets/headings.ts';
import { moneyColumnsOf } from '../../tables/sheets/layout.ts';
import { countOf } from '../../tables/sheets/sheet-values.ts';
import { totalOf } from '../exports/statement.ts';
import { isProven } from './posting-order.ts';
import type { TableReading } from './table.ts';

/** Invoice lists and loan tapes have dates and amounts too. A bank export shows which way the money went. */
export function isBankExport(reading: TableReading): boolean {
  const { table, statements, proof, directed } = reading;
  const { block, layout, kind } = table;
  if (kind === 'bank_statement' || kind === 'card_statement') return true;
  const heading = block.heading ?? block.above.at(-1);
  if (heading && countOtherBusiness(heading) > 0) return outweighsHeadings(reading, heading);
  if (isProven(proof)) return true;

  const rowCount = statements.reduce((total, statement) => total + statement.rows.length, 0);
  if (block.heading) {
    const describes = block.heading.cells
      .map(readHeading)
      .some(({ role, rank }) => role === 'description' && rank === 0);
    return describes || (directed && rowCount > 0);
  }
  const hasCents = block.body.some((row) =>
    moneyColumnsOf(layout.money).some((column) => /[.,]\d\d/.test(textAt(row, column))),
  );
  const isMostlyRows = rowCount * 2 > block.body.length;
  return hasCents && isMostlyRows && layout.descriptions.length > 0 && (directed || block.above.length === 0);
}

/** Payment services and business banks add columns for invoices or ledger codes to a real account's rows. */
function outweighsHeadings({ table, statements, proof }: TableReading, heading: SheetRow): boolean {
  const rows = statements.flatMap((statement) => statement.rows);
  const namesBanking =
    table.layout.check !== undefined || /bank|card|cash bal|post(ed|ing)|currency/i.test(heading.cells.join());
  if (isProven(proof)) return namesBanking || countOtherBusiness(heading) === 1;
  // A journal's two sides cancel out.
  const spends = countOf(rows, (row) => row.amount < 0) * 4 > rows.length && totalOf(rows) !== 0;
  return spends && (namesBanking || countOtherBusiness(heading) === 1);
}
