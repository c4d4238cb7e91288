import { groupBy } from '../../ledger/collections.ts';
import type { PageText } from '../page-text.ts';
import type { StatementFacts } from '../statement-facts.ts';
import { missingPageGaps } from './audit/page-gaps.ts';
import { bankOf } from './details/bank.ts';
import { holderOf } from './details/holder.ts';
import { findFigures } from './layout/figures.ts';
import { joinParts } from './layout/join-parts.ts';
import { cutIntoParts, type Layout, type Part } from './layout/parts.ts';
import { findTables, type Table } from './layout/tables.ts';
import { type Mailing, readStatement, type StatementOptions } from './read-statement.ts';
import { readTokenLines, type TokenLine } from './tokens/token-lines.ts';

export { DATE_ORDER_DOUBT } from './audit/doubts.ts';
export type { StatementOptions };

/** Every account and period that the pages print. Give it blank pages too: it counts them to find missing ones. */
export function readStatements(pages: PageText[], options: StatementOptions = {}): StatementFacts[] {
  const layout = layoutOf(pages);
  const parts = joinParts(cutIntoParts(layout));
  const tablesOf = tablesByPart(layout.tables, parts);
  const mailings = [...groupBy(parts, (part) => part.mailing).values()];
  return mailings.flatMap((siblings, index) => {
    const before = mailings[index - 1]?.at(-1)?.lines.at(-1)?.page.number ?? 0;
    const after = mailings[index + 1]?.[0]?.lines[0]?.page.number ?? (pages.at(-1)?.number ?? 0) + 1;
    const mailing = mailingOf(siblings, layout, [before, after]);
    return siblings.flatMap(
      (part) => readStatement({ part, tables: tablesOf.get(part) ?? [], mailing, layout }, options) ?? [],
    );
  });
}

function layoutOf(pages: PageText[]): Layout {
  const lines = readTokenLines(pages);
  const tables = findTables(lines);
  const rowLines = new Set(
    tables.filter((table) => table.sure).flatMap(({ entries }) => entries.flatMap((entry) => entry.lines)),
  );
  return { lines, tables, rowLines, figures: findFigures(lines, rowLines) };
}

/** A table that runs on from one account into the next is cut in two. */
function tablesByPart(tables: Table[], parts: Part[]): Map<Part | undefined, Table[]> {
  const partOf = new Map<TokenLine, Part>();
  for (const part of parts) for (const line of part.lines) partOf.set(line, part);
  const pieces = tables.flatMap((table) =>
    [...groupBy(table.entries, ({ line }) => partOf.get(line)).values()].map((entries) => ({ ...table, entries })),
  );
  return groupBy(pieces, ({ entries: [first] }) => first && partOf.get(first.line));
}

function mailingOf(parts: Part[], { rowLines }: Layout, limits: [number, number]): Mailing {
  const freeLines = parts
    .flatMap((part) => part.lines)
    .filter((line) => !rowLines.has(line))
    .sort((a, b) => a.index - b.index);
  const holders = [...groupBy(freeLines, (line) => line.page).values()].slice(0, 2);
  const first = holderOf(holders[0] ?? []);
  const holder = first.business || first.people.length > 0 ? first : holderOf(holders[1] ?? []);
  return {
    freeLines,
    listed: parts.flatMap((part) => part.figures).filter((figure) => figure.listed),
    bank: bankOf(freeLines, holder.business),
    holder,
    last4: parts.find((part) => part.account)?.account?.last4 ?? null,
    missingPages: missingPageGaps(freeLines, limits),
  };
}
