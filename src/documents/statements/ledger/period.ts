import { addDays, type CalendarDate, dateParts, dayNumber, daysBetween, lastOfMonth } from '../../../ledger/dates.ts';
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

/** What speaks for a printed range. One that holds all the rows has 1 from them. */
const WEIGHTS = { labelled: 0.5, first: 0.3, otherEnd: -0.6, farTooLong: -0.6, enough: 0.45 };
/** In days: how far a closing date may lie from the period's end, and a period's start before its first row. */
const SLACK = { end: 10, start: 100 };

/** From a printed range if there is one, then from labelled dates, then from a month in the title. */
export function periodOf(clues: DateClues, order: DateOrder, rough: Window): Period {
  const { start: labelledStart, end } = labelledPeriod(clues.labels, order, rough);
  const range = bestRange(clues, order, rough, end);
  if (range) return range;
  const isTooEarly =
    labelledStart &&
    end &&
    daysBetween(labelledStart, end) > YEAR + SLACK.end &&
    startsLongBeforeRows(clues, order, labelledStart, end);
  if (labelledStart && !isTooEarly) return { start: labelledStart, end };
  if (end && clues.days) return { start: addDays(end, 1 - clues.days), end };
  const month = clues.titleMonth;
  const isThatMonth =
    month &&
    (end ?? lastOfMonth(month)) === lastOfMonth(month) &&
    shareWithin(clues, order, month, lastOfMonth(month)) === 1;
  return isThatMonth ? { start: month, end: lastOfMonth(month) } : { start: null, end };
}

function startsLongBeforeRows(clues: DateClues, order: DateOrder, start: CalendarDate, end: CalendarDate): boolean {
  const later = addDays(start, SLACK.start);
  return later < end && clues.rowDates.length > 0 && shareWithin(clues, order, later, end) === 1;
}

function shareWithin({ rowDates }: DateClues, order: DateOrder, start: CalendarDate, end: CalendarDate): number {
  const sample = rowDates.filter((_, index) => index % Math.ceil(rowDates.length / ROWS_SAMPLED) === 0);
  const days = sample.map((date) => resolveDate(date, order, [dayNumber(start), dayNumber(end)]));
  return sample.length === 0 ? 1 : days.filter((day) => day && day >= start && day <= end).length / sample.length;
}

/** Offers and interest rates have ranges too. The statement's covers its rows, is labelled, and comes first. */
function bestRange(clues: DateClues, order: DateOrder, rough: Window, labelledEnd: CalendarDate | null): Period | null {
  let best: Period | null = null;
  let bestScore = WEIGHTS.enough;
  const seen = new Set<string>();
  for (const [index, range] of clues.ranges.entries()) {
    const known = range.start.year === null ? null : resolveDate(range.start, order, rough);
    const end = resolveDate(range.end, order, known ? windowAround(known, 0, YEAR) : rough);
    const start = end && resolveDate(range.start, order, windowAround(end, YEAR, 0));
    const key = `${start} ${end} ${range.labelled}`;
    if (!start || !end || start > end || seen.has(key)) continue;
    seen.add(key);
    const score =
      shareWithin(clues, order, start, end) +
      (range.labelled ? WEIGHTS.labelled : 0) +
      (index === 0 ? WEIGHTS.first : 0) +
      (labelledEnd && Math.abs(daysBetween(end, labelledEnd)) > SLACK.end ? WEIGHTS.otherEnd : 0) +
      (startsLongBeforeRows(clues, order, start, end) ? WEIGHTS.farTooLong : 0);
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
