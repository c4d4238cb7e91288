import { PDFDocument, PDFName } from '@cantoo/pdf-lib';
import { isBankingDay } from '../../src/ledger/banking-calendar.ts';
import { addDays, lastOfMonth } from '../../src/ledger/dates.ts';
import { newDrawing } from '../support/drawing.ts';

export const COLUMNS = { date: 40, description: 90, amount: 470, balance: 560 };
const ROWS_A_PAGE = 24;

export const money = (cents) => (cents / 100).toLocaleString('en-US', { minimumFractionDigits: 2 });
const short = (date) => `${date.slice(5, 7)}/${date.slice(8)}`;
const long = (date) => `${short(date)}/${date.slice(0, 4)}`;

/** A month of an honest account: a deposit and a purchase on each banking day. */
export function ledger(month = '2026-03', opening = 1_250_000, seed = Number(month.slice(5))) {
  const start = `${month}-01`;
  const rows = [];
  for (let date = start, day = 1; date <= lastOfMonth(start); date = addDays(date, 1), day++) {
    if (!isBankingDay(date)) continue;
    rows.push({
      date,
      description: 'ACH CREDIT HARBOR PAY SETTLEMENT CCD',
      amount: 60_000 + ((day * day * 7919 + seed * 104_729) % 90_000),
    });
    rows.push({
      date,
      description: `CARD PURCHASE ${short(addDays(date, -1))} MILL SUPPLY`,
      amount: -(20_000 + ((day * 6007 + seed * 31) % 70_000)),
    });
  }
  return { start, end: lastOfMonth(start), opening, rows, holder: 'Alder Street Cycles LLC' };
}

export const closingOf = ({ opening, rows }) => rows.reduce((sum, row) => sum + row.amount, opening);

/** The same month with one row changed. Drawn again, all of its sums follow. */
export function withRow(month, index, change) {
  return { ...month, rows: month.rows.with(index, { ...month.rows[index], ...change }) };
}

/** The baseline of a row on the first page, and the box that a forger would paint over one of its cells. */
export const baselineOf = (index) => 250 + 18 * (index % ROWS_A_PAGE);
export function cellBox(index, column = 'amount') {
  const [left, right] = column === 'description' ? [88, 380] : [COLUMNS[column] - 60, COLUMNS[column] + 2];
  return [left, baselineOf(index) - 9, right, baselineOf(index) + 3];
}

/**
 * Draws a statement. `cell(row, column, text)` may restyle, move, postpone or misprint a cell; `before` and `after`
 * draw on the first page; `printed` overrides the summary.
 */
export async function drawStatement(
  month,
  { cell = () => ({}), before, after, printed = {}, info = {}, skipPage } = {},
) {
  const drawing = await newDrawing();
  const pageCount = Math.ceil(month.rows.length / ROWS_A_PAGE) + 1;
  let balance = month.opening;
  for (let page = 1; page < pageCount; page++) {
    const rows = month.rows
      .map((row, index) => ({ ...row, index }))
      .slice((page - 1) * ROWS_A_PAGE, page * ROWS_A_PAGE);
    const cells = rows.flatMap((row) => {
      balance += row.amount;
      const texts = {
        date: short(row.date),
        description: row.description,
        amount: money(row.amount),
        balance: money(balance),
      };
      return Object.entries(texts).map(([column, text]) => ({
        text,
        column,
        index: row.index,
        ...cell(row.index, column, text),
      }));
    });
    if (page === skipPage) continue;
    drawing.addPage();
    if (page === 1) await before?.(drawing);
    drawHeading(drawing, month, page === 1 && printed);
    drawCells(
      drawing,
      cells.filter(({ late }) => !late),
    );
    drawing.text(`Page ${page} of ${pageCount}`, 500, 760);
    drawCells(
      drawing,
      cells.filter(({ late }) => late),
    );
    if (page === 1) await after?.(drawing);
  }
  drawing.addPage();
  drawing.text('In case of errors or questions about your electronic transfers, call us.', 40, 60);
  drawing.text(`Page ${pageCount} of ${pageCount}`, 500, 760);

  const made = new Date(`${addDays(month.end, 1)}T08:00:00Z`);
  drawing.pdf.setProducer(info.producer ?? 'Statement Composer 4');
  drawing.pdf.setCreationDate(info.created ?? made);
  drawing.pdf.setModificationDate(info.modified ?? info.created ?? made);
  return drawing.save();
}

function drawCells(drawing, cells) {
  for (const { text, column, index, dx = 0, dy = 0, late: _, ...style } of cells) {
    const right = column === 'amount' || column === 'balance';
    drawing.text(text, COLUMNS[column] + dx, baselineOf(index) + dy, { right, ...style });
  }
}

function drawHeading(drawing, month, printed) {
  drawing.text('Tidewater Community Bank', 40, 50, { font: 'bold', size: 14 });
  drawing.text('Business Checking', 380, 50);
  drawing.text('Account number: 0044718823', 380, 64);
  drawing.text(`Statement period: ${long(month.start)} through ${long(month.end)}`, 380, 78, { size: 8 });
  if (printed) {
    for (const [line, text] of [month.holder, '18 Alder St', 'Salem, OR 97301'].entries())
      drawing.text(text, 40, 90 + 12 * line, { font: (line === 0 && month.holderFont) || 'sans' });
    const total = (sign) => month.rows.reduce((sum, { amount }) => sum + (Math.sign(amount) === sign ? amount : 0), 0);
    const summary = {
      'Beginning balance': month.opening,
      'Total deposits': total(1),
      'Total withdrawals': total(-1),
      'Ending balance': closingOf(month),
      ...printed,
    };
    for (const [line, [label, amount]] of Object.entries(summary).entries()) {
      drawing.text(label, 40, 150 + 14 * line);
      drawing.text(money(amount), 280, 150 + 14 * line, { right: true });
    }
  }
  for (const [heading, x] of Object.entries(COLUMNS)) {
    drawing.text(heading[0].toUpperCase() + heading.slice(1), x, 230, { font: 'bold', right: x > 400 });
  }
}

/** Appends the pages of `changed` to `original` as an incremental save. Both must come from the same drawing steps. */
export async function saveIncrementally(original, changed) {
  const [before, after] = await Promise.all(
    [original, changed].map((bytes) => PDFDocument.load(bytes, { updateMetadata: false })),
  );
  const parts = [Buffer.from(original), Buffer.from('\n')];
  const length = () => parts.reduce((sum, part) => sum + part.length, 0);
  let table = 'xref\n0 1\n0000000000 65535 f \n';
  for (const [reference, object] of after.context.enumerateIndirectObjects()) {
    if (object.get?.(PDFName.of('Producer'))) continue;
    const body = Buffer.alloc(object.sizeInBytes());
    object.copyBytesInto(body, 0);
    table += `${reference.objectNumber} 1\n${String(length()).padStart(10, '0')} 00000 n \n`;
    parts.push(Buffer.from(`${reference.objectNumber} 0 obj\n`), body, Buffer.from('\nendobj\n'));
  }
  const previous = /startxref\s+(\d+)\s+%%EOF\s*$/.exec(Buffer.from(original).toString('latin1'))[1];
  const { Root, Info } = before.context.trailerInfo;
  const trailer = `trailer\n<< /Size ${after.context.largestObjectNumber + 1} /Root ${Root} /Info ${Info} /Prev ${previous} >>`;
  return Buffer.concat([...parts, Buffer.from(`${table}${trailer}\nstartxref\n${length()}\n%%EOF\n`)]);
}
