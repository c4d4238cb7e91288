import type { CalendarDate } from '../../../ledger/dates.ts';
import type { ReadOptions } from '../../facts/facts.ts';
import { dateFromNumber, textAt } from '../../sources/sheets/sheet.ts';
import type { Block } from '../../tables/sheets/blocks.ts';
import { type Layout, moneyColumnsOf } from '../../tables/sheets/layout.ts';
import type { Summary } from '../../tables/sheets/summary.ts';
import { currencyIn } from '../../values/currencies.ts';
import { settleDateOrder } from '../../values/date-order.ts';
import { settleDecimalMark } from '../../values/money.ts';
import { parseDate } from '../../values/resolve-date.ts';
import { quote } from '../exports/statement.ts';
import type { Spelling } from './entries.ts';

export interface TableSpelling extends Spelling {
  needsDateOrder: boolean;
  doubts: string[];
}

export interface SpellingClues {
  chosen: ReadOptions['date_order'];
  /** Dates from the file's other tables, which are written the same way. */
  otherDates: string[];
}

/** Settles, once for a whole table, how it writes numbers and dates. */
export function settleSpelling(block: Block, layouts: Layout[], summary: Summary, clues: SpellingClues): TableSpelling {
  const figureColumns = [
    ...new Set(layouts.flatMap((layout) => [...moneyColumnsOf(layout.money), layout.balance ?? -1])),
  ];
  const figures = block.body.flatMap((row) => figureColumns.map((column) => row.cells[column]));
  const { mark, ambiguous } = settleDecimalMark(figures.filter((cell) => typeof cell === 'string'));

  const [mainDates = [], ...secondDates] = (layouts[0]?.dates ?? []).map((column) =>
    block.body.map((row) => textAt(row, column)),
  );
  const near = yearAnchor(summary);
  const { order, doubt } = settleDateOrder(mainDates, {
    chosen: clues.chosen,
    others: [...new Set([...secondDates.flat(), ...summary.dates, ...clues.otherDates])],
    near,
    decimalComma: mark === ',' && !ambiguous,
    currency: summary.currency ?? currencyIn(block.heading?.cells.join(' ') ?? ''),
  });

  const known = new Map<string, CalendarDate | null>();
  const dateOf = (text: string): CalendarDate | null => {
    if (!known.has(text)) known.set(text, parseDate(text, order, near) ?? dateFromNumber(text));
    return known.get(text) ?? null;
  };
  const markDoubt =
    ambiguous?.includes('.') &&
    `Amounts such as ${quote(ambiguous)} were read as thousands, but could have three decimals.`;
  return {
    mark,
    dateOf,
    needsDateOrder: doubt !== null,
    doubts: [doubt, markDoubt, halfConvertedDoubt(mainDates)].filter((text) => typeof text === 'string'),
  };
}

/** A spreadsheet set to the other date order converts the dates that it can, wrongly, and leaves the rest as text. */
function halfConvertedDoubt(dates: string[]): string | null {
  const convertedDays = dates.flatMap((text) => /^\d{4}-\d\d-(\d\d)$/.exec(text)?.[1] ?? []);
  const left = dates.filter((text) => /^\d\d?[-/.]\d\d?[-/.]\d+$/.test(text));
  const readsBothWays = (text: string): boolean =>
    Boolean(parseDate(text, 'day_first') && parseDate(text, 'month_first'));
  if (convertedDays.length === 0 || left.length === 0 || left.some(readsBothWays)) return null;
  if (convertedDays.some((day) => day > '12')) return null;
  return 'A spreadsheet converted only some of these dates, and may have swapped their day and month. Ask for the bank’s own file.';
}

/** Rows without a year take it from a date above the table. */
function yearAnchor(summary: Summary): CalendarDate | null {
  const text = summary.period.at(-1) ?? summary.dates[0] ?? '';
  return parseDate(text, 'month_first') ?? parseDate(text, 'day_first');
}
