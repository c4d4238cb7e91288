import type { CalendarDate } from '../../../ledger/dates.ts';
import { type Cents, negate } from '../../../ledger/money.ts';
import { type SheetRow, textAt, textsOf } from '../../sources/sheets/sheet.ts';
import { joinDescription } from '../../sources/tidy-text.ts';
import type { Layout } from '../../tables/sheets/layout.ts';
import { amountOf, isBlank } from '../../tables/sheets/sheet-values.ts';
import { isPlainTotal, type SummaryKind, summaryKind } from '../../tables/sheets/summary.ts';
import { flagDirection, stateOfStatus } from '../../values/lexicon/flags.ts';
import type { DecimalMark } from '../../values/money.ts';
import { quote, totalOf, unreadable } from '../exports/statement.ts';
import { currencyOf, moneyReader, type WrittenMoney } from './money-cells.ts';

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
  /** The text of the status column. */
  status: string;
  check: string;
  account: string;
  accountType: string;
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

/** So many undated rows mean that the file prints each day's date once. */
const UNDATED_BY_DESIGN = 3;

/** A row's cells, as far as they can be read. */
interface Line {
  row: SheetRow;
  writtenDate: string;
  date: CalendarDate | null;
  amount: WrittenMoney;
  balance: Cents | null;
  description: string;
}

export function readEntries(rows: SheetRow[], layout: Layout, spelling: Spelling): Entries {
  const result: Entries = { entries: [], opening: null, closing: null, doubts: [] };
  const moneyOf = moneyReader(rows, layout, spelling.mark);
  const undated: number[] = [];
  let section: Entry['state'] = 'posted';

  for (const row of rows) {
    const line = readLine(row, layout, spelling, moneyOf(row));
    const { amount, balance, description, writtenDate } = line;
    const mayBePurchase = mayNameShop(line, result);
    const kind = mayBePurchase ? null : (summaryLineKind(line) ?? typedSummary(line, layout));
    if (mayBePurchase && balance === null && isBareShopName(description)) {
      result.doubts.push(`Line ${row.number}: ${quote(description)} was read as a shop’s name, not as a total.`);
    }
    if (kind) {
      const figure = balance ?? flaggedAmount(line, layout);
      if (kind === 'opening') result.opening ??= figure;
      if (kind === 'closing') result.closing = figure;
    } else if (typeof amount !== 'number') {
      section = sectionNamed(row) ?? section;
      readOtherLine(line, result);
    } else {
      const state = stateOf(line, layout) ?? section;
      const date = line.date ?? (writtenDate === '' && description ? result.entries.at(-1)?.date : null);
      if (date)
        result.entries.push({ row: row.number, date, description, amount, balance, state, ...labelsOf(row, layout) });
      else if (state === 'posted' && !isBareTotal(amount, writtenDate + description, result.entries)) {
        result.doubts.push(unreadable(row.number, 'date', writtenDate));
      }
      if (date && !line.date && state === 'posted') undated.push(row.number);
      if (balance === null && /\d/.test(textAt(row, layout.balance))) {
        result.doubts.push(`Line ${row.number}: ${quote(textAt(row, layout.balance))} is not a readable balance.`);
      }
    }
  }
  if (undated.length < UNDATED_BY_DESIGN) {
    result.doubts.push(...undated.map((row) => `Line ${row} has no date, and was given that of the row above.`));
  }
  return result;
}

function readLine(row: SheetRow, layout: Layout, spelling: Spelling, amount: WrittenMoney): Line {
  const dates = layout.dates.map((column) => textAt(row, column));
  const writtenDate = dates.find((text) => !isBlank(text)) ?? '';
  return {
    row,
    writtenDate,
    date: spelling.dateOf(writtenDate),
    amount,
    balance: amountOf(row.cells[layout.balance ?? -1], spelling.mark),
    description: joinDescription(layout.descriptions.map((column) => textAt(row, column))),
  };
}

/** A line without an amount is a notice, the rest of a wrapped description, or a transaction that cannot be read. */
function readOtherLine(
  { row, writtenDate, date, amount, balance, description }: Line,
  { entries, doubts }: Entries,
): void {
  const previous = entries.at(-1);
  if (typeof amount === 'string') {
    if (date || /\d/.test(writtenDate + amount)) doubts.push(unreadable(row.number, 'amount', amount));
  } else if (date) {
    const isNotice = balance !== null && previous?.balance === balance;
    if (!isNotice) doubts.push(unreadable(row.number, 'amount', ''));
  } else if (holdsDateAndFigures(row)) doubts.push(unreadable(row.number, 'row', textsOf(row).join(' ')));
  else if (previous && description && !writtenDate && textsOf(row).length === 1)
    previous.description += ` ${description}`;
}

/** Total sells fuel and New Balance sells shoes. Their dated rows are summaries only if the figure is one. */
function mayNameShop({ date, amount, balance, description }: Line, { entries, opening }: Entries): boolean {
  if (!date || typeof amount !== 'number' || amount === 0 || amount === balance) return false;
  if (!/^(total$|new balance\b)/i.test(description)) return false;
  const sums = [totalOf(entries), totalOf(entries.filter((entry) => entry.date === date))];
  return ![...sums, (opening ?? 0) + totalOf(entries)].includes(amount);
}

function isBareShopName(description: string): boolean {
  return /^(total|new balance)( as of .*)?$/i.test(description);
}

/** "TOTAL WINE" with an amount is a purchase; "Opening balance" is not, even with a date. */
function summaryLineKind({ row, writtenDate, date, amount, description }: Line): SummaryKind | null {
  const hasDate = date !== null || (/\d/.test(writtenDate) && !summaryKind(writtenDate));
  const label = hasDate ? description : (textsOf(row).find(summaryKind) ?? '');
  const kind = summaryKind(label);
  if (amount === undefined || label === writtenDate) return kind;
  if (kind === 'total') return isPlainTotal(label) ? kind : null;
  return /fee|charge|transfer|adjust|interest|payment|deposit/i.test(label) ? null : kind;
}

/** Treasury reports mix each day's balances and totals with its transactions, and tell them apart by type. */
function typedSummary({ row, description }: Line, layout: Layout): SummaryKind | null {
  return /^summary$/i.test(textAt(row, layout.direction)) ? (summaryKind(description) ?? 'total') : null;
}

function flaggedAmount({ row, amount }: Line, layout: Layout): Cents | null {
  if (typeof amount !== 'number') return null;
  return amount > 0 && flagDirection(textAt(row, layout.direction)) < 0 ? negate(amount) : amount;
}

function isBareTotal(amount: Cents, label: string, entries: Entry[]): boolean {
  return label === '' && totalOf(entries) === amount;
}

/** A transaction that was not split into the table's columns. */
function holdsDateAndFigures(row: SheetRow): boolean {
  return /^["']?\d{1,4}[-/.]\d{1,2}([-/.]\d{1,4})?\b.*\d[.,]\d\d(?![\d./])/.test(textsOf(row).join(' ').slice(0, 500));
}

export function sectionNamed(row: SheetRow): Entry['state'] | null {
  const [title = '', ...rest] = textsOf(row);
  if (rest.length > 0 || title.length > 40) return null;
  if (/^pending\b/i.test(title)) return 'pending';
  return /^(posted|cleared|completed)\b/i.test(title) ? 'posted' : null;
}

function stateOf({ row, writtenDate, description }: Line, layout: Layout): Entry['state'] | null {
  const state = stateOfStatus(textAt(row, layout.status));
  if (state === 'void' || state === 'pending') return state;
  return stateOfStatus(writtenDate) === 'pending' || /^pending ?[-:]/i.test(description) ? 'pending' : null;
}

function labelsOf(
  row: SheetRow,
  layout: Layout,
): Pick<Entry, 'type' | 'status' | 'check' | 'account' | 'accountType' | 'currency'> {
  return {
    type: textAt(row, layout.direction),
    status: textAt(row, layout.status),
    check: textAt(row, layout.check),
    account: textAt(row, layout.account),
    accountType: textAt(row, layout.accountType),
    currency: currencyOf(row, layout),
  };
}
