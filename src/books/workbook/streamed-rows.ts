import type { WriteSheet } from 'hucre';
import { type StyleName, styleOf, toCell } from './cells.ts';
import { type Addresses, type Column, listSheet } from './list-sheet.ts';

// The workbook's writer holds every cell, at some kilobytes a row, and its streaming mode has neither formulas nor a
// second sheet. So it writes the long sheet with a specimen row for each style, and the real rows take their place.

export interface StreamedSheet {
  sheet: WriteSheet;
  /** The sheet's XML, given what the writer made of `sheet`. */
  xml(written: string): Iterable<string>;
}

const SPECIMEN_ROWS = /(?<=<\/row>)<row .*<\/row>/s;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** As `listSheet`, for a list with no totals that may be very long. `itemAt` is asked for each row as it is written. */
export function streamedSheet<Item, Key extends string>(
  at: Addresses<Key>,
  { count, itemAt }: { count: number; itemAt(index: number): Item },
  columnsByKey: Record<Key, Column<Item, Key>>,
  whenEmpty: string,
): StreamedSheet {
  const sheet = listSheet(at, [], columnsByKey, whenEmpty);
  if (count === 0) return { sheet, xml: (written) => [written] };

  const columns = at.keys.map((key) => ({ key, ...columnsByKey[key] }));
  const specimens = (styleName?: StyleName) =>
    columns.map((column) => styleOf(column.format, styleName ?? column.styleName ?? 'plain'));
  const styles = [specimens(), specimens('warning')];
  for (const [row, ofRow] of styles.entries()) {
    for (const [index, style] of ofRow.entries()) sheet.cells?.set(`${row + 1},${index}`, { value: 0, style });
  }

  function* xml(written: string): Generator<string> {
    const [before = '', after = ''] = written.split(SPECIMEN_ROWS);
    const numbers = [...(SPECIMEN_ROWS.exec(written)?.[0] ?? '').matchAll(/<c [^>]*\bs="(\d+)"/g)];
    if (numbers.length !== styles.flat().length) throw new Error('The specimen rows were not written as expected');
    const numberOf = new Map<unknown, string | undefined>(
      styles.flat().map((style, index) => [style, numbers[index]?.[1]]),
    );

    yield before.replace(/(<dimension ref="A1:[A-Z]+)\d+/, `$1${count + 1}`);
    for (let index = 0; index < count; index++) {
      const item = itemAt(index);
      const beside = (key: Key): string => at.cell(key, index);
      let cells = '';
      for (const { key, content, format, styleName } of columns) {
        const cell = toCell(content(item, beside), format, styleName);
        cells += `<c r="${beside(key)}" s="${numberOf.get(cell.style)}"${contentXml(cell)}</c>`;
      }
      yield `<row r="${index + 2}">${cells}</row>`;
    }
    yield after;
  }
  return { sheet, xml };
}

/** The end of a cell's opening tag, and what it holds. */
function contentXml({ value, formula, formulaResult }: ReturnType<typeof toCell>): string {
  if (formula) {
    const type = typeof formulaResult === 'string' ? ' t="str"' : '';
    return `${type}><f>${escaped(formula)}</f><v>${escaped(String(formulaResult))}</v>`;
  }
  if (typeof value === 'string') return ` t="inlineStr"><is><t xml:space="preserve">${escaped(value)}</t></is>`;
  return value === null ? '>' : `><v>${value}</v>`;
}

/** A workbook writes a control character as its number, as in `_x0007_`. */
function escaped(text: string): string {
  const numbered = (character: string): string =>
    `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
  return text.replace(/[&<>]|[^\t\n -\uFFFF]/g, (character) => ENTITIES[character] ?? numbered(character));
}
