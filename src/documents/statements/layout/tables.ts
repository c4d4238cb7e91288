import type { TokenLine } from '../tokens/token-lines.ts';
import { centerOf, isWords } from '../tokens/tokenize.ts';
import { type Section, type SectionRole, sectionOf } from '../vocabulary/sections.ts';
import { findBlocks } from './blocks.ts';
import { type Column, findColumns } from './columns.ts';
import { type Entry, entriesOf, isDescribed } from './entries.ts';
import { type Item, itemsOf } from './items.ts';
import type { Strip } from './strips.ts';
import { holdsMoney, type Title } from './titles.ts';
import type { Block } from './walk.ts';

/** The rows under one heading, over all its pages. */
export interface Table {
  section: Section | null;
  role: SectionRole;
  titles: Title[];
  /** Titles, a heading or sheer regularity show it to be a table, and not stray lines with a date and an amount. */
  sure: boolean;
  entries: Entry[];
}

export function findTables(lines: TokenLine[]): Table[] {
  const chains: Block[][] = [];
  for (const block of findBlocks(lines)) {
    const chain = block.continues ? chains.findLast(([first]) => first?.header || !block.header) : undefined;
    if (chain) chain.push(block);
    else chains.push([block]);
  }
  return chains.flatMap(tablesOf).filter((table) => table.entries.length > 0);
}

/** The panels of a grid are one table, unless each has a heading of its own. */
function tablesOf(chain: Block[]): Table[] {
  const [first] = chain;
  if (!first) return [];
  const panels = new Set(chain.flatMap((block) => block.strips.map((strip) => strip.panel)));
  const tables = new Map<string, Table>();
  for (const panel of [...panels].sort()) {
    const section = sectionOver(first, panel);
    const titles = first.header?.panels[panel]?.titles ?? [];
    const entries = entriesOf(itemsOfPanel(chain, panel));
    const table = { section, titles, entries, role: roleOf(section, titles, entries), sure: isSure(first, entries) };
    const key = `${section?.key} ${table.role}`;
    const same = tables.get(key);
    if (same) same.entries = same.entries.concat(entries);
    else tables.set(key, table);
  }
  return [...tables.values()];
}

function itemsOfPanel(chain: Block[], panel: number): Item[] {
  let columns: Column[] = [];
  return chain.flatMap((block) => {
    const titles = block.header?.panels[panel]?.titles ?? [];
    const own = block.strips.filter((strip) => strip.panel === panel);
    const strips = titles.some(({ role }) => role === 'date') ? own : withDatesInLine(own);
    const found = findColumns(strips, titles, columns);
    if (found.length >= columns.length) columns = found;
    return itemsOf(strips, found, titles);
  });
}

/** Without a title over the dates, one that starts a wrapped description is known by its indent. */
function withDatesInLine(strips: Strip[]): Strip[] {
  const lefts = strips.flatMap(({ dates, tokens }) => (dates[0] && dates[0] === tokens[0] ? [dates[0].left] : []));
  const margin = Math.min(...lefts);
  const textLeft = Math.min(
    ...strips.flatMap(({ tokens }) => (tokens[0]?.left === margin ? (tokens.find(isWords)?.left ?? []) : [])),
  );
  return strips.map((strip) => {
    const [first] = strip.tokens;
    return first &&
      first === strip.dates[0] &&
      first.left > textLeft - strip.line.size &&
      first.left > margin + 2 * strip.line.size &&
      !strip.tokens[1]?.apart
      ? { ...strip, dates: [] }
      : strip;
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
