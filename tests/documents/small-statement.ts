import { newDrawing } from '../support/drawing.ts';

export const OPENING = 482_015;
/** Day in March 2026, description and cents. */
export const ROWS: [number, string, number][] = [
  [2, 'Card settlement Harvest Pay', 189_340],
  [3, 'Northgate Produce invoice', -61_275],
  [5, 'Payroll Lantern Services', -238_412],
  [9, 'Card settlement Harvest Pay', 274_158],
  [12, 'City water and power', -31_864],
  [17, 'Mobile deposit', 95_000],
  [23, 'Rent Alder Street', -180_000],
  [30, 'Monthly service fee', -1_500],
];
export const CLOSING = ROWS.reduce((balance, row) => balance + row[2], OPENING);
export const isoDate = (day: number) => `2026-03-${String(day).padStart(2, '0')}`;
export const LEDGER = ROWS.map(([day, , amount]) => [isoDate(day), amount]);

export const money = (cents: number) => (cents / 100).toLocaleString('en-US', { minimumFractionDigits: 2 });
export const ledgerOf = (facts) => facts.statements.flatMap(({ rows }) => rows.map((row) => [row.date, row.amount]));

/** `printed` replaces the amounts of some rows, by index, and leaves the balances as they were. */
export async function smallStatement({ printed = {}, rowsOnFirstPage = 99, balances = true } = {}) {
  const drawing = await newDrawing();
  const white = { font: 'bold', color: [1, 1, 1] };
  const heading = (y: number) => {
    drawing.box([36, y - 13, 576, y + 6], [0.1, 0.15, 0.3]);
    drawing.text('Date', 42, y, white);
    drawing.text('Description', 110, y, white);
    drawing.text('Amount', 470, y, { ...white, right: true });
    if (balances) drawing.text('Balance', 570, y, { ...white, right: true });
  };
  drawing.addPage();
  drawing.text('Fernhill Bank', 42, 60, { font: 'bold', size: 16 });
  drawing.text('Business Checking Statement', 42, 84, { size: 10 });
  drawing.text('Account number 40021873', 380, 70, { size: 10 });
  drawing.text('03/01/2026 through 03/31/2026', 380, 84, { size: 10 });
  drawing.text('Quarry Lane Cafe LLC', 42, 120, { size: 10 });
  for (const [y, label, cents] of [
    [160, 'Beginning balance', OPENING],
    [176, 'Ending balance', CLOSING],
  ]) {
    drawing.text(label, 42, y, { size: 10 });
    drawing.text(`$${money(cents)}`, 260, y, { size: 10, right: true });
  }

  let [y, balance] = [220, OPENING];
  heading(y);
  for (const [index, [day, description, amount]] of ROWS.entries()) {
    if (index === rowsOnFirstPage) {
      drawing.addPage();
      y = 80;
      heading(y);
    }
    y += 22;
    balance += amount;
    drawing.text(`03/${String(day).padStart(2, '0')}`, 42, y, { size: 10 });
    drawing.text(description, 110, y, { size: 10 });
    drawing.text(money(printed[index] ?? amount), 470, y, { size: 10, right: true });
    if (balances) drawing.text(money(balance), 570, y, { size: 10, right: true });
    drawing.box([36, y + 6, 576, y + 6.6], [0.4, 0.4, 0.4]);
  }
  return drawing.save();
}
