import { compareText } from '../../common/collections.ts';
import type { DocumentFacts } from '../../documents/facts/facts.ts';
import type { StatementFacts } from '../../documents/facts/statement-facts.ts';
import type { CalendarDate } from '../../ledger/dates.ts';
import { daysOf } from '../periods.ts';

export interface ReadDocument {
  id: string;
  name: string;
  facts: DocumentFacts;
}

/** One statement as one file gives it, before the Book has compared it with the others. */
export interface FiledStatement extends StatementFacts {
  document: ReadDocument;
  /** The whole statement as it was read, of which this may be a part or a corrected copy. */
  facts: StatementFacts;
  /** Keeps its id when a person corrects the period that the id was made from. */
  statementId?: string;
  period_inferred: boolean;
  excluded: boolean;
}

/** The most trustworthy first: where two cover the same days, the earlier one is used. */
export function readingsOf(documents: readonly ReadDocument[], excludedIds: ReadonlySet<string>): FiledStatement[] {
  const readings = documents.flatMap((document) =>
    document.facts.statements.map((facts) => ({
      ...facts,
      ...periodOf(facts),
      document,
      facts,
      excluded: excludedIds.has(document.id),
    })),
  );
  const ranked = readings.map((reading) => ({ reading, merits: meritsOf(reading) }));
  ranked.sort(
    (a, b) =>
      a.merits.reduce((order, merit, index) => order || (b.merits[index] ?? 0) - merit, 0) ||
      compareText(a.reading.period_start ?? '', b.reading.period_start ?? '') ||
      compareText(a.reading.document.name, b.reading.document.name) ||
      compareText(a.reading.document.id, b.reading.document.id),
  );
  return ranked.map(({ reading }) => reading);
}

function meritsOf(reading: FiledStatement): number[] {
  return [
    !reading.excluded,
    reading.reconciled !== false,
    reading.reconciled === true,
    reading.pages.length > 0,
    (reading.opening_balance ?? reading.closing_balance) !== null || reading.rows.some((row) => row.balance !== null),
    reading.rows.every((row) => row.read_by === 'text' || row.read_by === 'export'),
    daysOf(reading).length,
    reading.rows.length,
  ].map(Number);
}

function periodOf(facts: StatementFacts): Pick<FiledStatement, 'period_start' | 'period_end' | 'period_inferred'> {
  const dates: CalendarDate[] = facts.rows.map((row) => row.date).sort();
  const period_start = facts.period_start ?? dates[0] ?? facts.period_end;
  const period_end = facts.period_end ?? dates.at(-1) ?? facts.period_start;
  // An export that states no period is stored with that of its rows.
  const followsRows = facts.pages.length === 0 && period_start === dates[0] && period_end === dates.at(-1);
  return { period_start, period_end, period_inferred: followsRows || !facts.period_start || !facts.period_end };
}

export function isDownload(reading: FiledStatement): boolean {
  return reading.pages.length === 0 || reading.period_inferred;
}

/** Two downloads, of which one ends in the middle of the day on which the other begins. */
export function meetWithinDay(a: FiledStatement, b: FiledStatement): boolean {
  const meet = (earlier: FiledStatement, later: FiledStatement): boolean =>
    earlier.period_end === later.period_start &&
    (earlier.period_start !== later.period_start || earlier.period_end !== later.period_end) &&
    (earlier.closing_balance === null || later.opening_balance === null);
  return isDownload(a) && isDownload(b) && (meet(a, b) || meet(b, a));
}

/** Consecutive statements that both print the day on which one ends and the other begins. */
function areChained(a: FiledStatement, b: FiledStatement): boolean {
  const follows = (earlier: FiledStatement, later: FiledStatement): boolean =>
    earlier.period_end === later.period_start &&
    earlier.period_start !== later.period_start &&
    earlier.closing_balance !== null &&
    earlier.closing_balance === later.opening_balance;
  return follows(a, b) || follows(b, a);
}

export function overlap(a: FiledStatement, b: FiledStatement): boolean {
  if (!a.period_start || !a.period_end || !b.period_start || !b.period_end) return false;
  return a.period_start <= b.period_end && b.period_start <= a.period_end && !areChained(a, b);
}

export function covers({ period_start, period_end }: FiledStatement, date: CalendarDate): boolean {
  return period_start !== null && period_end !== null && period_start <= date && date <= period_end;
}
