import { type Color, PAGE, type Pen, type TextStyle } from './pen.ts';

/** A column of the page, filled downwards from `top` and never past `bottom`. */
export interface Area {
  x: number;
  width: number;
  top: number;
  bottom: number;
  /** Shared by all areas of a page: the title of each section that had no room, and '' for each list that was cut. */
  unfitted: string[];
}

export interface TableColumn {
  heading: string;
  /** Its share of the width. */
  weight: number;
  align?: 'right';
}

export type TableCell = string | { text: string; color: Color };

export interface Item {
  text: string;
  color?: Color;
  mostLines?: number;
}

const ROW_HEIGHT = 12.5;
const LINE_HEIGHT = 10;
const GAP = 10;
const CELL_PADDING = 6;
/** A heading and two rows under it. */
const SMALLEST_SECTION = 53;

export function wholePage(): Area {
  return {
    x: PAGE.margin,
    width: PAGE.width - 2 * PAGE.margin,
    top: PAGE.margin,
    bottom: PAGE.height - PAGE.margin,
    unfitted: [],
  };
}

export function halves(area: Area): [Area, Area] {
  const width = area.width / 2 - GAP;
  return [
    { ...area, width },
    { ...area, width, x: area.x + area.width - width },
  ];
}

export function heading(pen: Pen, area: Area, title: string): void {
  area.top += GAP;
  pen.line(title, area.x, area.top, area.width, { size: 9.5, bold: true, color: 'navy' });
  pen.box(area.x, area.top + 13, area.width, 0.8, 'navy');
  area.top += 17;
}

/** Starts a section, unless the area is full. */
export function section(pen: Pen, area: Area, title: string): boolean {
  const hasRoom = area.bottom - area.top >= SMALLEST_SECTION;
  if (hasRoom) heading(pen, area, title);
  else area.unfitted.push(title);
  return hasRoom;
}

export function paragraph(pen: Pen, area: Area, text: string, mostLines: number, style: TextStyle = {}): void {
  const room = Math.floor((area.bottom - area.top) / LINE_HEIGHT);
  for (const line of pen.wrap(text, area.width, Math.min(mostLines, room), style)) {
    pen.line(line, area.x, area.top, area.width, style);
    area.top += LINE_HEIGHT;
  }
}

/** What does not fit is counted, never dropped without a word. */
function more(pen: Pen, area: Area, count: number): void {
  if (count <= 0) return;
  pen.line(`${count} more in the Book`, area.x, area.top + 1, area.width, { color: 'muted' });
  area.top += ROW_HEIGHT;
}

export function table(pen: Pen, area: Area, columns: TableColumn[], rows: TableCell[][], mostRows: number): void {
  const unit = area.width / columns.reduce((sum, column) => sum + column.weight, 0);
  const draw = (cells: TableCell[], style: TextStyle): void => {
    let x = area.x;
    for (const [index, { weight, align }] of columns.entries()) {
      const cell = cells[index] ?? '';
      const { text, color } = typeof cell === 'string' ? { text: cell, color: style.color } : cell;
      pen.line(text, x, area.top + 1, weight * unit - (align ? 0 : CELL_PADDING), { ...style, color, align });
      x += weight * unit;
    }
    area.top += ROW_HEIGHT;
    pen.box(area.x, area.top - 0.4, area.width, 0.4, 'rule');
  };
  draw(
    columns.map((column) => column.heading),
    { size: 7, color: 'muted' },
  );
  const room = Math.floor((area.bottom - area.top) / ROW_HEIGHT);
  const most = Math.min(mostRows, room);
  if (Math.min(rows.length, mostRows) > room) area.unfitted.push('');
  const shown = rows.length > most ? rows.slice(0, most - 1) : rows;
  for (const row of shown) draw(row, {});
  more(pen, area, rows.length - shown.length);
}

export function list(pen: Pen, area: Area, items: Item[]): void {
  for (const [index, { text, color, mostLines = Infinity }] of items.entries()) {
    const body = { ...area, x: area.x + 8, width: area.width - 8 };
    const height = pen.wrap(text, body.width, mostLines).length * LINE_HEIGHT;
    const reserve = index < items.length - 1 ? ROW_HEIGHT : 0;
    if (area.top + height + reserve > area.bottom) {
      more(pen, area, items.length - index);
      area.unfitted.push('');
      return;
    }
    pen.box(area.x, area.top + 3.5, 3, 3, color ?? 'muted');
    paragraph(pen, body, text, mostLines);
    area.top = body.top + 2;
  }
}

export function cards(pen: Pen, area: Area, figures: { label: string; value: string }[], perRow: number): void {
  const [gap, height] = [5, 35];
  const width = (area.width - gap * (perRow - 1)) / perRow;
  for (const [index, { label, value }] of figures.entries()) {
    const x = area.x + (index % perRow) * (width + gap);
    const top = area.top + Math.floor(index / perRow) * (height + gap);
    pen.box(x, top, width, height, 'tint');
    pen.line(label, x + 7, top + 5, width - 14, { size: 7, color: 'muted' });
    pen.line(value, x + 7, top + 15, width - 14, { size: 12, bold: true });
  }
  area.top += Math.ceil(figures.length / perRow) * (height + gap) - gap;
}
