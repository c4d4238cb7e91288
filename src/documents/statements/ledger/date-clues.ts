import { type CalendarDate, calendarDate } from '../../../ledger/dates.ts';
import type { Figure } from '../../tables/figures.ts';
import { type DateLabel, dateLabelsOn, type PrintedRange, rangeOn } from '../../tables/periods.ts';
import type { TokenLine } from '../../tables/token-lines.ts';
import type { PrintedDate } from '../../values/dates.ts';
import { monthNamed } from '../../values/lexicon/months.ts';
import { isDate } from '../../values/tokenize.ts';

/** What a statement says about its time, each list in order of trust. */
export interface DateClues {
  ranges: PrintedRange[];
  labels: DateLabel[];
  /** Any other dates that have a year. */
  fullDates: PrintedDate[];
  /** The first day of a month that a title names, as in "March 2026". */
  titleMonth: CalendarDate | null;
  year: number | null;
  /** The length of the period, where it is printed. */
  days: number | null;
  rowDates: PrintedDate[];
}

const DAYS_IN_PERIOD =
  /(?:\b([23]\d) )?\bdays in (?:the |this )?(?:statement |billing )?(?:period|cycle)(?::? (\d\d)\b)?/i;
const MAX_RANGES = 12;
/** Longer lines are sentences, whose dates are those of offers and notices. */
const MAX_WORDS = 15;

/** `lines` are all those of the file, and `freeLines` the statement's own that are not rows. */
export function dateCluesIn(
  lines: TokenLine[],
  freeLines: TokenLine[],
  figures: Figure[],
  rowDates: PrintedDate[],
): DateClues {
  const dated = freeLines.filter((line) => line.tokens.some(isDate));
  const labels = dated.flatMap((line) => dateLabelsOn(lines, line));
  const short = freeLines.filter((line) => line.words.length <= MAX_WORDS);
  return {
    ranges: dated.flatMap((line) => rangeOn(line) ?? []).slice(0, MAX_RANGES),
    labels: [
      ...labels.filter(({ ofPeriod }) => ofPeriod),
      ...figures.flatMap(labelOfBalance),
      ...labels.filter(({ edge }) => edge !== 'issued'),
      ...labels.filter(({ edge }) => edge === 'issued'),
    ],
    fullDates: short
      .flatMap((line) => line.tokens.filter(isDate).map(({ date }) => date))
      .filter(({ year }) => year !== null),
    titleMonth: titleMonthIn(short),
    year: Number(short.map(({ text }) => /(?<![\d-])20[0-4]\d(?![\d-])/.exec(text)?.[0]).find(Boolean)) || null,
    days:
      Number(freeLines.map(({ text }) => DAYS_IN_PERIOD.exec(text)?.slice(1).findLast(Boolean)).find(Boolean)) || null,
    rowDates,
  };
}

function labelOfBalance({ kind, label, date, listed }: Figure): DateLabel[] {
  if (!date || listed || (kind !== 'opening' && kind !== 'closing')) return [];
  if (kind === 'closing') return [{ date, edge: 'end' }];
  return [{ date, edge: /previous|last|prior|ancien|alter|anterior/.test(label) ? 'before' : 'start' }];
}

function titleMonthIn(lines: TokenLine[]): CalendarDate | null {
  for (const { kind, text } of lines.flatMap((line) => line.tokens)) {
    const match = kind === 'text' ? /(\p{L}{3,})[.,]?[ -](20\d\d)\b/u.exec(text) : null;
    const first = match && calendarDate(Number(match[2]), monthNamed(match[1] ?? ''), 1);
    if (first) return first;
  }
  return null;
}
