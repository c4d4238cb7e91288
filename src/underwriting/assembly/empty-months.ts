import { addDays, type CalendarDate, lastOfMonth } from '../../ledger/dates.ts';
import { sayPeriod } from '../../ledger/phrasing.ts';
import { coveredDays, daysOf } from '../periods.ts';
import { type Finding, partOf } from './overlaps.ts';
import { type FiledStatement, isDownload } from './readings.ts';

/**
 * A download with no rows for a whole month has more likely lost them than had none, unless its balances prove it.
 * Such months are left out, as a missing statement would be, and do not count as months of no revenue.
 */
export function withoutEmptyMonths(
  reading: FiledStatement,
  inAccount: readonly FiledStatement[],
): { parts: FiledStatement[]; findings: Finding[] } {
  const { period_start: start, period_end: end, rows, document } = reading;
  const whole = { parts: [reading], findings: [] };
  if (!start || !end || !isDownload(reading) || reading.reconciled !== null || rows.length === 0) return whole;

  const active = new Set(rows.map(({ date }) => lastOfMonth(date)));
  const stretches: { from: CalendarDate; to: CalendarDate; isEmpty: boolean }[] = [];
  for (let from = start; from <= end; from = addDays(lastOfMonth(from), 1)) {
    const monthEnd = lastOfMonth(from);
    const isEmpty = !active.has(monthEnd) && from.endsWith('-01') && monthEnd <= end;
    const [to, last] = [lastOfMonth(end) === monthEnd ? end : monthEnd, stretches.at(-1)];
    if (last?.isEmpty === isEmpty) last.to = to;
    else stretches.push({ from, to, isEmpty });
  }
  if (!stretches.some(({ isEmpty }) => isEmpty)) return whole;

  const covered = coveredDays(inAccount.filter((other) => other !== reading && !other.excluded));
  const empty = stretches
    .filter(
      ({ from, to, isEmpty }) =>
        isEmpty && daysOf({ period_start: from, period_end: to }).some((day) => !covered.has(day)),
    )
    .map(({ from, to }) => sayPeriod(from, to));

  const parts = stretches.filter(({ isEmpty }) => !isEmpty).map(({ from, to }) => partOf(reading, from, to, rows));
  const message = `${document.name} has no rows from ${empty.join(', or from ')}. Those months are left out of the averages. Ask for their statements.`;
  return {
    parts: parts.filter((part) => part.rows.length > 0),
    findings:
      reading.excluded || empty.length === 0 ? [] : [{ code: 'missing_period', message, document_ids: [document.id] }],
  };
}
