import { addDays } from '../../../src/ledger/dates.ts';
import { AMERICAN } from './languages.ts';
import type { TrueStatement } from './ledgers.ts';
import type { Printer } from './printer.ts';
import type { Random } from './random.ts';
import type { Traits } from './traits.ts';

const isAmerican = ({ language }: Traits): boolean => language === AMERICAN;
const hasBalances = ({ balances, untitled }: Traits): boolean => balances === 'row' && !untitled;

/** Traits that have misled the reader, each with the layouts that can have it. */
const QUIRKS = {
  'a repayment warning': ({ isCard }) => isCard,
  'a table of rates': ({ isCard }) => isCard,
  'a table of instalments': ({ isCard }) => isCard,
  'a fee box': (traits) => isAmerican(traits) && !traits.isCard,
  'small print that names products': (traits) => isAmerican(traits) && !traits.isCard,
  'a figure under the summary': (traits) => isAmerican(traits) && traits.summary === 'across',
  'a label that wraps': (traits) => isAmerican(traits) && traits.summary === 'list' && !traits.isCard,
  'a period that wraps': isAmerican,
  'a space inside the cents': ({ summary }) => summary === 'list',
  'a sign after the label': ({ summary, language }) => summary === 'list' && language.decimal === ',',
  'a balance marked before its currency': ({ summary, language }) => summary === 'list' && language.locale === 'de-DE',
  'a holder in spaced letters': () => true,
  'the bank only in the footer': isAmerican,
  'a caption above the titles': (traits) => isAmerican(traits) && !traits.untitled,
  'shifted columns on later pages': (traits) =>
    hasBalances(traits) && !traits.titlesOnEveryPage && !traits.carriesForward,
  'a last page numbered one': (traits) =>
    hasBalances(traits) && traits.accounts === 1 && traits.months === 1 && !traits.checkGrid,
  'whole amounts': (traits) => traits.titlesOnEveryPage && hasBalances(traits) && traits.signs === 'columns',
  'a dated note': (traits) =>
    isAmerican(traits) && !traits.dateOncePerDay && traits.rowPitch > 1.5 && traits.wrap === 'none',
  'balances around each day': (traits) =>
    hasBalances(traits) && isAmerican(traits) && traits.summary === 'list' && !traits.carriesForward,
} satisfies Record<string, (traits: Traits) => boolean>;
export type Quirk = keyof typeof QUIRKS;
export const ALL_QUIRKS = Object.keys(QUIRKS) as Quirk[];

export function randomQuirks(traits: Traits, random: Random): Set<Quirk> {
  return new Set(
    ALL_QUIRKS.filter(
      (quirk) =>
        random.chance(quirk === 'whole amounts' || quirk === 'balances around each day' ? 0.8 : 0.3) &&
        QUIRKS[quirk](traits),
    ),
  );
}

function printLines(printer: Printer, lines: string[][]): void {
  printer.makeRoom(3 * lines.length);
  for (const [first = '', ...others] of lines) {
    printer.write(first, 36);
    for (const [index, text] of others.entries()) printer.write(text, 130 + index * 110);
    printer.down(1.4);
  }
  printer.down(1.5);
}

/** What stands between the address and the summary. */
export function printNotices(printer: Printer, { start }: TrueStatement): void {
  if (printer.has('a repayment warning')) {
    printLines(printer, [
      ['You will pay off in 3 years and end up paying $580'],
      ['(Saving $210)'],
      ['Estimated savings'],
    ]);
  }
  if (printer.has('a fee box')) {
    const [from, to] = [addDays(start, -31), addDays(start, -1)].map((date) => printer.fullDate(date));
    printLines(printer, [[`Service charges for the period ${from} - ${to}`]]);
  }
  if (printer.has('small print that names products')) {
    printLines(printer, [['No charge applies while you keep enough in your'], ['savings and certificate accounts.']]);
  }
}

/** The tables that follow a card's rows. */
export function printCardTables(printer: Printer, { start }: TrueStatement): void {
  const longAgo = (days: number): string => printer.fullDate(addDays(start, -days));
  if (printer.has('a table of instalments')) {
    printer.heading('Easy Pay');
    printLines(printer, [
      ['Start Date', 'Description', 'Original Amount', 'Monthly Payment', 'Remaining Balance'],
      [longAgo(120), 'Alder Furniture', '1,200.00', '100.00', '800.00'],
      [longAgo(50), 'Kestrel Tools', '600.00', '50.00', '500.00'],
    ]);
  }
  if (printer.has('a table of rates')) {
    printer.heading('Interest Charge Calculation');
    printLines(printer, [
      ['Type', 'From', 'Annual Rate', 'Interest'],
      ['Purchases', longAgo(3000), '21.24%', '$0.00'],
    ]);
  }
}

/** A balance of a summary that is set as a list. */
export function printListedBalance(printer: Printer, label: string, amount: number, date: string): void {
  let text = printer.money(amount);
  if (printer.has('a balance marked before its currency')) {
    text = `${printer.money(Math.abs(amount)).replace(' €', '')} ${amount < 0 ? 'S' : 'H'} EUR`;
  } else if (printer.has('a space inside the cents') && printer.traits.language.decimal === '.') {
    text = text.replace(/(?<=\.\d)(?=\d$)/, ' ');
  }
  const wraps = printer.has('a label that wraps') && /balance$/i.test(label);
  const lines = wraps ? [`${label} on`, date] : [printer.has('a sign after the label') ? `${label} = ${text}` : label];
  for (const [index, line] of lines.entries()) printer.write(line, 36, 'left', wraps ? index - 0.5 : 0);
  if (!printer.has('a sign after the label')) printer.write(text, 300, 'right');
}
