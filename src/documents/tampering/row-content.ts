import { groupBy } from '../../common/collections.ts';
import { bankHoliday, isBankingDay } from '../../ledger/banking-calendar.ts';
import { type CalendarDate, calendarDate, daysBetween, weekdayOf } from '../../ledger/dates.ts';
import { sayDate } from '../../ledger/phrasing.ts';
import type { Severity, Signal, SignalCode } from '../facts/signals.ts';
import type { RowFacts, StatementFacts } from '../facts/statement-facts.ts';
import { fullYear } from '../values/dates.ts';
import { nearestDate } from '../values/resolve-date.ts';
import { quoted } from './evidence.ts';

const ACH = /\b(?:ACH|CCD|PPD|CTX)\b|\bOrig CO Name\b|\bDES:.*\bID:/i;
/** Banks post these on the statement's last day, whatever day that is. */
const POSTED_ANY_DAY = /\b(?:fees?|charges?|interest|dividend)\b/i;
const SATURDAY = 6;
const TRACE = /\b(?:trace|trn|confirmation) ?(?:#|no\.?|number)?:? ?\d{8}/i;

/** A purchase posts within days of being made, and an ACH entry may be dated a little ahead. */
const MAX_DAYS_BEFORE = 20;
const MAX_DAYS_AFTER = 5;
const SLASHED_DATE = /(?<![\d/])(\d\d)\/(\d\d)(?:\/(\d{4}|\d\d))?(?![\d/])/;
const PACKED_DATE = /(?<![\w#-])(2\d)([01]\d)([0-3]\d)(?![\w-])/;
const CARD_DATE = /\b(?:CHECKCARD|PURCHASE) ([01]\d)([0-3]\d)\b/;

/** The ACH network settles only on Federal Reserve banking days. */
export function closedDaySignals({ account, rows }: StatementFacts): Signal[] {
  if ((account.currency ?? 'USD') !== 'USD' || account.type === 'credit_card') return [];
  const onClosedDays = rows.filter(({ date, description }) => !isBankingDay(date) && !POSTED_ANY_DAY.test(description));
  const ach = onClosedDays.filter(({ description }) => ACH.test(description));
  if (ach.length === 0) return [];

  // Some banks post on Saturdays or pay early over a holiday. One that posts nothing else on such days does neither.
  const postsOnBankingDaysOnly = ach.length === onClosedDays.length && rows.length >= 20;
  const days = new Set(ach.map(({ date }) => date).filter((date) => weekdayOf(date) !== SATURDAY));
  const isOneOrdinaryDay = ach.length > 2 && new Set(ach.map(({ date }) => date)).size === 1;
  const telling = postsOnBankingDaysOnly ? !isOneOrdinaryDay : days.size >= 2 && ach.length >= 3;
  const severity = telling && ach.every(isReadExactly) ? 'medium' : 'low';
  const message = 'An ACH transaction is dated on a day when the ACH network is closed.';
  return ach.map((row) => {
    const day = bankHoliday(row.date) ?? (weekdayOf(row.date) === SATURDAY ? 'a Saturday' : 'a Sunday');
    return signalAt(
      row,
      'ach_on_closed_day',
      severity,
      message,
      `${sayDate(row.date)} is ${day}: ${quoted(row.description)}.`,
    );
  });
}

/** Whoever relabels a month tends to leave the dates inside the descriptions. */
export function describedDateSignals({ rows }: StatementFacts): Signal[] {
  const dated = rows.map((row) => ({ row, readings: datesIn(row) })).filter(({ readings }) => readings.length > 0);
  const far = dated.filter(({ row, readings }) => !readings.some((date) => isNear(date, row.date)));
  if (new Set(far.map(({ readings }) => readings[0])).size < 4 || far.length < 0.6 * dated.length) return [];
  // Rent or a subscription may name its own period every time; a relabelled month moves all dates by about as much.
  const offsets = far
    .map(({ row, readings }) => daysBetween(readings[0] as CalendarDate, row.date))
    .sort((a, b) => a - b);
  const usual = offsets[offsets.length >> 1] ?? 0;
  if (offsets.filter((offset) => Math.abs(offset - usual) <= 5).length < 0.7 * far.length) return [];

  const message = `In ${far.length} transactions, the date in the description is about ${Math.abs(usual)} days from the posting date.`;
  const severity = far.length >= 8 ? 'medium' : 'low';
  return far
    .slice(0, 3)
    .map(({ row }) =>
      signalAt(row, 'dates_disagree', severity, message, `Posted ${sayDate(row.date)}: ${quoted(row.description)}.`),
    );
}

/** The network gives each payment its own trace number, so a deposit that repeats one on another day was copied. */
export function repeatedTraceSignals({ rows }: StatementFacts): Signal[] {
  const traced = rows.filter((row) => row.amount > 0 && isReadExactly(row) && TRACE.test(row.description));
  const traces = groupBy(traced, ({ description }) => description);
  // Some banks print the originator's routing number where the trace should be.
  if (traces.size < 0.7 * traced.length || traces.size < 5) return [];
  return [...traces.values()].flatMap(([first, ...repeats]) =>
    repeats
      .filter(({ date, amount }) => date !== first?.date && amount === first?.amount)
      .map((row) => {
        const evidence = `On ${sayDate((first ?? row).date)} and again on ${sayDate(row.date)}: ${quoted(row.description)}.`;
        return signalAt(row, 'copied_rows', 'medium', 'A deposit repeats another, trace number and all.', evidence);
      }),
  );
}

function signalAt(
  { place }: RowFacts,
  code: SignalCode,
  severity: Severity,
  message: string,
  evidence: string,
): Signal {
  return { code, severity, message, page: place.page ?? null, box: place.box ?? null, evidence };
}

function isReadExactly({ read_by }: RowFacts): boolean {
  return read_by === 'text';
}

function isNear(described: CalendarDate, posted: CalendarDate): boolean {
  const days = daysBetween(described, posted);
  return days <= MAX_DAYS_BEFORE && days >= -MAX_DAYS_AFTER;
}

/** Each way to read the first date in a description. */
function datesIn({ description, date }: RowFacts): CalendarDate[] {
  const [, first, second, year] = SLASHED_DATE.exec(description) ?? CARD_DATE.exec(description) ?? [];
  if (first) {
    const readings = [dateNear(date, first, second, year), dateNear(date, second, first, year)];
    return readings.filter((reading) => reading !== null);
  }
  const [, packedYear, month, day] = PACKED_DATE.exec(description) ?? [];
  const packed = packedYear ? dateNear(date, month, day, packedYear) : null;
  return packed && Math.abs(daysBetween(packed, date)) < 1100 ? [packed] : [];
}

function dateNear(posted: CalendarDate, month?: string, day?: string, year?: string): CalendarDate | null {
  return year
    ? calendarDate(fullYear(year) ?? 0, Number(month), Number(day))
    : nearestDate(Number(month), Number(day), posted);
}
