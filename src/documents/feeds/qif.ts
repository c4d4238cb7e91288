import { groupsOf } from '../../common/collections.ts';
import type { AccountType } from '../../ledger/accounts.ts';
import { type ReadOptions, UnreadableFile } from '../facts/facts.ts';
import type { StatementFacts } from '../facts/statement-facts.ts';
import { refuseTooManyRows } from '../limits.ts';
import { joinDescription } from '../sources/tidy-text.ts';
import {
  blankStatement,
  type ExportedStatements,
  exportRow,
  finishStatement,
  oldestFirst,
  quote,
  unreadable,
} from '../statements/exports/statement.ts';
import { settleDateOrder } from '../values/date-order.ts';
import type { DecimalMark } from '../values/money.ts';
import { parseAmount, settleDecimalMark } from '../values/money.ts';
import type { DateOrder } from '../values/resolve-date.ts';
import { parseDate } from '../values/resolve-date.ts';

const REGISTERS = new Map<string, AccountType>([
  ['bank', 'checking'],
  ['checking', 'checking'],
  ['savings', 'savings'],
  ['cash', 'other'],
  ['ccard', 'credit_card'],
  ['credit card', 'credit_card'],
  ['oth a', 'other'],
  ['oth l', 'loan'],
]);
/** Lists of categories, templates and securities, and investment or invoice registers. */
const NOT_A_REGISTER =
  /^(account|cat|class|tag|memorized|security|prices|invst|port|invoice|invitem|template|budget|bill|tax)/;

interface QifRecord {
  line: number;
  section: string;
  account: string | null;
  /** The first value of each field. Splits repeat only fields that are not read. */
  fields: Map<string, string>;
}

export function isQif(text: string): boolean {
  const start = text.slice(0, 2000);
  if (/^[ \t]*!(Type ?:|Account\b|Option:|Clear:)/im.test(start)) return true;
  return /^D ?\d{1,4}[-/. ]/m.test(start) && /^T[-+]?\d/m.test(start) && /^\^/m.test(start);
}

export function readQif(text: string, options: ReadOptions): ExportedStatements {
  const records = readRecords(text).filter(({ section }) => !NOT_A_REGISTER.test(section));
  if (records.length === 0)
    throw new UnreadableFile('This QIF file holds no bank or card transactions. Export the account’s register.');
  refuseTooManyRows(records.length);

  const { mark, ambiguous } = settleDecimalMark(records.map(amountText));
  const decimalComma = mark === ',' && !ambiguous;
  const { order, doubt } = settleDateOrder(records.map(dateText), { chosen: options.date_order, decimalComma });
  const statements = groupsOf(records, ({ section, account }) => `${section} ${account}`).map((group) =>
    readRegister(group, order, mark),
  );
  if (doubt) statements[0]?.doubts.unshift(doubt);
  if (ambiguous?.includes('.'))
    statements[0]?.doubts.unshift(`Amounts such as ${quote(ambiguous)} were read as thousands.`);
  return { statements: statements.map(finishStatement), needs: doubt ? 'date_order' : null };
}

function readRecords(text: string): QifRecord[] {
  const records: QifRecord[] = [];
  let section = 'bank';
  let account: string | null = null;
  let open: QifRecord | null = null;
  for (const [at, raw] of text.split('\n').entries()) {
    const line = raw.trim();
    const [code, value] = [line.charAt(0), line.slice(1).trim()];
    if (code === '!' && !/^(option|clear)/i.test(value)) section = value.replace(/^type ?: ?/i, '').toLowerCase();
    if (code === '!' || code === '^') open = null;
    if (code === '!' || code === '^' || code === '') continue;

    // A second date after an amount starts a record whose separator was lost.
    if (!open || (code === 'D' && /^\d/.test(value) && open.fields.has('D') && open.fields.has('T'))) {
      open = { line: at + 1, section, account, fields: new Map() };
      records.push(open);
    }
    if (!open.fields.has(code)) open.fields.set(code, value);
    if (section === 'account' && code === 'N') account = value;
  }
  return records.filter(({ fields }) => fields.has('D') || fields.has('T') || fields.has('U'));
}

function amountText({ fields }: QifRecord): string {
  return fields.get('T') || fields.get('U') || '';
}

/** Quicken pads with spaces, and marks years from 2000 with an apostrophe: `1/ 5' 4`. */
function dateText({ fields }: QifRecord): string {
  const text = (fields.get('D') ?? '').slice(0, 60);
  return text.replace(/' ?(\d\d?)$/, (_, year: string) => `/20${year.padStart(2, '0')}`).replace(/ *([-/.']) */g, '$1');
}

function readRegister(records: QifRecord[], order: DateOrder, mark: DecimalMark): StatementFacts {
  const statement = blankStatement({
    name: records[0]?.account ?? null,
    type: REGISTERS.get(records[0]?.section ?? '') ?? 'checking',
  });
  for (const record of records) {
    const { line, fields } = record;
    const [date, amount] = [parseDate(dateText(record), order), parseAmount(amountText(record), mark)];
    const check = fields.get('N') ?? '';
    if (date === null) statement.doubts.push(unreadable(line, 'date', fields.get('D')));
    else if (amount === null) statement.doubts.push(unreadable(line, 'amount', amountText(record)));
    else if (record === records[0] && /^opening balance$/i.test(fields.get('P') ?? '')) {
      statement.opening_balance = amount;
      statement.period_start = date;
    } else {
      const description = joinDescription([fields.get('P'), fields.get('M')]) || (fields.get('L') ?? '');
      statement.rows.push({
        ...exportRow(line, date, description, amount),
        ...(/^\d+$/.test(check) && { check_number: check }),
      });
    }
  }
  return { ...statement, rows: oldestFirst(statement.rows) };
}
