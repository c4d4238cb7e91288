import { addDays, type CalendarDate, dateParts, dayNumber, lastOfMonth } from '../../../ledger/dates.ts';
import type { DateLabel } from '../../tables/periods.ts';
import type { PrintedDate } from '../../values/dates.ts';
import { type DateOrder, resolveDate, type Window, windowAround } from '../../values/resolve-date.ts';
import type { DateClues } from './date-clues.ts';

export interface Period {
  start: CalendarDate | null;
  end: CalendarDate | null;
}

const ROWS_SAMPLED = 40;
const YEAR = 364;

/** From a printed range if there is one, then from labelled dates, then from a month in the title. */
export function periodOf(clues: DateClues, order: DateOrder, rough: Window): Period {
  const range = bestRange(clues, order, rough);
  if (range) return range;
  const labelled = labelledPeriod(clues.labels, order, rough);
  if (!labelled.start && labelled.end && clues.days)
    return { ...labelled, start: addDays(labelled.end, 1 - clues.days) };
  const start = clues.titleMonth;
  if (labelled.start || !start) return labelled;
  const end = lastOfMonth(start);
  return (labelled.end ?? end) === end && shareWithin(clues, order, start, end) === 1 ? { start, end } : labelled;
}

function shareWithin({ rowDates }: DateClues, order: DateOrder, start: CalendarDate, end: CalendarDate): number {
  const sample = rowDates.filter((_, index) => index % Math.ceil(rowDates.length / ROWS_SAMPLED) === 0);
  const days = sample.map((date) => resolveDate(date, order, [dayNumber(start), dayNumber(end)]));
  return sample.length === 0 ? 1 : days.filter((day) => day && day >= start && day <= end).length / sample.length;
}

/** Offers and interest rates have ranges too. The statement's covers its rows, is labelled, and comes first. */
function bestRange(clues: DateClues, order: DateOrder, rough: Window): Period | null {
  let best: Period | null = null;
  let bestScore = 0.45;
  const seen = new Set<string>();
  for (const [index, range] of clues.ranges.entries()) {
    const known = range.start.year === null ? null : resolveDate(range.start, order, rough);
    const end = resolveDate(range.end, order, known ? windowAround(known, 0, YEAR) : rough);
    const start = end && resolveDate(range.start, order, windowAround(end, YEAR, 0));
    const key = `${start} ${end} ${range.labelled}`;
    if (!start || !end || start > end || seen.has(key)) continue;
    seen.add(key);
    const score = shareWithin(clues, order, start, end) + (range.labelled ? 0.5 : 0) + (index === 0 ? 0.3 : 0);
    if (score > bestScore) [best, bestScore] = [{ start, end }, score];
  }
  return best;
}

function labelledPeriod(labels: DateLabel[], order: DateOrder, rough: Window): Period {
  const resolve = (edge: DateLabel['edge'], window: Window): CalendarDate | null => {
    const date: PrintedDate | undefined = labels.find((label) => label.edge === edge)?.date;
    return date ? resolveDate(date, order, window) : null;
  };
  const end = resolve('end', rough);
  if (!end) return { start: null, end };
  const printed = resolve('start', windowAround(end, YEAR, 0));
  const eve = printed ? (isMonthBefore(printed, end) ? printed : null) : resolve('before', windowAround(end, YEAR, 0));
  const start = eve ? addDays(eve, 1) : printed;
  return { start: start && start <= end ? start : null, end };
}

/** A balance dated a whole month before the end is that of the evening before the period. */
function isMonthBefore(date: CalendarDate, end: CalendarDate): boolean {
  return (
    date < end &&
    (dateParts(date).day === dateParts(end).day || (date === lastOfMonth(date) && end === lastOfMonth(end)))
  );
}
