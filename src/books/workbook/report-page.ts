import type { Cell, MergeRange, RowDef, WriteSheet } from 'hucre';
import { type Content, type Format, heightFor, type StyleName, toCell } from './cells.ts';

export interface Entry {
  content: Content;
  format: Format;
  styleName?: StyleName;
}

const ROW_HEIGHT = 17;

/** A sheet that is written from top to bottom, like a page. */
export class ReportPage {
  readonly #widths: number[];
  readonly #cells = new Map<string, Partial<Cell>>();
  readonly #merges: MergeRange[] = [];
  readonly #rowDefs = new Map<number, RowDef>();
  readonly #pageBreaks: number[] = [];
  #row = 0;

  constructor(widths: number[]) {
    this.#widths = widths;
  }

  /** Writes a row and returns its number. Prose in the last entry runs on to the right edge. */
  row(entries: Entry[], styleName?: StyleName): number {
    let height = styleName === 'title' ? 30 : ROW_HEIGHT;
    for (const [column, width] of this.#widths.entries()) {
      const entry = entries[column] ?? { content: '', format: 'text' };
      this.#cells.set(`${this.#row},${column}`, toCell(entry.content, entry.format, entry.styleName ?? styleName));
      if (entry.format !== 'prose') continue;
      const spanned = column === entries.length - 1 ? this.#widths.slice(column) : [width];
      const span = { startRow: this.#row, endRow: this.#row, startCol: column, endCol: column + spanned.length - 1 };
      if (spanned.length > 1) this.#merges.push(span);
      const room = spanned.reduce((sum, one) => sum + one, 0) * (styleName === 'title' ? 0.6 : 1);
      height = Math.max(height, heightFor(String(entry.content), room) * (styleName === 'title' ? 1.6 : 1));
    }
    this.#rowDefs.set(this.#row, { height });
    return ++this.#row;
  }

  paragraph(text: string, styleName: StyleName): void {
    if (text) this.row([{ content: text, format: 'prose' }], styleName);
  }

  /** A band of headings after an empty row: a title, the figure columns, then a note column. */
  section(title: string, figures: string[] = [], note = ''): void {
    this.#row++;
    const headings = figures.map((content): Entry => ({ content, format: 'count' }));
    this.row([{ content: title, format: 'text' }, ...headings, { content: note, format: 'text' }], 'heading');
  }

  breakPage(): void {
    this.#pageBreaks.push(this.#row - 1);
  }

  toSheet(name: string): WriteSheet {
    return {
      name,
      columns: this.#widths.map((width) => ({ width })),
      cells: this.#cells,
      merges: this.#merges,
      rowBreaks: this.#pageBreaks,
      rowDefs: this.#rowDefs,
      view: { showGridLines: false },
      pageSetup: { orientation: 'portrait', fitToPage: true, fitToWidth: 1, fitToHeight: 0 },
    };
  }
}
