import type { TrueRow } from './ledgers.ts';
import type { Printer } from './printer.ts';

/** Where columns end. */
const FIRST = 420;
const SECOND = 495;
const LAST = 572;

function textLeft({ traits }: Printer): number {
  return traits.amountFirst ? 190 : traits.secondDate ? 172 : 110;
}

export function amountRight({ traits }: Printer): number {
  if (traits.amountFirst) return 178;
  return traits.balances === 'none' ? LAST : SECOND;
}

export function printTitles(printer: Printer): void {
  const { words, signs, balances, secondDate, language, titleAlignment, inBeforeOut, untitled, isCard } =
    printer.traits;
  if (untitled) return;
  const title = (text: string, right: number): void => {
    const isWide = printer.paper.width(text) > 58;
    const lines = isWide ? text.split(/(?<=\/)| /) : [text];
    const x = right - { right: 0, center: 28, left: 56 }[titleAlignment];
    for (const [index, line] of lines.entries()) printer.write(line, x, titleAlignment, index - lines.length + 1);
  };
  if (printer.has('a caption above the titles')) {
    printer.write('Transactions shown in US dollars', 36);
    printer.down(2);
  }
  printer.down(1.2);
  printer.write(isCard && secondDate ? 'Trans Date' : words.date, 36);
  if (secondDate) printer.write(isCard ? 'Post Date' : language.secondDate, 104);
  printer.write(words.description, textLeft(printer));
  if (signs === 'flag') printer.write('Dr/Cr', 385);
  if (signs === 'columns') {
    title(words.outAndIn[0], inBeforeOut ? SECOND : FIRST);
    title(words.outAndIn[1], inBeforeOut ? FIRST : SECOND);
  } else title(words.amount, amountRight(printer));
  if (balances !== 'none') title(words.balance, LAST);
  printer.down(1.9);
}

export function printBalanceLine(printer: Printer, label: string, balance: number): void {
  printer.write(label, textLeft(printer));
  printer.write(printer.money(balance), LAST, 'right');
  printer.down();
}

/** Rows under titles that are already printed, over as many pages as they take. */
export function printRows(printer: Printer, rows: TrueRow[], heading: string | null): void {
  const { newestFirst, carriesForward, titlesOnEveryPage, language } = printer.traits;
  const printed = newestFirst ? rows.toReversed() : rows;
  for (const [index, row] of printed.entries()) {
    const before = printed[index - 1];
    if (before && !printer.hasRoom(5)) {
      if (carriesForward) printBalanceLine(printer, language.carriedAndBrought[0], before.balance);
      printer.newPage();
      if (printer.has('shifted columns on later pages')) printer.amountShift = -70;
      if (titlesOnEveryPage && heading) printer.heading(`${heading} (continued)`);
      if (titlesOnEveryPage) printTitles(printer);
      if (carriesForward) printBalanceLine(printer, language.carriedAndBrought[1], before.balance);
    }
    const endsDay = (newestFirst ? before : printed[index + 1])?.date !== row.date;
    const isFirstOfDay = before?.date !== row.date;
    if (isFirstOfDay) printDayBalance(printer, row, newestFirst);
    printRow(printer, row, isFirstOfDay, endsDay);
    if (printed[index + 1]?.date !== row.date) printDayBalance(printer, row, !newestFirst);
    if (index === 1 && printer.has('a dated note')) {
      printer.write(printer.date(row.date), 36);
      printer.write('Overdraft interest accrued so far', textLeft(printer));
      printer.write('is charged next month', textLeft(printer), 'left', 1);
      printer.down(printer.traits.rowPitch + 1.15);
    }
  }
  printer.amountShift = 0;
}

function printDayBalance(printer: Printer, { date, balance, amount }: TrueRow, isClose: boolean): void {
  if (!printer.has('balances around each day')) return;
  const label = `${isClose ? 'Balance as at close' : 'Balance brought forward'} ${printer.fullDate(date)}`;
  printBalanceLine(printer, label, isClose ? balance : balance - amount);
}

function printRow(printer: Printer, row: TrueRow, startsDay: boolean, endsDay: boolean): void {
  const { wrap, dateOncePerDay, secondDate, balances, rowPitch } = printer.traits;
  const extra = row.description.length - 1;
  const amountLine = wrap === 'amount last' ? extra : wrap === 'centered' ? extra / 2 : 0;
  const dateLine = wrap === 'centered' ? amountLine : 0;
  if (startsDay || !dateOncePerDay) {
    printer.write(printer.date(row.date), 36, 'left', dateLine);
    if (secondDate) printer.write(printer.date(row.date), 104, 'left', dateLine);
  }
  for (const [index, line] of row.description.entries()) printer.write(line, textLeft(printer), 'left', index);
  printAmount(printer, row.amount, amountLine);
  if (balances === 'row' || (balances === 'day' && endsDay))
    printer.write(printer.money(row.balance), LAST, 'right', amountLine);
  printer.down(rowPitch + 1.15 * extra);
}

function printAmount(printer: Printer, amount: number, line: number): void {
  const { signs, isCard, inBeforeOut, emptyCell, language, signedSections } = printer.traits;
  const plain = printer.has('whole amounts') ? String(Math.abs(amount) / 100) : printer.money(Math.abs(amount));
  const signed = printer.money(isCard ? -amount : amount);
  const right = amountRight(printer);
  if (signs === 'columns') {
    const isFirst = amount > 0 === inBeforeOut;
    printer.write(plain, isFirst ? FIRST : SECOND, 'right', line);
    printer.write(emptyCell === 'zero' ? printer.money(0) : emptyCell, isFirst ? SECOND : FIRST, 'right', line);
  } else if (signs === 'suffix') {
    printer.write(plain, right - 14, 'right', line);
    if (amount > 0 || !isCard) printer.write(language.suffixes[amount > 0 ? 1 : 0], right - 11, 'left', line);
  } else {
    if (signs === 'flag') printer.write(amount > 0 ? 'Credit' : 'Debit', 385, 'left', line);
    printer.write(signs === 'minus' || (signs === 'sections' && signedSections) ? signed : plain, right, 'right', line);
  }
}

export function printColumnTotals(printer: Printer, moneyOut: number, moneyIn: number): void {
  const { inBeforeOut } = printer.traits;
  printer.write('Total', 36);
  printer.write(printer.money(moneyOut), inBeforeOut ? SECOND : FIRST, 'right');
  printer.write(printer.money(moneyIn), inBeforeOut ? FIRST : SECOND, 'right');
  printer.down();
}

/** Items in `across` groups of columns, filled from top to bottom. Amounts are set flush right. */
export function printGrid(
  printer: Printer,
  heading: string,
  titles: string[],
  items: string[][],
  across: number,
): void {
  const height = Math.ceil(items.length / across);
  const step = Math.min(80, 180 / titles.length);
  const printCells = (cells: string[] | undefined, group: number): void => {
    for (const [index, text] of (cells ?? []).entries()) {
      const isAmount = /amount|balance/i.test(titles[index] ?? '');
      printer.write(text, 36 + group * 182 + index * step + (isAmount ? step - 10 : 0), isAmount ? 'right' : 'left');
    }
  };
  printer.makeRoom(14 + 1.5 * height);
  printer.heading(heading);
  for (let line = -1; line < height; line++) {
    for (let group = 0; group < across; group++) printCells(line < 0 ? titles : items[group * height + line], group);
    printer.down(1.5);
  }
}
