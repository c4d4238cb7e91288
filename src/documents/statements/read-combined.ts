import { groupBy, unique } from '../../common/collections.ts';
import type { PageText } from '../sources/page-text.ts';
import type { Layout } from '../tables/layout.ts';
import type { TokenLine } from '../tables/token-lines.ts';
import type { Table } from '../tables/transactions/find-tables.ts';
import { missingPageGaps } from './audit/page-gaps.ts';
import { bankOf } from './details/bank.ts';
import { holderOf } from './details/holder.ts';
import { cutIntoParts, type Part } from './parts/cut-into-parts.ts';
import { joinParts } from './parts/join-parts.ts';
import { type Combined, type ReadStatement, readStatement, type StatementOptions } from './read-statement.ts';

/** The statements that were sent together. */
export interface ReadCombined {
  statements: ReadStatement[];
  /** The positions in the file just before and just after the pages that could belong to it. */
  limits: Limits;
  pages: PageText[];
  hasMoney: boolean;
}

type Limits = [number, number];

/** The statements in some pages, which lie between the given positions in the file. */
export function readCombined(layout: Layout, outer: Limits, options: StatementOptions): ReadCombined[] {
  const parts = joinParts(cutIntoParts(layout));
  const tablesOf = tablesByPart(layout.tables, parts);
  const groups = [...groupBy(parts, (part) => part.combined).values()];
  return groups.map((siblings, index) => {
    const limits: Limits = [
      groups[index - 1]?.at(-1)?.lines.at(-1)?.page.number ?? outer[0],
      groups[index + 1]?.[0]?.lines[0]?.page.number ?? outer[1],
    ];
    const combined = combinedOf(siblings, layout, limits);
    const statements = siblings.flatMap(
      (part) => readStatement({ part, tables: tablesOf.get(part) ?? [], combined, layout }, options) ?? [],
    );
    const own = unique(siblings.flatMap(({ lines }) => lines.map(({ page }) => page)));
    const hasMoney = siblings.some(({ lines }) => lines.some((line) => line.hasMoney));
    return { statements, limits, hasMoney, pages: own.sort((a, b) => a.number - b.number) };
  });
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

function combinedOf(parts: Part[], { rowLines }: Layout, limits: Limits): Combined {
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
