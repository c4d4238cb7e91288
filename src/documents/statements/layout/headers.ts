import { phrasesOf } from '../../lines.ts';
import type { Word } from '../../page-text.ts';
import { splitWords } from '../tokens/split-words.ts';
import { pitch, type TokenLine } from '../tokens/token-lines.ts';
import { overlap, type Span } from '../tokens/tokenize.ts';
import { AMOUNT, BALANCE, DATE, DESCRIPTION, roleOfTitle, type TitleRole } from '../vocabulary/column-titles.ts';
import { MONEY_IN, MONEY_OUT } from '../vocabulary/directions.ts';
import { plain } from '../vocabulary/fold.ts';
import { kindOfLabel } from '../vocabulary/labels.ts';
import { type Section, sectionOf } from '../vocabulary/sections.ts';

export interface Title extends Span {
  /** Plain words. */
  words: string;
  role: TitleRole | null;
}

/** One run of column titles. A grid of checks repeats it across the page. */
export interface Panel {
  titles: Title[];
  /** The part of the page's width that it governs. */
  span: Span;
}

export interface Header {
  firstLine: number;
  lastLine: number;
  panels: Panel[];
  /** The same for the same table on another page. */
  signature: string;
  /** A heading that stands among the titles, as in "Date  Purchases  Amount". */
  section: Section | null;
}

const MONEY_ROLES: (TitleRole | null)[] = ['in', 'out', 'fee', 'amount', 'balance', 'payments'];
const MAX_TITLE_WORDS = 7;
/** The lines of one header are set no further apart than this, in font sizes. */
const MAX_PITCH = 1.65;

export function holdsMoney(title: Title): boolean {
  return MONEY_ROLES.includes(title.role);
}

/** The column titles that start at `lines[index]`, on up to four lines. */
export function headerAt(lines: TokenLine[], index: number): Header | null {
  const first = lines[index];
  let titles = first ? titlesOf(first) : [];
  if (!first || titles.length === 0) return null;
  let last = first;
  for (let next = lines[index + 1]; next && next.index < index + 4; next = lines[next.index + 1]) {
    const below = pitch(last, next) > MAX_PITCH ? [] : titlesOf(next);
    if (below.length === 0) break;
    if (last === first && isHeadingAbove(first, titles, below)) return null;
    if (isHeader(titles) && !completesTitles(next, below, titles)) break;
    titles = stacked(titles, below);
    last = next;
  }
  if (!isHeader(titles)) return null;
  const section = takeHeading(titles);
  resolvePayments(titles);
  resolveFees(titles);
  const signature = titles.map((title) => title.role).join(' ');
  return { firstLine: index, lastLine: last.index, panels: panelsOf(titles, first.size), signature, section };
}

/** A lone phrase above a header is its heading, unless it is the upper half of one title. */
function isHeadingAbove(line: TokenLine, titles: Title[], below: Title[]): boolean {
  if (isHeader(titles)) return false;
  const straddles = titles.some((title) => below.filter((other) => overlap(title, other) > 0).length > 1);
  const startsAtMargin = (titles[0]?.left ?? 0) < (below[0]?.right ?? 0);
  const isSection = startsAtMargin && line.tokens.length === 1 && sectionOf(line.text) !== null;
  const holdsLabels = line.tokens.some(({ text }) => text.endsWith(':'));
  return straddles || isSection || holdsLabels || titles.some((title) => title.words.split(' ').length > 4);
}

function completesTitles(line: TokenLine, below: Title[], titles: Title[]): boolean {
  if (/\d/.test(line.text) || (line.tokens.length === 1 && sectionOf(line.text)?.certain)) return false;
  if (isHeader(below) && below.length > titles.length) return true;
  // A lone phrase under the description is the first line of a row.
  const underDescription = (title: Title): boolean =>
    titles.some((above) => above.role === 'description' && overlap(above, title) > 0);
  return below.every((title) => title.words.split(' ').length <= 3) && !below.every(underDescription);
}

const titlesOfLines = new WeakMap<TokenLine, Title[]>();

/** The phrases of a line that could be titles. Figures rule a line out, unless they stand in a side bar. */
function titlesOf(line: TokenLine): Title[] {
  if (line.words.length > 30 || line.tokens[0]?.kind !== 'text') return [];
  let titles = titlesOfLines.get(line);
  if (titles) return titles;
  const figure = line.tokens.findIndex((token) => token.kind !== 'text' || /\d{3}/.test(token.text));
  const end = line.tokens[figure]?.kind === 'money' ? figure - 1 : figure;
  if (figure >= 0 && end < 3) return [];
  const edge = line.tokens[end]?.left ?? Infinity;
  const words = splitWords(line.words).filter(({ box }) => box[0] < edge);
  titles = phrasesOf({ words }).flatMap((phrase) => splitTitles(phrase.words).map(titleOf));
  if (figure >= 0 && !(isHeader(titles) && titles.some(holdsMoney))) titles = [];
  titlesOfLines.set(line, titles);
  return titles;
}

function titleOf(words: Word[]): Title {
  const text = words.map((word) => word.text).join(' ');
  const plainWords = plain(text.replace('#', ' no '));
  return {
    words: plainWords,
    role: roleOfTitle(plainWords),
    left: words[0]?.box[0] ?? 0,
    right: words.at(-1)?.box[2] ?? 0,
  };
}

const HEADS: [string, RegExp][] = [
  ['date', DATE],
  ['description', DESCRIPTION],
  ['balance', BALANCE],
  ['amount', AMOUNT],
  ['in', MONEY_IN],
  ['out', MONEY_OUT],
];
const ONE_TITLE =
  /^(in amount|out amount|amount in|amount out|balance amount|in in|out out|description description|amount amount|balance balance|date in|date out)$/;
const LEADS_A_TITLE =
  /^(post|posting|posted|trans|transaction|value|effective|check|running|ending|closing|daily|money|paid)$/i;

/** Parts titles that stand only a space apart, such as "Date Description". */
function splitTitles(words: Word[]): Word[][] {
  if (words.length === 1 || words.length > 12) return [words];
  const groups: Word[][] = [[]];
  let head: string | undefined;
  for (const [index, word] of words.entries()) {
    const before = words[index - 1]?.text ?? '';
    const pair = plain(`${before} ${word.text}`);
    const key = /^(money|paid) (in|out)$/.test(pair) ? pair : plain(word.text);
    const next = HEADS.find(([, pattern]) => pattern.test(key))?.[0];
    const joined = /([/&(]|^and|^or|^of|^de|^du|^et|^y)$/i.test(before) || /^[/(]/.test(word.text);
    const sameScript = /[a-z]/i.test(before) === /[a-z]/i.test(word.text);
    if (head && next && !joined && sameScript && !ONE_TITLE.test(`${head} ${next}`)) {
      groups.push(LEADS_A_TITLE.test(before) ? (groups.at(-1)?.splice(-1) ?? []) : []);
    }
    groups.at(-1)?.push(word);
    head = next ?? head;
  }
  return groups.filter((group) => group.length > 0);
}

function stacked(above: Title[], below: Title[]): Title[] {
  const titles = above.map((title) => ({ ...title }));
  const taken = new Set<Title>();
  for (const title of below) {
    const upper = titles.find((other) => !taken.has(other) && overlap(other, title) > 0);
    taken.add(upper ?? title);
    if (!upper) {
      titles.push(title);
      continue;
    }
    upper.words = `${upper.words} ${title.words}`.trim();
    const role = roleOfTitle(upper.words) ?? upper.role;
    // Stray words above a title must not hide what it plainly says.
    const isPlain = title.role === 'in' || title.role === 'out' || title.role === 'balance';
    upper.role = !role || (isPlain && (role === 'detail' || role === 'description')) ? title.role : role;
    upper.left = Math.min(upper.left, title.left);
    upper.right = Math.max(upper.right, title.right);
  }
  return titles.sort((a, b) => a.left - b.left);
}

function isHeader(titles: Title[]): boolean {
  const known = titles.filter((title) => title.role !== null && title.words.split(' ').length <= MAX_TITLE_WORDS);
  if (known.length < 2 || known.length < 0.45 * titles.length) return false;
  const has = (role: TitleRole): boolean => known.some((title) => title.role === role);
  // "Opening balance" and "Payment due date" head the figures of a summary.
  const summarizes = known.some(
    ({ words }) => kindOfLabel(words) === 'opening' || /\b(due|statement|closing) date/.test(words),
  );
  if (summarizes) return false;
  if (has('date') && has('description')) return true;
  return known.some(holdsMoney) && (has('date') || has('description') || has('check'));
}

function takeHeading(titles: Title[]): Section | null {
  const directed = titles.filter(({ role }) => role === 'in' || role === 'out' || role === 'payments');
  const [title] = directed;
  const date = titles.find(({ role }) => role === 'date');
  const amount = titles.find(({ role }) => role === 'amount');
  if (!title || directed.length > 1) return null;
  const standsForDescription = amount && title.left < amount.left && !titles.some(({ role }) => role === 'description');
  const leads = date && title === titles[0] && titles.slice(1).every(({ role }) => role !== 'in' && role !== 'out');
  if (!standsForDescription && !leads) return null;
  if (date && title.left < date.left) titles.shift();
  else title.role = 'description';
  return sectionOf(title.words);
}

/** Payments go the other way from the column beside them: out beside "Receipts", in beside "Charges". */
function resolvePayments(titles: Title[]): void {
  const has = (role: TitleRole): boolean => titles.some((title) => title.role === role);
  let role: TitleRole = 'amount';
  if (has('in')) role = 'out';
  else if (has('out')) role = 'in';
  for (const title of titles) if (title.role === 'payments') title.role = role;
}

/** Between money in, money out and the balance, a column of fees moves the balance too. */
function resolveFees(titles: Title[]): void {
  const isLedger = ['in', 'out', 'balance'].every((wanted) => titles.some(({ role }) => role === wanted));
  for (const title of titles.slice(0, -1)) if (isLedger && /^fees?$/.test(title.words)) title.role = 'fee';
}

function panelsOf(titles: Title[], size: number): Panel[] {
  const groups: Title[][] = [[]];
  const isWhole = (group: Title[]): boolean => group.some(holdsMoney) && group.some(({ role }) => role === 'date');
  for (const [index, title] of titles.entries()) {
    const group = groups.at(-1) ?? [];
    const mayStart = title.words === titles[0]?.words || title.role === 'date' || title.role === 'check';
    if (mayStart && isWhole(group) && isWhole(titles.slice(index))) groups.push([title]);
    else group.push(title);
  }
  const edges = groups.map((group, index) => {
    const left = group[0]?.left ?? 0;
    const before = groups[index - 1]?.at(-1);
    if (before) return Math.max((before.right + left) / 2, left - 1.5 * size);
    return -Infinity;
  });
  return groups.map((group, index) => ({
    titles: group,
    span: { left: edges[index] ?? -Infinity, right: edges[index + 1] ?? Infinity },
  }));
}

/** The same titles further right, for a page whose margins differ. */
export function shifted(header: Header, distance: number): Header {
  const move = <Item extends Span>(item: Item): Item => ({
    ...item,
    left: item.left + distance,
    right: item.right + distance,
  });
  return {
    ...header,
    panels: header.panels.map((panel) => ({ titles: panel.titles.map(move), span: move(panel.span) })),
  };
}
