import { addDays, type CalendarDate } from '../../../src/ledger/dates.ts';
import { randomLedger, type TrueRow, type TrueStatement } from './ledgers.ts';
import type { Paper } from './paper.ts';
import { amountRight, printBalanceLine, printColumnTotals, printGrid, printRows, printTitles } from './print-table.ts';
import { fill, Printer } from './printer.ts';
import { printCardTables, printListedBalance, printNotices, randomQuirks } from './quirks.ts';
import { Random } from './random.ts';
import { randomTraits, type Traits } from './traits.ts';

export interface Generated {
  traits: Traits;
  quirks: Printer['quirks'];
  paper: Paper;
  statements: TrueStatement[];
}

export interface GenerateOptions {
  traits?: Partial<Traits>;
  rows?: number;
  /** Adds some of the traits in quirks.ts. */
  quirky?: boolean;
  /** Changes a statement's rows after its balances and totals are fixed, as a careless forger would. */
  forge?: (rows: TrueRow[], random: Random) => TrueRow[];
}

const PRODUCTS = ['Business Checking', 'Business Savings', 'Money Market'];

/** A file of statements in a random layout, with what a reader must find in it. */
export function generate(seed: number, options: GenerateOptions = {}): Generated {
  const random = new Random(seed);
  const traits = { ...randomTraits(random), ...options.traits };
  const printer = new Printer(traits);
  if (options.quirky) printer.quirks = randomQuirks(traits, new Random(-seed));
  const accounts = PRODUCTS.slice(0, traits.accounts).map((product, index) => ({
    product: traits.isCard ? 'Business Credit Card' : product,
    number: `${random.between(10_000, 99_999)}${index}${random.between(100, 999)}`,
    balance: random.between(1_000, 3_000_000) * (traits.isCard ? -1 : 1),
  }));
  const statements: TrueStatement[] = [];
  let start = addDays('2025-10-01' as CalendarDate, random.between(0, 120));
  for (let month = 0; month < traits.months; month++) {
    const end = addDays(start, 29);
    printer.runningHeader = fill(traits.words.period, printer.fullDate(start), printer.fullDate(end));
    printAddress(printer);
    for (const account of accounts) {
      const count = options.rows ?? random.between(3, random.pick([8, 40, 90]));
      const { isCard, checkGrid, wrap } = traits;
      const ledger = randomLedger(random, {
        start,
        end,
        opening: account.balance,
        count,
        isCard,
        hasChecks: checkGrid > 0,
        wraps: wrap !== 'none',
        isWhole: printer.has('whole amounts'),
      });
      const statement = { ...account, ...ledger };
      const rows = options.forge?.(statement.rows, random) ?? statement.rows;
      printStatement(printer, statement, rows);
      statements.push({ ...statement, rows });
      account.balance = statement.closing;
    }
    if (traits.smallPrint) printSmallPrint(printer);
    printer.numberPages();
    start = addDays(end, 1);
  }
  return { traits, quirks: printer.quirks, paper: printer.paper, statements };
}

function sum(rows: TrueRow[], direction: number): number {
  return rows.reduce((total, { amount }) => total + Math.max(0, amount * direction), 0);
}

function printAddress(printer: Printer): void {
  printer.newPage();
  for (const line of ['HOLLOW OAK JOINERY LLC', 'ATTN RUTH OKAFOR', '18 MILL RACE RD', printer.traits.language.city]) {
    const isSpaced = printer.has('a holder in spaced letters') && line.endsWith('LLC');
    printer.write(isSpaced ? [...line].join(' ') : line, 60);
    printer.down(1.25);
  }
  if (!printer.traits.isCard) return;
  for (const [index, label] of ['Minimum Payment Due', 'Credit Limit', 'Available Credit'].entries()) {
    printer.write(label, 360, 'left', index - 4);
    printer.write(printer.money(3_500 + index * 2_000_000), 560, 'right', index - 4);
  }
}

function printStatement(printer: Printer, statement: TrueStatement, rows: TrueRow[]): void {
  const { summary, signs, words, checkGrid, dailyGrid, returnedMemo, pending, checkOrder, signedSections } =
    printer.traits;
  printer.makeRoom(34);
  if (printer.quirks.size > 0) printer.down(1);
  printNotices(printer, statement);
  printer.heading(statement.product);
  printer.write(fill(words.account, statement.number), 36);
  printer.down(2.5);
  if (summary === 'list' || summary === 'across') printSummary(printer, statement);
  if (pending) printMemo(printer, 'Pending Transactions', statement.end);
  if (signs === 'sections') printSections(printer, statement, rows);
  else printLedger(printer, statement, rows);
  if (summary === 'after') printSummary(printer, statement);

  const checks = rows.filter((row) => row.check);
  const shortDate = (date: CalendarDate): string => printer.date(date, 'MM/DD');
  if (checks.length > 0) {
    const titles = { number: 'Check No.', date: 'Date', amount: 'Amount' };
    const cells = (row: TrueRow) => ({
      number: `${row.check}`,
      date: shortDate(row.date),
      amount: printer.money(signedSections ? row.amount : -row.amount),
    });
    const items = checks.map((row) => checkOrder.map((column) => cells(row)[column]));
    printGrid(
      printer,
      'Checks Paid',
      checkOrder.map((column) => titles[column]),
      items,
      checkGrid,
    );
  }
  printCardTables(printer, statement);
  if (returnedMemo) printMemo(printer, 'Items Returned Unpaid', statement.start);
  if (dailyGrid) {
    const days = [...new Map(statement.rows.map((row) => [row.date, row.balance]))];
    printGrid(
      printer,
      'Daily Balance Summary',
      ['Date', 'Balance'],
      days.map(([date, balance]) => [shortDate(date), printer.money(balance)]),
      3,
    );
  }
}

function printSummary(printer: Printer, { opening, closing, rows, start, end }: TrueStatement): void {
  const { words, isCard, summary } = printer.traits;
  const [outLabel, inLabel] = isCard ? ['Purchases', 'Payments and Credits'] : words.outAndIn;
  const figures: [string | undefined, number][] = [
    [words.openingAndClosing[0], isCard ? -opening : opening],
    [inLabel, sum(rows, 1)],
    [outLabel, sum(rows, -1)],
    [words.openingAndClosing[1], isCard ? -closing : closing],
  ];
  printer.makeRoom(12);
  printer.down(1.5);
  for (const [index, [label = '', amount]] of figures.entries()) {
    if (summary === 'across') {
      printer.write(label, 160 + index * 130, 'right');
      printer.write(printer.money(amount), 160 + index * 130, 'right', 1.3);
    } else {
      if (index % 3 === 0) printListedBalance(printer, label, amount, printer.fullDate(index === 0 ? start : end));
      else {
        printer.write(label, 36);
        printer.write(printer.money(amount), 300, 'right');
      }
      if (printer.has('a label that wraps')) printer.down(0.8);
      printer.down(1.5);
    }
  }
  if (printer.has('a figure under the summary')) {
    printer.write('Cash Handled', 380, 'left', 3);
    printer.write('$300.00', 500, 'right', 3);
    printer.down(2);
  }
  printer.down(summary === 'across' ? 4 : 1.5);
}

function printSections(printer: Printer, statement: TrueStatement, rows: TrueRow[]): void {
  for (const direction of [1, -1]) {
    const heading = printer.traits.words.sections[direction === 1 ? 1 : 0];
    const own = (all: TrueRow[]): TrueRow[] => all.filter((row) => row.amount * direction > 0 && !row.check);
    if (own(rows).length === 0) continue;
    printer.heading(heading);
    printTitles(printer);
    printRows(printer, own(rows), heading);
    if (!printer.traits.totals) continue;
    printer.write(printer.traits.amountFirst ? 'Total' : `Total ${heading}`, 36);
    printer.write(printer.money(sum(own(statement.rows), direction)), amountRight(printer), 'right');
    printer.down();
  }
}

function printLedger(printer: Printer, statement: TrueStatement, rows: TrueRow[]): void {
  const { summary, words, newestFirst, totals, signs, pending } = printer.traits;
  const ends = [statement.opening, statement.closing].map((balance, index) => ({
    balance,
    label: words.openingAndClosing[index] ?? '',
  }));
  const [top, bottom] = newestFirst ? ends.reverse() : ends;
  printer.makeRoom(14);
  if (pending) printer.heading('Posted Transactions');
  printTitles(printer);
  if (summary === 'in table' && top) printBalanceLine(printer, top.label, top.balance);
  printRows(printer, rows, null);
  if (totals && signs === 'columns') printColumnTotals(printer, sum(statement.rows, -1), sum(statement.rows, 1));
  if (summary === 'in table' && bottom) printBalanceLine(printer, bottom.label, bottom.balance);
}

function printMemo(printer: Printer, heading: string, date: CalendarDate): void {
  printer.heading(heading);
  for (const [day, description, amount] of [
    ['Date', 'Description', 'Amount'],
    [printer.date(date), 'Harbor Funding Daily', printer.money(41_250)],
  ]) {
    printer.write(day ?? '', 36);
    printer.write(description ?? '', 110);
    printer.write(amount ?? '', 572, 'right');
    printer.down(1.6);
  }
}

function printSmallPrint(printer: Printer): void {
  printer.heading('Important information');
  for (const line of [
    'From 07/01/2026 the fee for a stop payment is $32.00, and a minimum balance of $1,500.00 waives the fee due on',
    '08/01/2026 of $12.00 for accounts opened before then. Call us with questions about your ending balance.',
  ]) {
    printer.write(line, 36);
    printer.down(1.2);
  }
  printer.down(1);
  printer.write('Total Overdraft Fees', 36);
  printer.write('$0.00', 420, 'right');
  printer.write('$105.00', 572, 'right');
}
