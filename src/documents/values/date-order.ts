import { type CalendarDate, dayNumber } from '../../ledger/dates.ts';
import type { ReadOptions } from '../facts/facts.ts';
import type { DateOrder } from './resolve-date.ts';
import { parseDate } from './resolve-date.ts';

export interface SettledOrder {
  order: DateOrder;
  /** Set when the file reads equally well both ways: the question for the user. */
  doubt: string | null;
}

export interface OrderClues {
  chosen: ReadOptions['date_order'];
  /** Dates written elsewhere in the file, such as its period. */
  others?: string[];
  near?: CalendarDate | null;
  /** Nobody who writes decimal commas puts the month first. */
  decimalComma?: boolean;
  currency?: string | null;
}

/** Fewer dates than this can fall in sequence by chance. */
const DATES_TO_TRUST_SEQUENCE = 5;
const YEAR_DAYS = 366;

/** Settles one order for a file's dates, given in file order. The file's own proof outranks the user's choice. */
export function settleDateOrder(texts: readonly string[], clues: OrderClues): SettledOrder {
  const distinct = [...new Set(texts)];
  const read = (order: DateOrder, values: readonly string[] = distinct): CalendarDate[] =>
    values.flatMap((text) => parseDate(text, order, clues.near) ?? []);
  const certain = (order: DateOrder): SettledOrder => ({ order, doubt: null });
  const [dayFirst, monthFirst] = [read('day_first'), read('month_first')];

  if (!clues.chosen && isYearFirst(read('year_first'), dayFirst, monthFirst)) return certain('year_first');
  const others = clues.others ?? [];
  const lead =
    dayFirst.length - monthFirst.length || read('day_first', others).length - read('month_first', others).length;
  if (lead !== 0) return certain(lead > 0 ? 'day_first' : 'month_first');
  if (clues.chosen) return certain(clues.chosen);

  const example = distinct.find(
    (text) => parseDate(text, 'day_first', clues.near) !== parseDate(text, 'month_first', clues.near),
  );
  if (example === undefined) return certain('month_first');
  if (clues.decimalComma || /^\d+\. ?\d+\./.test(example)) return certain('day_first');

  const likely = likelierOrder(dayFirst, monthFirst, clues.currency ?? 'USD');
  const provenBySequence =
    distinct.length >= DATES_TO_TRUST_SEQUENCE && inSequence(dayFirst) !== inSequence(monthFirst);
  if (provenBySequence) return certain(likely);
  const reading = likely === 'day_first' ? 'day first' : 'month first';
  return {
    order: likely,
    doubt: `Dates such as "${example}" could be day first or month first, and were read ${reading}. Choose the date order.`,
  };
}

/** 24/03/01 to 24/03/31 is one month, not one day in each of thirty years. */
function isYearFirst(yearFirst: CalendarDate[], dayFirst: CalendarDate[], monthFirst: CalendarDate[]): boolean {
  if (yearFirst.length < 3 || span(yearFirst) > YEAR_DAYS) return false;
  return [dayFirst, monthFirst].every((dates) => dates.length < yearFirst.length || span(dates) > 3 * YEAR_DAYS);
}

function likelierOrder(dayFirst: CalendarDate[], monthFirst: CalendarDate[], currency: string): DateOrder {
  const lead = Number(inSequence(dayFirst)) - Number(inSequence(monthFirst)) || span(monthFirst) - span(dayFirst);
  if (lead !== 0) return lead > 0 ? 'day_first' : 'month_first';
  return currency === 'USD' ? 'month_first' : 'day_first';
}

function inSequence(dates: CalendarDate[]): boolean {
  const sorted = dates.toSorted().join();
  return sorted === dates.join() || sorted === dates.toReversed().join();
}

function span(dates: CalendarDate[]): number {
  const days = dates.map(dayNumber).sort((a, b) => a - b);
  return (days.at(-1) ?? 0) - (days[0] ?? 0);
}
