import type { CalendarDate } from '../../../ledger/dates.ts';
import { absolute, type Cents, cents, subtract, ZERO } from '../../../ledger/money.ts';
import { currencyCode, currencyIn, type DecimalMark } from '../amounts.ts';
import { joinDescription } from '../decode-text.ts';
import { quote, unreadable } from '../statement.ts';
import { amountOf, countOf, type GridRow, isBlank, textAt, textsOf } from './grid.ts';
import { type Layout, moneyColumnsOf } from './layout.ts';
import { summaryKind } from './summary.ts';

/** A row of a table, with its amount signed as the file signs it. */
export interface Entry {
  row: number;
  date: CalendarDate;
  description: string;
  amount: Cents;
  balance: Cents | null;
  /** The text of the type or debit/credit column. */
  type: string;
  state: 'posted' | 'pending' | 'void';
  check: string;
  account: string;
  currency: string | null;
}

export interface Entries {
  entries: Entry[];
  /** Balances that stand among the rows, on lines of their own. */
  opening: Cents | null;
  closing: Cents | null;
  doubts: string[];
}

export interface Spelling {
  mark: DecimalMark;
  dateOf: (text: string) => CalendarDate | null;
}

const PENDING =
  /^(pending|processing|authori[sz](ed|ation)|(on )?hold|scheduled|uncleared pending|(umsatz )?vorgemerkt|en attente|pendiente|reserv\w+)\b/i;
const VOID = /^(declined|denied|failed|cancell?ed|reverted|rejected|void(ed)?|expired)$/i;
/** So many undated rows mean that the file prints each day's date once. */
const UNDATED_BY_DESIGN = 3;

export function readEntries(rows: GridRow[], layout: Layout, spelling: Spelling): Entries {
  const result: Entries = { entries: [], opening: null, closing: null, doubts: [] };
  const moneyOf = moneyReader(rows, layout, spelling.mark);
  const undated: number[] = [];
  let section: Entry['state'] = 'posted';

  for (const row of rows) {
    const written = layout.dates.map((column) => textAt(row, column)).find((text) => !isBlank(text)) ?? '';
    const ownDate = spelling.dateOf(written);
    const amount = moneyOf(row);
    const balance = layout.balance === undefined ? null : amountOf(row.cells[layout.balance], spelling.mark);
    const description = joinDescription(layout.descriptions.map((column) => textAt(row, column)));
    const previous = result.entries.at(-1);

    const kind = summaryLineKind(row, description, ownDate !== null, amount !== undefined);
    if (kind) {
      const figure = balance ?? (typeof amount === 'number' ? amount : null);
      if (kind === 'opening') result.opening ??= figure;
      if (kind === 'closing') result.closing = figure;
    } else if (amount === undefined && !ownDate) {
      section = sectionNamed(row) ?? section;
      if (previous && description && textsOf(row).length === 1 && !written) previous.description += ` ${description}`;
      else if (holdsDateAndFigures(row)) result.doubts.push(unreadable(row.number, 'row', textsOf(row).join(' ')));
    } else if (amount === undefined) {
      const isNotice = balance !== null && (!previous || previous.balance === balance);
      if (!isNotice) result.doubts.push(unreadable(row.number, 'amount', ''));
    } else if (typeof amount === 'string') {
      if (ownDate || /\d/.test(written + amount)) result.doubts.push(unreadable(row.number, 'amount', amount));
    } else {
      const state = stateOf(row, layout, written, description) ?? section;
      const date = ownDate ?? (written === '' && description ? previous?.date : null);
      if (!date && state === 'posted' && !isBareTotal(amount, written + description, result.entries)) {
        result.doubts.push(unreadable(row.number, 'date', written));
      }
      if (!date) continue;
      if (!ownDate) undated.push(row.number);
      if (balance === null && layout.balance !== undefined && /\d/.test(textAt(row, layout.balance))) {
        result.doubts.push(`Line ${row.number}: ${quote(textAt(row, layout.balance))} is not a readable balance.`);
      }
      result.entries.push({ row: row.number, date, description, amount, balance, state, ...labelsOf(row, layout) });
    }
  }
  if (undated.length < UNDATED_BY_DESIGN) {
    result.doubts.push(...undated.map((row) => `Line ${row} has no date, and was given that of the row above.`));
  }
  return result;
}

/** A dated "TOTAL WINE" with an amount is a purchase; a dated "Opening balance" is not. */
function summaryLineKind(
  row: GridRow,
  description: string,
  dated: boolean,
  hasAmount: boolean,
): ReturnType<typeof summaryKind> {
  if (!dated) return textsOf(row).map(summaryKind).find(Boolean) ?? null;
  const kind = summaryKind(description);
  if (!hasAmount) return kind;
  if (kind === 'total') return /^(totals?|saldo do dia)$/i.test(description) ? kind : null;
  return /fee|charge|transfer|adjust|interest|payment|deposit/i.test(description) ? null : kind;
}

function isBareTotal(amount: Cents, label: string, entries: Entry[]): boolean {
  return label === '' && entries.reduce((total, entry) => total + entry.amount, 0) === amount;
}

/** A transaction that was not split into the table's columns. */
function holdsDateAndFigures(row: GridRow): boolean {
  return /^\W?\d{1,4}[-/.]\d{1,2}([-/.]\d{1,4})?\b.*\d[.,]\d\d(?![\d./])/.test(textsOf(row).join(' ').slice(0, 500));
}

export function sectionNamed(row: GridRow): Entry['state'] | null {
  const [title = '', ...rest] = textsOf(row);
  if (rest.length > 0 || title.length > 40) return null;
  if (/^pending\b/i.test(title)) return 'pending';
  return /^(posted|cleared|completed)\b/i.test(title) ? 'posted' : null;
}

function stateOf(row: GridRow, layout: Layout, date: string, description: string): Entry['state'] | null {
  const status = textAt(row, layout.status);
  if (VOID.test(status)) return 'void';
  return PENDING.test(status) || PENDING.test(date) || /^pending ?[-:]/i.test(description) ? 'pending' : null;
}

function labelsOf(row: GridRow, layout: Layout): Pick<Entry, 'type' | 'check' | 'account' | 'currency'> {
  const amounts = moneyColumnsOf(layout.money).map((column) => textAt(row, column));
  return {
    type: textAt(row, layout.direction),
    check: textAt(row, layout.check),
    account: textAt(row, layout.account),
    currency: currencyIn(amounts.join(' ')) ?? currencyCode(textAt(row, layout.currency)),
  };
}

/** Gives a row's amount, the text that is no amount, or undefined when its money cells are empty. */
function moneyReader(
  rows: GridRow[],
  { money }: Layout,
  mark: DecimalMark,
): (row: GridRow) => Cents | string | undefined {
  const columns = moneyColumnsOf(money);
  const at = (row: GridRow, column: number | undefined): Cents =>
    (column === undefined ? null : amountOf(row.cells[column], mark)) ?? ZERO;
  // Some banks sign a whole column. Only a value against its column's habit is a reversal.
  const habit = (column: number | undefined): number =>
    countOf(rows, (row) => at(row, column) < 0) > countOf(rows, (row) => at(row, column) > 0) ? -1 : 1;
  const [debitHabit, creditHabit] = 'amount' in money ? [1, 1] : [habit(money.debit), habit(money.credit)];

  return (row) => {
    const used = columns.filter((column) => !isBlank(row.cells[column]));
    if (used.length === 0) return undefined;
    const bad = used.find((column) => amountOf(row.cells[column], mark) === null);
    if (bad !== undefined) return textAt(row, bad);
    if ('amount' in money) return subtract(at(row, money.amount), absolute(at(row, money.fee)));
    return cents(at(row, money.credit) * creditHabit - at(row, money.debit) * debitHabit);
  };
}
