import { utils, write } from '@e965/xlsx';
import Papa from 'papaparse';
import { newDrawing } from '../support/drawing.ts';

// A report is written as lines of text. `|` parts cells, leading spaces indent, `^` centres, and `---` turns the page.

const FIGURE = /^\(?-?\$? ?\(?[\d,]+(\.\d+)?%?\)?$|^\$? ?-$/;
const linesOf = (text) => text.replace(/^\n|\n\s*$/g, '').split('\n');

/** `widths` are those of the columns, in points. A title stands as its column does, unless `titles` says otherwise. */
export async function reportPdf(text, { widths, size = 8, titles, farDollar = false } = {}) {
  const drawing = await newDrawing();
  const widthOf = (some) => drawing.fonts.sans.widthOfTextAtSize(some, size);
  for (const page of text.split('\n---')) {
    drawing.addPage();
    const rows = linesOf(page).map((line) => line.split('|'));
    const count = Math.max(...rows.map(({ length }) => length));
    const narrow = Math.min(90, 400 / (count - 1 || 1));
    const columns = widths ?? [550 - narrow * (count - 1), ...Array(count - 1).fill(narrow)];
    const ofFigures = columns.map((_, at) => at > 0 && rows.some((cells) => FIGURE.test(cells[at] ?? '')));
    for (const [index, cells] of rows.entries()) {
      const y = 50 + 1.7 * size * index;
      let left = 30;
      for (const [at, cell] of cells.entries()) {
        const right = left + columns[at] - 6;
        const shown = cell.trim().replace(/^\^/, '');
        const align = FIGURE.test(shown) && !/^20\d\d$/.test(shown) ? undefined : titles;
        if (cell.startsWith('^')) drawing.text(shown, 306 - widthOf(shown) / 2, y, { size });
        else if (!ofFigures[at] || align === 'left') drawing.text(shown, left + 4 * cell.search(/\S|$/), y, { size });
        else if (align === 'centre') drawing.text(shown, (left + right - widthOf(shown)) / 2, y, { size });
        else if (farDollar && shown.startsWith('$')) {
          drawing.text('$', left + 10, y, { size });
          drawing.text(shown.slice(1).trim(), right, y, { size, right: true });
        } else drawing.text(shown, right, y, { size, right: true });
        left += columns[at];
      }
    }
  }
  return drawing.save();
}

const cellsOf = (page) => linesOf(page).map((line) => line.replace(/^\^/, '').split('|'));

export function reportCsv(text) {
  return Buffer.from(Papa.unparse(cellsOf(text.replaceAll('\n---', '')).map((cells) => [...cells, ''])));
}

/** Figures are stored as numbers. With `sheets`, each page is a sheet of its own. */
export function reportXlsx(text, { sheets = false } = {}) {
  const asNumber = (cell) => {
    if (!FIGURE.test(cell) || !/\d/.test(cell)) return cell;
    return (Number(cell.replace(/[^\d.]/g, '')) * (/[(-]/.test(cell) ? -1 : 1)) / (cell.includes('%') ? 100 : 1);
  };
  const book = utils.book_new();
  for (const page of sheets ? text.split('\n---') : [text.replaceAll('\n---', '')]) {
    utils.book_append_sheet(book, utils.aoa_to_sheet(cellsOf(page).map((cells) => cells.map(asNumber))));
  }
  return write(book, { type: 'buffer', bookType: 'xlsx' });
}
