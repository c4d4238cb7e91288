import { unique } from '../../common/collections.ts';
import type { RowFacts } from '../../documents/facts/statement-facts.ts';
import { type CalendarDate, dayNumber, fromDayNumber } from '../../ledger/dates.ts';
import { add, type Cents, subtract, sumOf } from '../../ledger/money.ts';
import { sayCount, sayPeriod } from '../../ledger/phrasing.ts';
import { coveredDays, daysOf } from '../periods.ts';
import type { Warning } from '../schema/ledger.ts';
import { MAX_DRIFT_DAYS, matchRows } from './match-rows.ts';
import { covers, type FiledStatement, isDownload, overlap } from './readings.ts';

export type Finding = Omit<Warning, 'account_id'>;

/**
 * Makes one account's statements cover each day once. Days are taken whole from the most trustworthy statement, and
 * rows are never merged within a file, so two real identical payments both stay.
 */
export function resolveOverlaps(readings: readonly FiledStatement[]): { kept: FiledStatement[]; findings: Finding[] } {
  const kept: FiledStatement[] = [];
  const findings: Finding[] = [];
  for (const reading of readings) {
    const rivals = kept.filter((other) => overlap(reading, other));
    if (rivals.length === 0) {
      kept.push(reading);
      continue;
    }
    const { parts, conflicts } = trim(reading, rivals);
    kept.push(...parts);
    if (!reading.excluded) findings.push(describeOverlap(reading, rivals, parts.length > 0, conflicts));
  }
  return { kept, findings };
}

function trim(
  reading: FiledStatement,
  rivals: readonly FiledStatement[],
): { parts: FiledStatement[]; conflicts: number } {
  const theirs = rivals.flatMap((rival) => rival.rows);
  const sameSource = rivals.every(({ document }) => document.facts.format === reading.document.facts.format);
  const { onlyOurs: unmatched, onlyTheirs } = matchRows(
    reading.rows,
    theirs.filter((row) => covers(reading, row.date)),
    sameSource ? 0 : MAX_DRIFT_DAYS,
  );
  const isOpen = (date: CalendarDate): boolean =>
    rivals.every((rival) => !covers(rival, date) || mayBeCutShort(rival, date));
  const fresh = unmatched.filter((row) => isOpen(row.date));

  const taken = coveredDays(rivals);
  for (const row of fresh) taken.delete(dayNumber(row.date));
  const runs = consecutiveRuns(daysOf(reading).filter((day) => !taken.has(day)));
  const parts = runs.map(([start, end]) => partOf(reading, start, end, fresh));

  const lacking = onlyTheirs.filter((row) => !mayBeCutShort(reading, row.date));
  const placed = parts.reduce((count, part) => count + part.rows.length, 0);
  return { parts, conflicts: unmatched.length - placed + lacking.length };
}

/** A download can begin or end in the middle of a day. */
function mayBeCutShort(reading: FiledStatement, date: CalendarDate): boolean {
  return isDownload(reading) && (date === reading.period_start || date === reading.period_end);
}

function consecutiveRuns(days: readonly number[]): [CalendarDate, CalendarDate][] {
  const runs: [number, number][] = [];
  for (const day of days) {
    const run = runs.at(-1);
    if (run?.[1] === day - 1) run[1] = day;
    else runs.push([day, day]);
  }
  return runs.map(([first, last]) => [fromDayNumber(first), fromDayNumber(last)]);
}

/** The stretch of a statement that no other covers, with the balances that its own rows lead to. */
export function partOf(
  reading: FiledStatement,
  start: CalendarDate,
  end: CalendarDate,
  fresh: readonly RowFacts[],
): FiledStatement {
  const within = (date: CalendarDate | null): boolean => date !== null && start <= date && date <= end;
  const rows = fresh.filter((row) => within(row.date));
  const own = new Set(rows);
  const before = reading.rows.filter((row) => row.date < start || (row.date === start && !own.has(row)));
  const opening = reading.reconciled === false && before.length > 0 ? null : balanceAfter(reading, before);
  const derivedClosing = opening === null || reading.reconciled === false ? null : add(opening, sumOfRows(rows));
  const isLast = end === reading.period_end && reading.rows.at(-1) === rows.at(-1);
  return {
    ...reading,
    period_start: start,
    period_end: end,
    opening_balance: opening,
    closing_balance: derivedClosing ?? (isLast ? reading.closing_balance : null),
    rows,
    returned_items: reading.returned_items.filter((item) => within(item.date)),
  };
}

function balanceAfter(
  { opening_balance, closing_balance, rows }: FiledStatement,
  earlier: readonly RowFacts[],
): Cents | null {
  const opening = opening_balance ?? (closing_balance === null ? null : subtract(closing_balance, sumOfRows(rows)));
  return opening === null ? null : add(opening, sumOfRows(earlier));
}

function sumOfRows(rows: readonly RowFacts[]): Cents {
  return sumOf(rows, (row) => row.amount);
}

function describeOverlap(
  reading: FiledStatement,
  rivals: readonly FiledStatement[],
  partlyUsed: boolean,
  conflicts: number,
): Finding {
  const document_ids = unique([reading, ...rivals].map(({ document }) => document.id));
  const { name } = reading.document;
  const others = unique(rivals.map(({ document }) => document.name)).join(' and ');
  const period = sayPeriod(reading.period_start as CalendarDate, reading.period_end as CalendarDate);
  if (conflicts > 0 && document_ids.length === 1) {
    const message = `${name} holds ${period} twice, differing in ${sayCount(conflicts, 'row')}. Only one version is counted.`;
    return { code: 'conflicting_statements', message, document_ids };
  }
  if (conflicts > 0) {
    const difference = `${name} and ${others} cover the same days but differ in ${sayCount(conflicts, 'row')}`;
    const message = `${difference}. Those days are taken from ${others}; exclude it to use ${name} instead.`;
    return { code: 'conflicting_statements', message, document_ids };
  }
  if (partlyUsed) {
    const message = `${name} (${period}) overlaps ${others}. The days they share are counted once.`;
    return { code: 'overlapping_statements', message, document_ids };
  }
  return {
    code: 'duplicate_statement',
    message: `${name} repeats ${period} from ${others}. It is counted once.`,
    document_ids,
  };
}
