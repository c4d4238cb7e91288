import { groupsOf } from '../../../common/collections.ts';
import { anyOf } from '../../values/lexicon/fold.ts';
import { type Section, type SectionRole, sectionOf } from '../../values/lexicon/sections.ts';
import { centerOf, isWords } from '../../values/tokenize.ts';
import type { Relaxed } from '../assumptions.ts';
import type { TokenLine } from '../token-lines.ts';
import { withStackedBalances } from './balance-chain.ts';
import { findBlocks } from './blocks.ts';
import { type Column, findColumns, shareProvenRoles } from './columns.ts';
import type { Block } from './cursor.ts';
import { type Entry, entriesOf, isDescribed } from './entries.ts';
import { itemsOf, type PlacedLine } from './placed-lines.ts';
import type { Segment } from './segments.ts';
import { holdsMoney, type Title } from './titles.ts';

/** The rows under one heading, over all its pages. */
export interface Table {
  section: Section | null;
  role: SectionRole;
  titles: Title[];
  /** Titles, a heading or sheer regularity show it to be a table, and not stray lines with a date and an amount. */
  sure: boolean;
  entries: Entry[];
}

/** Two different ones of these head a table of instalment plans, whose purchases were posted before. */
const PLAN_TITLE = anyOf(
  'original, remaining, monthly, instal?lments?, plan, term, tenure, duration, left, outstanding, expiration, expires',
);

export function findTables(lines: TokenLine[], relaxed: Relaxed): Table[] {
  const chains: Block[][] = [];
  for (const block of findBlocks(lines, relaxed)) {
    const chain = block.continues ? chains.findLast(([first]) => first?.header || !block.header) : undefined;
    if (chain) chain.push(block);
    else chains.push([block]);
  }
  return chains.flatMap((chain) => tablesOf(chain, relaxed)).filter((table) => table.entries.length > 0);
}

/** The panels of a grid are one table, unless each has a heading or a kind of amount of its own. */
function tablesOf(chain: Block[], relaxed: Relaxed): Table[] {
  const [first] = chain;
  if (!first) return [];
  const panels = new Set(chain.flatMap((block) => block.segments.map((segment) => segment.panel)));
  const headed = groupsOf([...panels].sort(), (panel) =>
    [
      sectionOver(first, panel)?.key,
      ...titlesOver(first, panel)
        .filter(holdsMoney)
        .map(({ role }) => role),
    ].join(),
  );
  return headed.map((own) => {
    const [panel = 0] = own;
    const [section, titles] = [sectionOver(first, panel), titlesOver(first, panel)];
    const entries = own.flatMap((each) => entriesOf(itemsOfPanel(chain, each), relaxed));
    return { section, titles, entries, role: roleOf(section, titles, entries), sure: isSure(first, entries) };
  });
}

function titlesOver({ header }: Block, panel: number): Title[] {
  return header?.panels[panel]?.titles ?? [];
}

function itemsOfPanel(chain: Block[], panel: number): PlacedLine[] {
  let columns: Column[] = [];
  const pages = chain.map((block) => {
    const titles = titlesOver(block, panel);
    const own = block.segments.filter((segment) => segment.panel === panel);
    const segments = titles.some(({ role }) => role === 'date') ? own : withDatesInLine(own);
    const found = findColumns(segments, titles, columns);
    if (found.length >= columns.length) columns = found;
    return { segments, found, titles };
  });
  shareProvenRoles(pages.map(({ found }) => found));
  return withStackedBalances(pages.flatMap(({ segments, found, titles }) => itemsOf(segments, found, titles)));
}

/** Without a title over the dates, one that starts a wrapped description is known by its indent. */
function withDatesInLine(segments: Segment[]): Segment[] {
  const lefts = segments.flatMap(({ dates, tokens }) => (dates[0] && dates[0] === tokens[0] ? [dates[0].left] : []));
  const margin = Math.min(...lefts);
  const textLeft = Math.min(
    ...segments.flatMap(({ tokens }) => (tokens[0]?.left === margin ? (tokens.find(isWords)?.left ?? []) : [])),
  );
  return segments.map((segment) => {
    const [first] = segment.tokens;
    return first &&
      first === segment.dates[0] &&
      first.left > textLeft - segment.line.size &&
      first.left > margin + 2 * segment.line.size &&
      !segment.tokens[1]?.apart
      ? { ...segment, dates: [] }
      : segment;
  });
}

function sectionOver({ header, heading, section }: Block, panel: number): Section | null {
  const span = header?.panels[panel]?.span;
  if (!span || panel === 0) return section;
  const phrase = heading?.tokens
    .filter(isWords)
    .slice(1)
    .find((token) => centerOf(token) >= span.left && centerOf(token) < span.right);
  const own = phrase && sectionOf(phrase.text);
  return own?.certain ? own : section;
}

function roleOf(section: Section | null, titles: Title[], entries: Entry[]): SectionRole {
  const moneyTitles = titles.filter(holdsMoney);
  if (moneyTitles.length > 0 && moneyTitles.every((title) => title.role === 'balance')) {
    if (entries.every((entry) => !entry.amount)) return 'daily_balances';
  }
  if (new Set(titles.flatMap(({ words }) => PLAN_TITLE.exec(words)?.[0].trim() ?? [])).size > 1) return 'memo';
  const described = entries.filter(isDescribed).length > entries.length / 2;
  const numbered = entries.filter((entry) => entry.checkNumber).length > entries.length / 2;
  const role = section?.role ?? 'activity';
  const isLedger = described && entries.some((entry) => entry.amount && entry.balance);
  if (role === 'daily_balances') return described || numbered ? 'activity' : role;
  if (isLedger && role !== 'pending') return 'activity';
  const listsChecks = titles.some((title) => title.role === 'check') && numbered && !described;
  return role === 'activity' && listsChecks && section?.direction !== 1 ? 'checks' : role;
}

function isSure({ header, section }: Block, entries: Entry[]): boolean {
  const dated = entries.filter((entry) => entry.hasOwnDate);
  const hasDateTitle = header?.panels[0]?.titles.some((title) => title.role === 'date') ?? false;
  if (hasDateTitle || (dated.length > 0 && (header || section?.certain))) return true;
  return dated.filter(isDescribed).length >= 3;
}
