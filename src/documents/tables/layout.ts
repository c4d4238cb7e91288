import type { PageText } from '../sources/page-text.ts';
import type { Relaxed } from './assumptions.ts';
import type { Figure } from './figures.ts';
import { findFigures } from './figures.ts';
import type { TokenLine } from './token-lines.ts';
import { readTokenLines } from './token-lines.ts';
import type { Table } from './transactions/find-tables.ts';
import { findTables } from './transactions/find-tables.ts';

/** Some pages as lines, tables of transactions and labelled figures. */
export interface Layout {
  relaxed: Relaxed;
  lines: TokenLine[];
  tables: Table[];
  figures: Figure[];
  /** Every line that belongs to a row, wrapped descriptions too. */
  rowLines: Set<TokenLine>;
}

export function layoutOf(pages: PageText[], relaxed: Relaxed): Layout {
  const lines = readTokenLines(pages, relaxed);
  const tables = findTables(lines, relaxed);
  const rowLines = new Set(
    tables.filter((table) => table.sure).flatMap(({ entries }) => entries.flatMap((entry) => entry.lines)),
  );
  return { relaxed, lines, tables, rowLines, figures: findFigures(lines, rowLines) };
}
