import type { PrintedDate } from '../values/dates.ts';
import { anyOf, fold, plain } from '../values/lexicon/fold.ts';
import { type DateToken, isDate, overlap } from '../values/tokenize.ts';
import { pitch, type TokenLine } from './token-lines.ts';

/** Two dates that a line prints as a span of time. */
export interface PrintedRange {
  start: PrintedDate;
  end: PrintedDate;
  /** Words beside it say that it is the statement's period. */
  labelled: boolean;
}

/** A date with a label that says where it lies. `before` is the last day of the statement before. */
export interface DateLabel {
  date: PrintedDate;
  edge: 'before' | 'start' | 'end' | 'issued';
  /** It is one end of a period that wraps onto a second line. */
  ofPeriod?: boolean;
}

const CONNECTOR =
  /^(?:[-–—~至/]|to|through|thru|until|till|and|bis|bis zum|au|al?|ate|hasta|tot|tot en met|t\/m|do|s\/d|hingga|по|(?:and )?ending|(?:- )?(?:end|to|close|closing) date):?$/;
const TIME_OF_DAY = /^(?:\d\d?:\d\d(?::\d\d)? (?:[ap]m )?)?(?:[[(](?:gmt|utc)\S*[\])] )?/;
const PERIOD =
  anyOf(`period, periode, periodo, statement, cycle, billing, dates, zeitraum, from, for, du, vom, del, activity,
  opening closing date, 期間, 期间`);
const OTHER_PERIOD = anyOf(
  'fees?, charges?, analysis, earned, apr, intro\\w*, pay period, interest, promotion\\w*, offer, rate, rewards?, bonus, valid, year, next, yield, apy',
);
/** The dates on a line of a table of rates are those of the rate. */
const RATE = /\d ?%$|\d% +(\(\w\) +)?\$?\d/;
const EDGES: [DateLabel['edge'], RegExp][] = [
  ['before', anyOf('(last|previous|prior) statement( date)?$')],
  [
    'start',
    anyOf(
      '(start|starting|begin|beginning|from) date$, (statement|period|cycle) open(ing)? date$, (period|statement) (start|starting|begins?|beginning|from)$, ^(from|beginning|starting)$',
    ),
  ],
  [
    'end',
    anyOf(`(end|ending|closing|close|to|thru) date$, (period|statement|month|cycle) (end|ends|ending|ended|to)( on)?$, ^(to|through|thru)$,
    this statement$, statement (date|issued)$, date of statement$, as (of|at)$, date du releve$, fecha de corte$, 結單日期`),
  ],
  ['issued', anyOf('^date$, (issue|issued|print|printed|generated|created)( date| on)?$, datum$, ^fecha$')],
];

export function rangeOn(line: TokenLine): PrintedRange | null {
  const { tokens } = line;
  if (line.words.length > 26) return null;
  for (const [index, token] of tokens.entries()) {
    if (!isDate(token)) continue;
    const dates = spanFrom(line, index, token);
    if (!dates) continue;
    const label = plain(tokens[index - 1]?.text ?? '');
    if (OTHER_PERIOD.test(label) || (label.split(' ').length > 9 && !/period( from)?$/.test(label))) continue;
    if (!PERIOD.test(label) && RATE.test(line.text)) continue;
    return { start: dates[0], end: dates[1], labelled: PERIOD.test(label) };
  }
  return null;
}

function spanFrom({ tokens }: TokenLine, index: number, token: DateToken): [PrintedDate, PrintedDate] | null {
  const [before, between, next] = [tokens[index - 1], tokens[index + 1], tokens[index + 2]];
  if (between && next && isDate(next) && CONNECTOR.test(fold(between.text).replace(TIME_OF_DAY, '').replace(/ :$/, '')))
    return [token.date, next.date];
  if (!token.date.ordered) return null;
  // "January 1 - 31, 2026" and "1 to 31 January 2026".
  const lastDay = /^(?:[-–]|to|through) ?(\d\d?),? (\d{4})\b/.exec(between?.text ?? '');
  if (lastDay) return [token.date, { ...token.date, day: Number(lastDay[1]), year: Number(lastDay[2]) }];
  const firstDay = /(?:^|[ :])(\d\d?)(?:st|er|\.)? ?(?:[-–]|to|au|al|bis)$/.exec(
    token.apart ? '' : (before?.text ?? ''),
  );
  return firstDay ? [{ ...token.date, day: Number(firstDay[1]) }, token.date] : null;
}

export function dateLabelsOn(lines: TokenLine[], line: TokenLine): DateLabel[] {
  const boxed = boxedPeriod(lines[line.index - 1], line);
  if (boxed) return boxed;
  return line.tokens.flatMap((token, index): DateLabel[] => {
    if (!isDate(token)) return [];
    const ofPeriod = edgeOfWrappedRange(lines, line, token);
    if (ofPeriod) return [{ date: token.date, edge: ofPeriod, ofPeriod: true }];
    const edge =
      edgeOf(line.tokens[index - 1]?.text) ??
      (token.apart && !RATE.test(line.text) ? edgeAbove(lines, line, token) : undefined);
    return edge ? [{ date: token.date, edge }] : [];
  });
}

/** Two dates side by side under "Statement period". */
function boxedPeriod(above: TokenLine | undefined, line: TokenLine): DateLabel[] | null {
  const title = above && pitch(above, line) < 2.6 && above.tokens.find(({ text }) => /statement period:?$/i.test(text));
  const [start, end, another] = title ? line.tokens.filter(isDate).filter((date) => overlap(date, title) > 0) : [];
  if (!start || !end || another) return null;
  return [
    { date: start.date, edge: 'start' },
    { date: end.date, edge: 'end' },
  ];
}

/** "March 1, 2026 -" with "March 31, 2026" under it, perhaps beside the lines of an address. */
function edgeOfWrappedRange(lines: TokenLine[], line: TokenLine, token: DateToken): DateLabel['edge'] | undefined {
  const wraps = (upper: TokenLine | undefined, lower: TokenLine | undefined): boolean => {
    const [start, connector] = upper?.tokens.slice(-2) ?? [];
    const end = lower?.tokens.at(-1);
    if (!upper || !lower || start?.kind !== 'date' || end?.kind !== 'date' || (token !== start && token !== end))
      return false;
    const label = upper.tokens.at(-3);
    const isBelow =
      overlap(start, end) > 0 ||
      overlap(connector ?? start, end) > 0 ||
      (label !== undefined && !start.apart && overlap(label, end) > 0);
    return (
      CONNECTOR.test(fold(connector?.text ?? '')) &&
      isBelow &&
      pitch(upper, lower) < 2.6 &&
      !OTHER_PERIOD.test(plain(label?.text ?? ''))
    );
  };
  if ([1, 2].some((step) => wraps(line, lines[line.index + step]))) return 'start';
  return [1, 2].some((step) => wraps(lines[line.index - step], line)) ? 'end' : undefined;
}

function edgeOf(text: string | undefined): DateLabel['edge'] | undefined {
  const words = plain(text ?? '');
  if (words.split(' ').length > 7 || /\b(next|due|payment|rate|points|rewards|maturity|account open\w*)\b/.test(words))
    return undefined;
  return EDGES.find(([, pattern]) => pattern.test(words))?.[0];
}

function edgeAbove(lines: TokenLine[], line: TokenLine, token: DateToken): DateLabel['edge'] | undefined {
  const above = lines[line.index - 1];
  if (!above || pitch(above, line) > 2.6) return undefined;
  return edgeOf(above.tokens.find((other) => overlap(other, token) > 0)?.text);
}

export function keyOfRange({ start, end }: PrintedRange): string {
  // The same period may be printed with figures on one page and with names on the next.
  return [start, end].map(({ month, day }) => `${Math.min(month, day)}.${Math.max(month, day)}`).join('-');
}
