import { rankOfDateTitle, type TitleRole } from '../../values/lexicon/column-titles.ts';
import { type Section, sectionOf } from '../../values/lexicon/sections.ts';
import { overlap, type Span } from '../../values/tokenize.ts';
import { pitch, type TokenLine } from '../token-lines.ts';
import { areColumnTitles, holdsMoney, lengthOf, stackTitles, type Title, titlesOn } from './titles.ts';

/** One run of column titles. A grid of checks repeats it across the page. */
export interface Panel {
  titles: Title[];
  /** The part of the page's width that it governs. */
  span: Span;
}

export interface Header {
  lastLine: number;
  panels: Panel[];
  /** The same for the same table on another page. */
  signature: string;
  /** A heading that stands among the titles, as in "Date  Purchases  Amount". */
  section: Section | null;
}

const MARGIN_TITLE = /^total \w|^(payment|account|contact) (information|summary)$/;
const MAX_LINES = 4;
/** The lines of one header are set no further apart than this, in font sizes. */
const MAX_PITCH = 1.65;

export function hasTitle({ panels }: Header, ...roles: TitleRole[]): boolean {
  return panels.some(({ titles }) => titles.some(({ role }) => role !== null && roles.includes(role)));
}

/** All column titles, by the index of their first line. */
export function findHeaders(lines: TokenLine[]): Map<number, Header> {
  const known = new Map<TokenLine, Title[]>();
  const titlesOf = (line: TokenLine): Title[] => known.get(line) ?? known.set(line, titlesOn(line)).get(line) ?? [];
  const headers = new Map<number, Header>();
  for (let line = lines[0]; line; line = lines[line.index + 1]) {
    const header = mayStartHeader(line, lines[line.index + 1]) ? headerAt(lines, line, titlesOf) : null;
    if (!header) continue;
    headers.set(line.index, header);
    line = lines[header.lastLine] ?? line;
  }
  return headers;
}

/** A quick test that spares most rows and wrapped descriptions a look-up of their words. */
function mayStartHeader(line: TokenLine, next: TokenLine | undefined): boolean {
  if (line.tokens[0]?.kind !== 'text') return false;
  return line.tokens.length > 1 || next?.tokens[0]?.kind === 'text' || /dat|fecha/i.test(line.text);
}

function headerAt(lines: TokenLine[], first: TokenLine, titlesOf: (line: TokenLine) => Title[]): Header | null {
  let titles = titlesOf(first);
  if (titles.length === 0 || isOnlyHeading(first, titles)) return null;
  let last = first;
  for (const next of lines.slice(first.index + 1, first.index + MAX_LINES)) {
    const below = pitch(last, next) > MAX_PITCH ? [] : titlesOf(next);
    if (below.length === 0) break;
    if (last === first && standsAboveHeader(first, titles, below)) return null;
    if (!areColumnTitles(titles) && isHeadingBetween(first, next)) return null;
    if (areColumnTitles(titles) && !completesTitles(next, below, titles)) break;
    titles = stackTitles(titles, below);
    last = next;
  }
  if (!areColumnTitles(titles)) return null;
  const margin = takeMargin(titles);
  const section = takeHeading(titles);
  resolvePayments(titles);
  resolveFees(titles);
  resolveBalances(titles);
  const signature = titles.flatMap(({ role }) => (role && role !== 'aside' ? role : [])).join(' ');
  return { lastLine: last.index, panels: panelsOf(titles, first.size, margin), signature, section };
}

/** "Deposit Details" is a heading, though it could be read as two titles. */
function isOnlyHeading({ tokens, text }: TokenLine, titles: Title[]): boolean {
  const namesNoColumn = titles.every(({ role }) => role !== 'date' && role !== 'amount' && role !== 'balance');
  return tokens.length === 1 && namesNoColumn && areColumnTitles(titles) && sectionOf(text) !== null;
}

/** Whether a line is a heading, a label or a sentence, and not the upper half of the titles below. */
function standsAboveHeader(line: TokenLine, phrases: Title[], below: Title[]): boolean {
  if (areColumnTitles(phrases)) return false;
  const straddles = phrases.some((phrase) => below.filter((title) => overlap(phrase, title) > 0).length > 1);
  const startsAtMargin = (phrases[0]?.left ?? 0) < (below[0]?.right ?? 0);
  const isSection = startsAtMargin && line.tokens.length === 1 && sectionOf(line.text) !== null;
  const holdsLabels = line.tokens.some(({ text }) => text.endsWith(':'));
  return straddles || isSection || holdsLabels || phrases.some((phrase) => lengthOf(phrase) > 4);
}

/** The last line of a description may stand right above the next table's heading. */
function isHeadingBetween(first: TokenLine, line: TokenLine): boolean {
  const isOutdented = line.tokens.length === 1 && line.box[0] < first.box[0] - line.size;
  return isOutdented && sectionOf(line.text)?.certain === true;
}

function completesTitles(line: TokenLine, below: Title[], titles: Title[]): boolean {
  if (/\d/.test(line.text) || (line.tokens.length === 1 && sectionOf(line.text)?.certain)) return false;
  if (areColumnTitles(below) && below.length > titles.length) return true;
  // A lone phrase under the description is the first line of a row.
  const isUnderDescription = (phrase: Title): boolean =>
    titles.some((title) => title.role === 'description' && overlap(title, phrase) > 0);
  return below.every((phrase) => lengthOf(phrase) <= 3) && !below.every(isUnderDescription);
}

/** A lone "Deposits" before the date, or in the description's place, is the section's heading. */
function takeHeading(titles: Title[]): Section | null {
  const [title, another] = titles.filter(({ role }) => role === 'in' || role === 'out' || role === 'payments');
  if (!title || another) return null;
  const find = (wanted: TitleRole): Title | undefined => titles.find(({ role }) => role === wanted);
  const [date, amount] = [find('date'), find('amount')];
  const standsForDescription = amount && title.left < amount.left && !find('description');
  if (!standsForDescription && !(date && title === titles[0])) return null;
  if (date && title === titles[0]) titles.shift();
  else title.role = 'description';
  return sectionOf(title.words);
}

/** Right of the amounts, "Total debits" labels a figure in the margin. Returns where that margin starts. */
function takeMargin(titles: Title[]): number {
  const amount = titles.findIndex(({ role }) => role === 'amount');
  const label = titles.findIndex(
    ({ words, role }, index) =>
      amount >= 0 && index > amount && MARGIN_TITLE.test(words) && role !== 'amount' && role !== 'balance',
  );
  return label < 0 ? Infinity : (titles.splice(label)[0]?.left ?? Infinity);
}

/** Payments go the other way from the column beside them: out beside "Receipts", in beside "Charges". */
function resolvePayments(titles: Title[]): void {
  const beside = titles.find(({ role }) => role === 'in' || role === 'out')?.role;
  for (const title of titles.filter(({ role }) => role === 'payments')) {
    if (beside) title.role = beside === 'in' ? 'out' : 'in';
    else title.role = 'amount';
  }
}

/** Between money in, money out and the balance, a column of fees moves the balance too. */
function resolveFees(titles: Title[]): void {
  const isLedger = ['in', 'out', 'balance'].every((wanted) => titles.some(({ role }) => role === wanted));
  for (const title of titles.slice(0, -1)) if (isLedger && /^fees?$/.test(title.words)) title.role = 'fee';
}

/** Beside the balance after each row, the one before it and the available one are only remarks. */
function resolveBalances(titles: Title[]): void {
  const balances = titles.filter(({ role }) => role === 'balance');
  const others = balances.filter(({ words }) => /\b(before|available|avail|collected)\b/.test(words));
  if (others.length < balances.length) for (const title of others) title.role = 'aside';
}

function panelsOf(titles: Title[], size: number, margin: number): Panel[] {
  const groups: Title[][] = [[]];
  const isWhole = (group: Title[]): boolean => group.some(holdsMoney) && group.some(({ role }) => role === 'date');
  for (const [index, title] of titles.entries()) {
    const group = groups.at(-1) ?? [];
    const mayStart = title.words === titles[0]?.words || title.role === 'date' || title.role === 'check';
    // "Value date" and "Balance" end a ledger's titles.
    const isOtherDate = title.role === 'date' && rankOfDateTitle(title.words) === 0 && title.words !== titles[0]?.words;
    if (mayStart && !isOtherDate && isWhole(group) && isWhole(titles.slice(index))) groups.push([title]);
    else group.push(title);
  }
  const edges = groups.map((group, index) => {
    const left = group[0]?.left ?? 0;
    const before = groups[index - 1]?.at(-1);
    return before ? Math.max((before.right + left) / 2, left - 1.5 * size) : -Infinity;
  });
  return groups.map((group, index) => ({
    titles: group,
    span: { left: edges[index] ?? -Infinity, right: edges[index + 1] ?? margin },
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
