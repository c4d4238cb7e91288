import type { Cell, CellValue, RowDef, WriteSheet } from 'hucre';
import { type Content, type Format, heightFor, type StyleName, styleOf, toCell } from './cells.ts';

/** Where a list's columns are, so that other sheets can refer to them before it is written. */
export interface Addresses<Key extends string> {
  name: string;
  keys: readonly Key[];
  /** A column's rows, from any sheet: `Months!$C$2:$C$7`. */
  range: (key: Key) => string;
  /** A cell on the list's own sheet. Items count from 0, and the totals follow the last. */
  cell: (key: Key, index: number) => string;
}

export interface Column<Item, Key extends string> {
  heading: string;
  width: number;
  format: Format;
  /** `beside` gives the address of another cell in the same row. */
  content: (item: Item, beside: (key: Key) => string) => Content;
  total?: (beside: (key: Key) => string) => Content;
  styleName?: StyleName;
  hidden?: boolean;
}

const HEADING_HEIGHT = 32;

export function columnLetters(index: number): string {
  return (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}

export function addresses<const Key extends string>(name: string, keys: readonly Key[], count: number): Addresses<Key> {
  const letters = new Map(keys.map((key, index) => [key, columnLetters(index)]));
  const sheet = /^\w+$/.test(name) ? name : `'${name}'`;
  return {
    name,
    keys,
    range: (key) => `${sheet}!$${letters.get(key)}$2:$${letters.get(key)}$${Math.max(count, 1) + 1}`,
    cell: (key, index) => `${letters.get(key)}${index + 2}`,
  };
}

/** A sheet with a heading row, a row for each item, and totals where a column has them. */
export function listSheet<Item, Key extends string>(
  at: Addresses<Key>,
  items: readonly Item[],
  columnsByKey: Record<Key, Column<Item, Key>>,
  whenEmpty: string,
): WriteSheet {
  const columns = at.keys.map((key) => columnsByKey[key]);
  const styles = columns.map((column) => styleOf(column.format, column.styleName ?? 'plain'));
  const rows: CellValue[][] = [];
  const cells = new Map<string, Partial<Cell>>();
  const rowDefs = new Map<number, RowDef>([[0, { height: HEADING_HEIGHT }]]);
  const writeRow = (row: number, contentOf: (column: Column<Item, Key>) => Content, styleName?: StyleName): void => {
    rows[row] = columns.map((column, index) => {
      const content = contentOf(column);
      const cell = toCell(content, column.format, styleName ?? column.styleName);
      // A plain value in its column's style costs the writer far less than a cell of its own.
      if (cell.formula || cell.style !== styles[index]) cells.set(`${row},${index}`, cell);
      if (column.format === 'prose' && typeof content === 'string' && row > 0) {
        rowDefs.set(row, { height: Math.max(rowDefs.get(row)?.height ?? 0, heightFor(content, column.width)) });
      }
      return cell.value;
    });
  };

  writeRow(0, (column) => column.heading, 'heading');
  for (const [index, item] of items.entries()) {
    writeRow(index + 1, (column) => column.content(item, (key) => at.cell(key, index)));
  }
  if (items.length === 0) cells.set('1,0', { value: whenEmpty, style: styleOf('text', 'note') });
  else if (columns.some((column) => column.total)) {
    const totalOf = (column: Column<Item, Key>): Content =>
      column.total ? column.total((key) => at.cell(key, items.length)) : '';
    writeRow(items.length + 1, totalOf, 'total');
  }

  return {
    name: at.name,
    columns: columns.map(({ width, hidden }, index) => ({ width, hidden, style: styles[index] })),
    rows,
    cells,
    rowDefs,
    freezePane: { rows: 1 },
    view: { showGridLines: false },
    pageSetup: { orientation: 'landscape', fitToPage: true, fitToWidth: 1, fitToHeight: 0 },
  };
}
