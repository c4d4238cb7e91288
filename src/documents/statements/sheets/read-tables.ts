import { groupsOf } from '../../../common/collections.ts';
import { type ReadOptions, UnreadableFile } from '../../facts/facts.ts';
import type { StatementFacts } from '../../facts/statement-facts.ts';
import { admit, kindQuestion } from '../../kinds/admit.ts';
import { evidenceOfSheet } from '../../kinds/evidence.ts';
import { kindOfSheet } from '../../kinds/find-kinds.ts';
import { type Sheet, textsOf } from '../../sources/sheets/sheet.ts';
import { type Block, findBlocks, footerOf } from '../../tables/sheets/blocks.ts';
import { candidateLayouts, type Layout, moneyColumnsOf } from '../../tables/sheets/layout.ts';
import { withoutRepeats } from '../../tables/sheets/repeats.ts';
import { isSummaryLine, readSummary } from '../../tables/sheets/summary.ts';
import { readsAsDate } from '../../values/resolve-date.ts';
import { joinParts } from '../exports/join-parts.ts';
import { type ExportedStatements, finishStatement } from '../exports/statement.ts';
import { choose, FAULTS, type Score } from '../scorer.ts';
import { isBankExport } from './is-bank-export.ts';
import { isProven } from './posting-order.ts';
import { readTable } from './read-table.ts';
import { settleSpelling } from './spelling.ts';
import type { TableReading } from './table.ts';

const MOST_SUMMARY_LINES = 60;
const MOST_TABLES = 2000;
const FEES_TAKEN_OFF =
  'Each row’s fee was taken off its amount, but no balance shows that the amount does not include it.';

interface Found {
  statement: StatementFacts;
  sheet: string | null;
}

/** Reads the tables of a CSV file or a workbook; null when none of them is a bank export. */
export function readTables(sheets: Sheet[], options: ReadOptions): ExportedStatements | null {
  const candidates = options.kind ? sheets : sheets.filter((sheet) => kindOfSheet(sheet) === 'statement');
  const tables = candidates.flatMap((sheet) => findBlocks(sheet.rows).map((block) => ({ block, sheet })));
  if (tables.length > MOST_TABLES)
    throw new UnreadableFile(`This file has more than ${MOST_TABLES} tables. Split it and add the parts.`);
  const otherDates = tables.length > 1 ? sampleDates(tables.map((table) => table.block)) : [];

  const found: Found[] = [];
  const unsure: StatementFacts[] = [];
  let needs: ExportedStatements['needs'] = null;
  for (const { block, sheet } of tables) {
    const reading = readBlock(block, options, otherDates);
    if (reading?.table.spelling.needsDateOrder) needs = 'date_order';
    for (const statement of reading?.statements ?? []) {
      const admission = options.kind ? 'statement' : admit(statement, [evidenceOfSheet(sheet)]);
      if (admission === 'statement') found.push({ statement, sheet: sheet.name });
      else if (admission === 'unsure') unsure.push(statement);
    }
  }
  const doubts = kindQuestion(unsure);
  if (doubts.length > 0) needs = 'kind';
  if (found.length === 0) return doubts.length > 0 ? { statements: [], needs, doubts } : null;

  nameOverlappingSheets(found);
  const parts = found.map(({ statement }) => {
    const { last4, name, type, currency } = statement.account;
    return { statement, key: `${last4} ${name} ${type} ${currency}` };
  });
  return { statements: withoutEmpty(joinParts(parts)), needs, doubts };
}

function sampleDates(blocks: Block[]): string[] {
  const firstCells = blocks.flatMap((block) => block.body.map((row) => textsOf(row)[0] ?? ''));
  return [...new Set(firstCells)].filter((text) => readsAsDate(text)).slice(0, 100);
}

function readBlock(pasted: Block, options: ReadOptions, otherDates: string[]): TableReading | null {
  const { rows: body, repeated } = withoutRepeats(pasted.body);
  const block = { ...pasted, body };
  const layouts = candidateLayouts(block);
  const footer = footerOf(block.body)
    .slice(0, MOST_SUMMARY_LINES)
    .filter((row, at, all) => isSummaryLine(row) || (at > 0 && isSummaryLine(all[at - 1] ?? row)));
  const summary = readSummary([...block.above.slice(0, MOST_SUMMARY_LINES), ...footer]);
  const spelling = settleSpelling(block, layouts, summary, { chosen: options.date_order, otherDates });
  const readings = layouts.map((layout) => readTable({ block, layout, summary, spelling, kind: options.kind }));
  const reading = readings.length > 1 ? choose(readings, scoreOf) : readings[0];
  if (!reading || !isBankExport(reading)) return null;

  const [first] = reading.statements;
  if (!first || isProven(reading.proof) || finishStatement(first).reconciled) return reading;
  if (!block.heading) first.doubts.push(...guessDoubts(reading, layouts));
  if (reading.table.layout.money.fee !== undefined) first.doubts.push(FEES_TAKEN_OFF);
  if (repeated[0]) {
    first.doubts.push(
      `From line ${repeated[0].number}, ${repeated.length} rows repeat earlier ones, and were counted once.`,
    );
  }
  return reading;
}

/** A balance column that mostly fails is likelier some other column, so it counts as nothing to check. */
function scoreOf({ proof, statements }: TableReading): Score {
  const unproven = statements.some((one) => finishStatement(one).reconciled) ? 0 : FAULTS.nothingToCheck;
  const { holds, breaks } = proof;
  const faults = isProven(proof) ? (FAULTS.allBroken * breaks) / (holds + breaks) : unproven;
  return { faults, departures: 0 };
}

/** With neither headings nor a balance to go by, a choice between columns is a guess. */
function guessDoubts({ table: { block, layout } }: TableReading, layouts: Layout[]): string[] {
  const chosen = moneyColumnsOf(layout.money);
  const hasRivals = layouts.some((other) => moneyColumnsOf(other.money).some((column) => !chosen.includes(column)));
  const labels = block.above.slice(-1).flatMap(textsOf);
  const hasUnknownHeadings = labels.length > 2 && !/\d/.test(labels.join());
  if (!hasRivals && !hasUnknownHeadings) return [];
  return [`No heading shows which column holds the amounts. Column ${(chosen[0] ?? 0) + 1} was read.`];
}

/** Sheets that name no account are one account's months, unless they cover the same days. */
function nameOverlappingSheets(found: Found[]): void {
  const unnamed = found.filter(
    ({ statement: { account, rows } }) => !account.last4 && !account.name && rows.length > 0,
  );
  const periods = groupsOf(unnamed, ({ sheet }) => String(sheet))
    .map((group) =>
      finishStatement({ ...(group[0] as Found).statement, rows: group.flatMap(({ statement }) => statement.rows) }),
    )
    .map(({ period_start, period_end }) => ({ start: period_start ?? '', end: period_end ?? '' }))
    .sort((a, b) => a.start.localeCompare(b.start));
  if (!periods.some(({ start }, at) => at > 0 && start <= (periods[at - 1]?.end ?? ''))) return;

  for (const { statement, sheet } of unnamed) statement.account.name = sheet;
  unnamed[0]?.statement.doubts.push(
    'Several sheets cover the same days, and were read as separate accounts. Exclude any that is a copy.',
  );
}

/** An empty table beside a full one is an empty section. Alone, it must not pass for a quiet month. */
function withoutEmpty(statements: StatementFacts[]): StatementFacts[] {
  const kept = statements.filter(
    (one) => one.rows.length + one.pending.length + one.doubts.length > 0 || one.closing_balance !== null,
  );
  if (kept.length > 0) return kept;
  throw new UnreadableFile('This export has headings but no rows. Check its date range and export it again.');
}
