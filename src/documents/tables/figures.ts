import { best, groupsOf } from '../../common/collections.ts';
import type { PrintedDate } from '../values/dates.ts';
import { plain } from '../values/lexicon/fold.ts';
import { kindOfLabel, type LabelKind, namesAnEnd } from '../values/lexicon/labels.ts';
import { parseMoney } from '../values/money.ts';
import { isMoney, type MoneyToken, overlap, type Token } from '../values/tokenize.ts';
import { type Label, labelAbove, labelBelow, labelBeside, labelOffLine } from './figure-labels.ts';
import { pitch, type TokenLine } from './token-lines.ts';

/** A labelled amount outside the rows: a balance, a total, a line of the summary. */
export interface Figure extends Label {
  line: TokenLine;
  token: MoneyToken;
  kind: LabelKind | 'of a day';
  /** It stands in a list of several accounts, so it may belong to any of them. */
  listed: boolean;
}

/** The figures on all lines but `rowLines`. */
export function findFigures(lines: TokenLine[], rowLines: Set<TokenLine>): Figure[] {
  const figures: Figure[] = [];
  for (const line of lines) {
    if (rowLines.has(line)) continue;
    const tokens = withRoundBalances(line);
    for (const token of tokens.filter(isMoney)) {
      const figure = figureOf(lines, line, tokens, token);
      if (figure)
        figures.push(/\b(debiteur|deudor|devedor|overdrawn)\b/.test(figure.label) ? asOverdrawn(figure) : figure);
    }
  }
  keepEndsOfDays(figures);
  pairDatedBalances(figures);
  return figures;
}

export function asOverdrawn(figure: Figure): Figure {
  return { ...figure, token: { ...figure.token, money: { ...figure.token.money, mark: 'debit' } } };
}

/** "Opening balance 5,000" is an amount too, though it has no cents. */
function withRoundBalances({ tokens, hasMoney, style }: TokenLine): Token[] {
  if (hasMoney || tokens.length < 2) return tokens;
  return tokens.map((token, index) => {
    const money = token.kind === 'text' && /[,.]|^0$|00$/.test(token.text) ? parseMoney(token.text, style, true) : null;
    return money && namesAnEnd(kindOfLabel(plain(tokens[index - 1]?.text ?? '')))
      ? { ...token, kind: 'money', money }
      : token;
  });
}

function figureOf(lines: TokenLine[], line: TokenLine, tokens: Token[], token: MoneyToken): Figure | null {
  const labelled = ({ label, date, count }: Label, listed = false): Figure => ({
    label,
    date,
    count,
    line,
    token,
    kind: kindOfLabel(label),
    listed,
  });
  const index = tokens.indexOf(token);
  const beside = labelBeside(tokens, index);
  if (beside && namesAnEnd(kindOfLabel(beside.label))) {
    // Of "Closing balance  1,200.00  900.00  5,300.00", the first two are most likely the totals of columns.
    return tokens[index + 1]?.kind === 'money' ? { ...labelled(beside), kind: 'balance' } : labelled(beside);
  }
  const above = token.apart ? labelAbove(lines, line, token) : null;
  if (above && namesAnEnd(kindOfLabel(above.label)) && (!beside || (above.amongLabels && !above.pastFigures))) {
    return labelled(above, above.underOthers || (beside !== null && hasAmountBelow(lines, line, token)));
  }
  if (beside) return labelled(beside);
  const below = labelBelow(lines, line, token);
  if (above && !below) return labelled(above, above.underOthers);
  const label = below ?? labelOffLine(lines, line, token);
  return label && labelled(label);
}

function hasAmountBelow(lines: TokenLine[], line: TokenLine, token: MoneyToken): boolean {
  const next = lines[line.index + 1];
  return (
    next !== undefined &&
    pitch(line, next) < 3 &&
    next.tokens.some((other) => isMoney(other) && overlap(other, token) > 0)
  );
}

/** "Balance on 1 May" and then "Balance on 31 May" are the opening and the closing balance. */
function pairDatedBalances(figures: Figure[]): void {
  const pagesWithOpening = new Set(figures.filter(({ kind }) => kind === 'opening').map(({ line }) => line.page));
  const dated = figures.filter(({ kind, date, listed }) => kind === 'balance' && date && !listed);
  // Many in a row are the balances of each day.
  const series = groupsOf(dated, ({ label, line }) => `${line.page.number} ${label}`)
    .filter(isSeries)
    .flat();
  const labelsOfDays = new Set(series.map(({ label }) => label));
  let first: Figure | undefined;
  for (const figure of dated) {
    if (!figure.date || labelsOfDays.has(figure.label)) continue;
    const isAlike = first?.label.split(' ')[0] === figure.label.split(' ')[0];
    const days =
      first?.date && isAlike && !pagesWithOpening.has(first.line.page) ? daysApart(first.date, figure.date) : 0;
    if (first && days !== 0) [first.kind, figure.kind] = days > 0 ? ['opening', 'closing'] : ['closing', 'opening'];
    first = days === 0 ? figure : undefined;
  }
}

/** Where each day stands between balances of its own, only the first day opens the statement and the last closes it. */
function keepEndsOfDays(figures: Figure[]): void {
  const dated = figures.filter(({ kind, date, listed }) => namesAnEnd(kind) && date && !listed);
  const daily = new Set(
    groupsOf(dated, ({ label, line }) => `${line.page.number} ${label}`)
      .filter(areDaysOfOneMonth)
      .map(([one]) => one?.label),
  );
  const firstPageOf = ({ line }: Figure): number => line.page.number - (line.printedPage?.number ?? line.page.number);
  for (const days of groupsOf(
    dated.filter(({ label }) => daily.has(label)),
    firstPageOf,
  )) {
    const start = days[0]?.date as PrintedDate;
    const dayOf = ({ date }: Figure): number => nearestDaysApart(start, date ?? start);
    const opening = best(
      days.filter(({ kind }) => kind !== 'closing'),
      (figure) => -dayOf(figure),
    );
    const last = best(days, (figure) => dayOf(figure) + (figure.kind === 'closing' ? 0.5 : 0));
    for (const figure of days) {
      if (figure === opening) figure.kind = 'opening';
      else if (figure !== last || figure.kind !== 'closing') figure.kind = 'of a day';
    }
  }
}

function areDaysOfOneMonth(figures: Figure[]): boolean {
  const days = new Set(
    figures.map(({ date }) => nearestDaysApart(figures[0]?.date as PrintedDate, date as PrintedDate)),
  );
  return days.size > 2 && Math.max(...days) - Math.min(...days) < 40;
}

function nearestDaysApart(from: PrintedDate, to: PrintedDate): number {
  const days = daysApart(from, to);
  return to.year === null && days > ROUGH_YEAR / 2 ? days - ROUGH_YEAR : days;
}

function isSeries(figures: Figure[]): boolean {
  return new Set(figures.map(({ date }) => `${date?.month} ${date?.day}`)).size > 3;
}

const ROUGH_YEAR = 12 * 31;

/** Roughly, and in whichever order of day and month brings them closer. */
function daysApart(from: PrintedDate, to: PrintedDate): number {
  const distances = [false, true].map((dayFirst) => {
    const days = roughDay(to, dayFirst) - roughDay(from, dayFirst);
    return from.year === null || to.year === null ? ((days % ROUGH_YEAR) + ROUGH_YEAR) % ROUGH_YEAR : days;
  });
  return distances.filter(Number.isFinite).sort((a, b) => Math.abs(a) - Math.abs(b))[0] ?? 0;
}

function roughDay(date: PrintedDate, dayFirst: boolean): number {
  const [month, day] = dayFirst && !date.ordered ? [date.day, date.month] : [date.month, date.day];
  return month > 12 ? Number.NaN : (date.year ?? 0) * ROUGH_YEAR + month * 31 + day;
}
