import { groupBy, groupsOf } from '../../common/collections.ts';
import { lastFour } from '../../ledger/accounts.ts';
import type { CalendarDate } from '../../ledger/dates.ts';
import { type Cents, MAX_CENTS, negate, roundToCents } from '../../ledger/money.ts';
import { UnreadableFile } from '../facts/facts.ts';
import type { RowFacts, StatementFacts } from '../facts/statement-facts.ts';
import { refuseTooManyRows } from '../limits.ts';
import { tidy } from '../sources/tidy-text.ts';
import { type AccountPart, joinParts } from '../statements/exports/join-parts.ts';
import {
  blankStatement,
  CUT_SHORT,
  type ExportedStatements,
  exportRow,
  unreadable,
} from '../statements/exports/statement.ts';
import { currencyCode } from '../values/currencies.ts';
import { parsePlainAmount } from '../values/money.ts';
import { compactDate } from '../values/resolve-date.ts';

const RECORD = /^(0[123]|16|49|88|9[89]),/;
/** Fixed-length files put several records on a line. */
const NEXT_ON_LINE = /(?<=\/) {0,80}(?=0[23],[^,]*,[^,]*,|16,\d{3},|88,|(?:49|98|99),[-+]?\d+,\d+[,/])/;
const OPENING_LEDGER = '010';
const CLOSING_LEDGER = '015';
const NON_MONETARY = '890';
/** The standard's default. */
const RECORD_LENGTH = 80;
const GROUP_STATUSES: Record<string, Block['status']> = { 2: 'deletion', 3: 'correction', 4: 'test' };

/** What the commonest detail codes mean, since many banks send no text. */
const CODE_NAMES: Record<string, string> = {
  115: 'Lockbox deposit',
  142: 'ACH credit',
  165: 'ACH credit',
  175: 'Check deposit',
  195: 'Incoming wire',
  206: 'Book transfer credit',
  275: 'ZBA transfer credit',
  301: 'Deposit',
  354: 'Interest credit',
  451: 'ACH debit',
  455: 'ACH debit',
  475: 'Check paid',
  481: 'Loan payment',
  495: 'Outgoing wire',
  506: 'Book transfer debit',
  555: 'Deposited item returned',
  564: 'Overdraft fee',
  575: 'ZBA transfer debit',
  698: 'Miscellaneous fee',
};

interface BaiRecord {
  line: number;
  code: string;
  fields: string[];
}

interface Block extends AccountPart {
  date: CalendarDate | null;
  status: 'update' | 'deletion' | 'correction' | 'test';
  /** A report made while its day was still going on. */
  isInterim: boolean;
  /** The fields of its group's header. */
  group: string[];
  /** Cents to one unit of the file's amounts, which have the currency's decimals implied. */
  scale: number;
  /** The sum of its amount fields, which the trailer repeats. */
  control: number;
}

export function isBai2(text: string): boolean {
  const start = text.slice(0, 20_000);
  return /^ *01,[^,\n]*,[^,\n]*, *\d{6}/m.test(start) && /(^|\/) *0[23],/m.test(start);
}

export function readBai2(text: string): ExportedStatements {
  const records = readRecords(text);
  refuseTooManyRows(records.length);
  const blocks: Block[] = [];
  let group: string[] = [];
  let isOpen = false;
  for (const record of records) {
    const block = blocks.at(-1);
    if (record.code === '02') group = record.fields;
    else if (record.code === '03') blocks.push(openBlock(record, group));
    else if (record.code === '16' && block) readDetail(record, block);
    else if (record.code === '16')
      throw new UnreadableFile(`Line ${record.line} of this BAI2 file belongs to no account.`);
    else if (record.code === '49' && block) closeBlock(record, block);
    isOpen = record.code === '03' || record.code === '16';
  }
  if (blocks.length === 0) throw new UnreadableFile('This BAI2 file holds no account. Download it again.');
  if (isOpen) blocks.at(-1)?.statement.doubts.push(CUT_SHORT);
  const standing = groupsOf(blocks, ({ key, date }) => `${key} ${date}`).flatMap((day) => day.reduce(withReport, []));
  if (standing.length === 0) {
    throw new UnreadableFile(
      'The bank marks every report in this BAI2 file as a test or as deleted. Ask for a real one.',
    );
  }
  return { statements: joinParts(standing), needs: null };
}

/** The reports that stand for one account and day, after one more. */
function withReport(earlier: Block[], block: Block): Block[] {
  const others = earlier.filter(({ group }) => group !== block.group);
  if (block.status === 'test') return earlier;
  if (block.status === 'deletion') return [];
  if (block.status === 'correction') return [...earlier.filter((other) => !others.includes(other)), block];
  if (block.isInterim && others.some(({ isInterim }) => !isInterim)) return earlier;

  const interim = others.filter(({ isInterim }) => isInterim);
  const kept = earlier.filter((other) => !interim.includes(other));
  const { statement } = block;
  // A final report with details lists the whole day. An interim one may list only what is new.
  const listed = groupBy(statement.rows, identityOf);
  const isWhole = !block.isInterim && statement.rows.length > 0;
  const carried = isWhole
    ? []
    : interim.flatMap((other) => other.statement.rows).filter((row) => !listed.get(identityOf(row))?.pop());
  return [
    ...kept,
    {
      ...block,
      statement: { ...statement, rows: [...carried.map((row) => ({ ...row, balance: null })), ...statement.rows] },
    },
  ];
}

function identityOf({ amount, bank_id, description }: RowFacts): string {
  return `${amount} ${bank_id ?? description}`;
}

function readRecords(text: string): BaiRecord[] {
  const records: BaiRecord[] = [];
  let wasCut = false;
  for (const [at, line] of text.split('\n').entries()) {
    for (const piece of line.split(NEXT_ON_LINE)) {
      const content = piece.trim().replace(/\/$/, '');
      const code = RECORD.exec(content)?.[1];
      const fields = (code ? content.slice(3) : content).split(',');
      const open = records.at(-1);
      if (code && code !== '88') records.push({ line: at + 1, code, fields });
      else if (content && open) {
        const goesOn = wasCut && open.code === '16' && open.fields.length > 4 + fundsLength(open.fields, 2);
        if (goesOn) open.fields.push(`${open.fields.pop()}${fields.shift()}`);
        for (const field of fields) open.fields.push(field);
      }
    }
    // Text that fills its record to the end was cut there, also within a word.
    wasCut = /[^\s/]$/.test(line) && line.length === (Number(records[0]?.fields[5]) || RECORD_LENGTH);
  }
  return records;
}

/** How many fields the funds type at this position takes up, itself included. */
function fundsLength(fields: string[], at: number): number {
  const type = fields[at]?.trim().toUpperCase();
  if (type === 'D') return 2 + 2 * Math.max(0, Number.parseInt(fields[at + 1] ?? '', 10) || 0);
  if (type === 'S') return 4;
  return type === 'V' ? 3 : 1;
}

function readAmount(field: string | undefined, block: Block): Cents | null {
  const text = field?.trim() ?? '';
  const amount = /^[-+]?\d+$/.test(text) ? Number(text) * block.scale : null;
  if (amount === null) return /\.\d\d$/.test(text) ? parsePlainAmount(text) : null;
  block.control += Number(text);
  return Math.abs(amount) <= MAX_CENTS ? roundToCents(amount) : null;
}

function openBlock({ fields }: BaiRecord, group: string[]): Block {
  const number = fields[0]?.trim() ?? '';
  const currency = currencyCode(fields[1]) ?? currencyCode(group[5]) ?? 'USD';
  const decimals = new Intl.NumberFormat('en', { style: 'currency', currency }).resolvedOptions().maximumFractionDigits;
  const date = compactDate(group[3]?.trim() ?? '');
  const statement = { ...blankStatement({ last4: lastFour(number), currency }), period_start: date, period_end: date };
  const block: Block = {
    key: `${number} ${currency}`,
    statement,
    date,
    status: GROUP_STATUSES[group[2]?.trim() ?? ''] ?? 'update',
    isInterim: /^[13]$/.test(group[6]?.trim() ?? ''),
    group,
    scale: 10 ** (2 - (decimals ?? 2)),
    control: 0,
  };

  for (let at = 2; at < fields.length; ) {
    const code = fields[at]?.trim() ?? '';
    // A continued record often has a comma too many or too few; the next type code puts it right.
    if (!/^\d{3}$/.test(code)) {
      at++;
      continue;
    }
    const amount = readAmount(fields[at + 1], block);
    if (code === OPENING_LEDGER) statement.opening_balance = amount;
    if (code === CLOSING_LEDGER) statement.closing_balance = amount;
    const isShort = code < '100' && /^0\d\d$/.test(fields[at + 2] || fields[at + 3] || '');
    at += isShort ? 2 : 3 + fundsLength(fields, at + 3);
  }
  return block;
}

function isCredit(code: number): boolean | null {
  if ((code >= 100 && code < 400) || (code >= 720 && code < 730) || (code >= 920 && code < 960)) return true;
  return (code >= 400 && code < 700) || code === 760 || (code >= 960 && code < 1000) ? false : null;
}

function readDetail({ line, fields }: BaiRecord, block: Block): void {
  const code = fields[0]?.trim() ?? '';
  const [amount, credit] = [readAmount(fields[1], block), isCredit(Number(code))];
  const { doubts, rows } = block.statement;
  if (code === NON_MONETARY) return;
  if (credit === null) doubts.push(unreadable(line, 'credit or debit code', code));
  else if (amount === null) doubts.push(unreadable(line, 'amount', fields[1]));
  else if (block.date === null) doubts.push(unreadable(line, 'date', ''));
  else {
    const [bankId = '', reference = '', ...text] = fields.slice(2 + fundsLength(fields, 2)).map(tidy);
    const description = tidy(text.join(' ')) || (CODE_NAMES[code] ?? `${credit ? 'Credit' : 'Debit'}, code ${code}`);
    rows.push({
      ...exportRow(line, block.date, description, credit ? amount : negate(amount)),
      ...(bankId && { bank_id: bankId }),
      ...(code === '475' && /^\d+$/.test(reference) && { check_number: reference }),
    });
  }
}

function closeBlock({ line, fields }: BaiRecord, { statement, control }: Block): void {
  if (!balancesBothEnds(statement) && Number(fields[0]) !== control) {
    statement.doubts.push(
      `Line ${line}: the control total is ${fields[0]}, but the account's amounts add up to ${control}.`,
    );
  }
  // With closing balances alone, each day is still checked against the day before.
  const last = statement.rows.at(-1);
  if (last && statement.opening_balance === null) last.balance = statement.closing_balance;
}

function balancesBothEnds(statement: StatementFacts): boolean {
  return statement.opening_balance !== null && statement.closing_balance !== null;
}
