import { dateUnderTitle } from '../../values/dates.ts';
import { rankOfDateTitle } from '../../values/lexicon/column-titles.ts';
import { parseMoney } from '../../values/money.ts';
import {
  centerOf,
  type DateToken,
  isDate,
  isMoney,
  isWords,
  type MoneyToken,
  overlap,
  type Token,
} from '../../values/tokenize.ts';
import type { TokenLine } from '../token-lines.ts';
import type { Header, Panel } from './headers.ts';
import { holdsMoney, type Title } from './titles.ts';

/** The part of a line that belongs to one table: all of it, or one panel of a grid. */
export interface Segment {
  line: TokenLine;
  panel: number;
  tokens: Token[];
  /** Dates that stand where a row's date would, the posting date first. */
  dates: DateToken[];
  /** Amounts that may stand in a column, as opposed to inside a sentence. */
  cells: MoneyToken[];
}

/** What may stand before a row's date: a weekday, a serial number, the number of a check or its own label. */
const WEEKDAY_OR_CHECK = /^(\W*\d*\W*|date:|(mon|tue|wed|thu|fri|sat|sun)\p{L}*\W?|(check|ck) ?#? ?\d+\W*)$/iu;

export function segmentsOf(line: TokenLine, header: Header | null): Segment[] {
  if (!header) return gridGroups(line.tokens).map((tokens, panel) => segmentOf(line, panel, tokens, []));
  return header.panels
    .map((panel, index) => segmentOf(line, index, tokensIn(line, panel), panel.titles))
    .filter((segment) => segment.tokens.length > 0);
}

function segmentOf(line: TokenLine, panel: number, tokens: Token[], titles: Title[]): Segment {
  if (isProse(line)) return { line, panel, tokens, dates: [], cells: [] };
  const dateTitles = titles.filter((title) => title.role === 'date');
  const dates = dateTitles.length > 0 ? datesUnder(titles, tokens, line.size) : leadingDates(tokens);
  const cells = tokens.filter((token, index): token is MoneyToken => isMoney(token) && standsAsCell(tokens, index));
  return { line, panel, tokens, dates, cells };
}

/** Leaves out side bars, and lets the titles vouch for dates and amounts in unusual forms. */
function tokensIn(line: TokenLine, { titles, span }: Panel): Token[] {
  const first = titles[0];
  const last = titles.findLast(({ role }) => role !== null && role !== 'aside');
  const left = first?.role === 'date' ? first.left - 2 * line.size : -Infinity;
  const right = last && holdsMoney(last) ? last.right : Infinity;
  const tokens: Token[] = [];
  for (const token of line.tokens) {
    if (centerOf(token) < span.left || (token.right <= left && !(isDate(token) && token.apart))) continue;
    const isFarOff =
      token.left > right + 9 * line.size && !(isMoney(token) && titles.some((title) => overlap(title, token) > 0));
    const startsSideBar = token.left > right + line.size && (isWords(token) || isFarOff);
    if (centerOf(token) >= span.right || startsSideBar) break;
    tokens.push(
      token.kind === 'date' || token.text.length > 16 || line.repeated ? token : vouchedFor(token, titles, line),
    );
  }
  return tokens;
}

function vouchedFor(token: Token, titles: Title[], line: TokenLine): Token {
  if (!/\d/.test(token.text)) return token;
  const title = nearestTitle(titles, token);
  // A bare number must stand close under its title, unless its row has no other amount but the balance.
  const lacksAmount =
    line.tokens[0]?.kind === 'date' &&
    line.tokens.filter((other) => isMoney(other) && other.apart && other.money.magnitude !== 0).length === 1 &&
    titles.at(-1)?.role === 'balance' &&
    token.left > (titles.find(holdsMoney)?.left ?? Infinity);
  const reach = /\d[,.]\d/.test(token.text) || lacksAmount ? 5 : 1.5;
  if (!title || overlap(title, token) < -reach * line.size) return token;
  if (title.role === 'date' && overlap(title, token) > 0) {
    const date = dateUnderTitle(token.text);
    const isLoneNumber =
      (date?.month === 0 || /^\d{4}$/.test(token.text)) &&
      !(
        line.hasMoney &&
        (date?.month === 0 || line.tokens.some(isWords)) &&
        token === line.tokens[0] &&
        !line.tokens.some((other) => other.kind === 'date' && other.apart)
      );
    return date && !isLoneNumber ? { ...token, kind: 'date', date } : token;
  }
  if (token.kind === 'money' || !token.apart || !holdsMoney(title)) return token;
  // On ruled paper a line stands for the point.
  const money = parseMoney(token.text.replace(/(?<=\d) (?=\d\d\D*$)/, '.').replace(/ /g, ''), line.style, true);
  return money ? { ...token, kind: 'money', money } : token;
}

export function nearestTitle(titles: Title[], token: Token): Title | undefined {
  let nearest: Title | undefined;
  for (const title of titles) if (!nearest || overlap(title, token) > overlap(nearest, token)) nearest = title;
  return nearest;
}

function datesUnder(titles: Title[], tokens: Token[], size: number): DateToken[] {
  const ranked: { token: DateToken; rank: number }[] = [];
  for (const [index, token] of tokens.entries()) {
    if (!isDate(token)) continue;
    const before = tokens[index - 1];
    const title = nearestTitle(titles, token);
    const leads = index === 0 && (titles[0]?.role ?? 'date') === 'date' && token.left < (titles[0]?.right ?? 0);
    const isUnder = title?.role === 'date' && overlap(title, token) > -2.5 * size;
    const inSentence = !token.apart && before !== undefined && isWords(before) && !WEEKDAY_OR_CHECK.test(before.text);
    const goesOn = tokens[index + 1]?.apart === false;
    if (inSentence && (goesOn || !isUnder)) continue;
    if (isUnder) ranked.push({ token, rank: rankOfDateTitle(title.words) });
    else if (leads) ranked.push({ token, rank: 1 });
  }
  return ranked.sort((a, b) => b.rank - a.rank).map(({ token }) => token);
}

/** With no title to go by: dates at the start of the line, or one that stands free of the words around it. */
function leadingDates(tokens: Token[]): DateToken[] {
  const dates: DateToken[] = [];
  for (const [index, token] of tokens.entries()) {
    if (!isDate(token)) {
      if (dates.length > 0) break;
      continue;
    }
    const before = tokens[index - 1];
    if (before && /\bdue( date| by| on)?:?$/i.test(before.text) && before.text.length < 18) continue;
    if (tokens[index + 2]?.kind === 'date' && /^(to|through|thru)$/i.test(tokens[index + 1]?.text ?? '')) break;
    const leads = index === dates.length || (index === 1 && WEEKDAY_OR_CHECK.test(before?.text ?? ''));
    if (leads || (token.apart && endsPhrase(tokens[index + 1]))) dates.push(token);
  }
  return dates;
}

function endsPhrase(next: Token | undefined): boolean {
  return !next || next.apart || /^\d\d?:\d\d/.test(next.text);
}

function standsAsCell(tokens: Token[], index: number): boolean {
  const before = tokens[index - 1];
  const after = tokens[index + 1];
  const freeBefore = tokens[index]?.apart || !before || (before.kind === 'text' ? !isWords(before) : index <= 2);
  return freeBefore || !after || after.apart || isMoney(after);
}

/** Splits a line without titles that repeats "date, number, amount" across the page. */
function gridGroups(tokens: Token[]): Token[][] {
  const count = tokens.filter(isMoney).length;
  if (count < 2 || tokens.filter(isDate).length !== count) return [tokens];
  const groups: Token[][] = [[]];
  for (const token of tokens) {
    const group = groups.at(-1) ?? [];
    if (group.some(isMoney) && group.some(isDate) && groups.length < count) groups.push([token]);
    else group.push(token);
  }
  const isCell = (group: Token[]): boolean =>
    group.filter(isMoney).length === 1 && group.filter(isDate).length === 1 && group.filter(isWords).length <= 1;
  return groups.every(isCell) ? groups : [tokens];
}

/** A sentence may hold a date and an amount, and even start with the date. */
function isProse({ tokens, words }: TokenLine): boolean {
  return (
    words.length > 10 && tokens.at(-1)?.kind === 'text' && tokens.every((token, index) => index === 0 || !token.apart)
  );
}

/** Whether the segment opens with its date, perhaps after a weekday or a serial number. */
export function opensWithDate({ tokens, dates }: Segment): boolean {
  const [first, second] = tokens;
  return dates.some((date) => date === first || (date === second && WEEKDAY_OR_CHECK.test(first?.text ?? '')));
}
