import { type CalendarDate, dateParts } from '../../../ledger/dates.ts';
import type { Relaxed } from '../../tables/assumptions.ts';
import type { Figure } from '../../tables/figures.ts';
import type { TokenLine } from '../../tables/token-lines.ts';
import { type Entry, isDescribed } from '../../tables/transactions/entries.ts';
import type { Table } from '../../tables/transactions/find-tables.ts';
import { holdsMoney } from '../../tables/transactions/titles.ts';
import type { MoneyToken } from '../../values/tokenize.ts';
import type { Calendar } from './calendar.ts';
import type { Row } from './rows.ts';
import { setAside } from './set-aside.ts';
import { rowsInSummary } from './summary-rows.ts';

export interface DailyBalance {
  date: CalendarDate;
  token: MoneyToken;
  line: TokenLine;
}

/** A statement's printed rows, sorted by what they are. */
export interface SortedRows {
  /** In printed order. */
  rows: Row[];
  pending: Row[];
  /** Oldest first. */
  dailyBalances: DailyBalance[];
}

export function sortRows(
  tables: Table[],
  figures: Figure[],
  calendar: Calendar,
  isDebt: boolean,
  relaxed: Relaxed,
): SortedRows {
  const hasActivity = tables.some((table) => table.sure && table.role === 'activity' && !sumsUpDays(table));
  const isDaily = (table: Table): boolean =>
    table.role === 'daily_balances' ||
    (hasActivity && table.role !== 'memo' && sumsUpDays(table)) ||
    (tables.length > 1 && leadsToClosing(table, figures, calendar));
  const dailyBalances = tables
    .filter(isDaily)
    .map((table) => dailyBalancesOf(table, calendar))
    // Balances of later days are those of offers and schedules.
    .filter((days) => days.some(({ date }) => date <= calendar.lastDay))
    .flat();
  const all: Row[] = [];
  for (const table of tables) if (!isDaily(table)) addRows(all, table, calendar);

  const pending = new Set(all.filter((row) => (relaxed.has('wording') ? isUnderPendingHeading(row) : isPending(row))));
  const rows = all.filter((row) => !pending.has(row));
  setAside(rows, figures, isDebt);
  return {
    rows: rows.concat(rowsInSummary(figures, rows, calendar.lastDay)),
    pending: [...pending],
    dailyBalances: dailyBalances.sort((a, b) => a.date.localeCompare(b.date)),
  };
}

/** A table of each day's debits, credits and balance, with no column for what they were. */
function sumsUpDays({ titles, entries }: Table): boolean {
  const hasOnlyFigures = titles.every((title) => title.role === 'date' || holdsMoney(title));
  return (
    hasOnlyFigures &&
    titles.some(({ role }) => role === 'balance') &&
    entries.every(({ description }) => description === '')
  );
}

/** One bare amount a day, of which the last is the closing balance, whatever the titles say. */
function leadsToClosing(table: Table, figures: Figure[], calendar: Calendar): boolean {
  const { entries } = table;
  if (entries.length < 2 || entries.some((entry) => entry.description !== '' || (entry.amount && entry.balance)))
    return false;
  const days = dailyBalancesOf(table, calendar).sort((a, b) => a.date.localeCompare(b.date));
  const last = days.at(-1)?.token.money.magnitude;
  return (
    new Set(days.map(({ date }) => date)).size === entries.length &&
    figures.some(({ kind, token }) => (kind === 'closing' || kind === 'current') && token.money.magnitude === last)
  );
}

function dailyBalancesOf({ entries }: Table, calendar: Calendar): DailyBalance[] {
  return entries.flatMap((entry) => {
    const date = entry.hasOwnDate && entry.date && calendar.resolve(entry.date);
    const token = entry.balance ?? (entry.column === 'amount' ? entry.amount : null);
    // Captions of check images may follow on the next page, without a heading.
    const isCaption = isDescribed(entry) && entry.line.page !== entries[0]?.line.page;
    return date && token && !isCaption ? [{ date, token, line: entry.line }] : [];
  });
}

/** A line that moves no money is no row, but the balance on it still holds for its day. */
function addRows(rows: Row[], table: Table, calendar: Calendar): void {
  const omitsYears = table.entries.some(({ date }) => date?.year === null);
  for (const entry of table.entries) {
    const previous = rows.at(-1);
    const date = dateOf(omitsYears ? withoutFalseYear(entry, calendar) : entry, previous, calendar);
    const magnitude = entry.amount?.money.magnitude ?? 0;
    if (magnitude !== 0) {
      rows.push({
        entry,
        table,
        date: date ?? calendar.lastDay,
        isDateless: !date,
        magnitude,
        checkNumber: entry.checkNumber,
        balance: entry.balance,
        aside: null,
      });
    } else if (previous?.table === table && previous.date === date) {
      previous.balance ??= entry.balance;
    }
  }
}

/** Among dates without a year, that of "5 Mar 24 Hour Gym" is not 2024. */
function withoutFalseYear(entry: Entry, { end }: Calendar): Entry {
  const { date } = entry;
  if (!date?.year || !date.ordered || !end || Math.abs(date.year - dateParts(end).year) <= 1) return entry;
  return { ...entry, date: { ...date, year: null } };
}

function dateOf(entry: Entry, previous: Row | undefined, calendar: Calendar): CalendarDate | null {
  if (entry.date) return calendar.resolve(entry.date);
  // A day's rows may run on into a page whose table was not recognised as the same.
  return entry.balance && previous?.balance && !previous.isDateless ? previous.date : null;
}

function isUnderPendingHeading(row: Row): boolean {
  return row.table.role === 'pending' && /pending/.test(row.table.section?.key ?? '') && isPending(row);
}

function isPending({ entry, table }: Row): boolean {
  if (table.role === 'pending') return !entry.fields.some((field) => /^posted$/i.test(field));
  const isPosted = entry.balance !== null && entry.hasOwnDate;
  return (
    entry.fields.some((field) => /^\(?(pending|processing)\)?$/i.test(field)) ||
    (!isPosted && /^\(?pending\b/i.test(entry.description))
  );
}
