import { lastFour } from '../../ledger/accounts.ts';
import { addDays, type CalendarDate, lastOfMonth } from '../../ledger/dates.ts';
import { type Cents, negate } from '../../ledger/money.ts';
import type { RowFacts, StatementFacts } from '../facts/statement-facts.ts';
import { refuseTooManyRows } from '../limits.ts';
import { joinDescription, tidy } from '../sources/tidy-text.ts';
import { type AccountPart, joinParts } from '../statements/exports/join-parts.ts';
import {
  blankStatement,
  CUT_SHORT,
  type ExportedStatements,
  exportRow,
  oldestFirst,
  quote,
  unreadable,
  withReversalsProven,
} from '../statements/exports/statement.ts';
import { currencyCode } from '../values/currencies.ts';
import { parsePlainAmount } from '../values/money.ts';
import { compactDate, nearestDate } from '../values/resolve-date.ts';

/** Only real tags count: wrapped text may begin with a time of day, such as ":12:". */
const TAG = /^(?:.{0,400}\{4:)? ?:(13D?|2[01]|25P?|28[CD]?|34F|6[02][FM]?|6[145]|86|90[CD]|NS):(.*)$/i;
const END_OF_MESSAGE = /^(-\}.*|-(XXX)?|\{1:.*|\$)\s*$/;
const BALANCE = /^([CD]) ?(\d{6}) ?([A-Z]{3})? ?(-?[\d.,]+)/i;
/** Value date, posting day, direction, funds code, amount, then the type and references. */
const ENTRY = /^(\d{6})(\d{4}|\d{6}| {4})? ?([RE]?[CD]) ?[A-Z]? ?(\d[\d.,]*|,\d+)(?=[A-Z /]|$)(.*)$/i;

interface Field {
  tag: string;
  line: number;
  lines: string[];
}

export function mt940Format(text: string): 'mt940' | 'mt942' | null {
  const start = text.slice(0, 20_000);
  if (!/(^|@@|\{4:) ?:(20|25P?):/m.test(start) || !/(^|@@) ?:(6[02][FM]?|61|34F):/im.test(start)) return null;
  return /:34F:|:13D?:\d{10}/.test(start) && !start.includes(':60F:') ? 'mt942' : 'mt940';
}

export function readMt940(text: string): ExportedStatements {
  const fields = readFields(text);
  refuseTooManyRows(fields.filter((field) => field.tag === '61').length);
  let number = '';
  const parts = splitMessages(fields).map((message): AccountPart => {
    number = message.find((field) => field.tag === '25')?.lines[0]?.trim() ?? number;
    const statement = readMessage(message, number);
    return { key: `${number} ${statement.account.currency}`, statement };
  });
  return { statements: joinParts(parts), needs: null };
}

function readFields(text: string): Field[] {
  const fields: Field[] = [];
  let open: Field | null = null;
  // Old German downloads end their lines with @@.
  for (const [at, line] of text.split(text.includes('@@:') ? /\n|@@/ : '\n').entries()) {
    const match = TAG.exec(line);
    if (match) {
      open = { tag: (match[1] ?? '').slice(0, 2), line: at + 1, lines: [match[2] ?? ''] };
      fields.push(open);
    } else if (END_OF_MESSAGE.test(line)) open = null;
    else if (line.trim()) open?.lines.push(line);
  }
  return fields;
}

/** Banks leave out the envelope and even the reference, so a message also ends where a field comes again. */
function splitMessages(fields: Field[]): Field[][] {
  const messages: Field[][] = [];
  let seen = new Set<string>();
  for (const field of fields) {
    const restarts = /^(20|25|60)$/.test(field.tag) && (seen.has(field.tag) || seen.has('61') || seen.has('62'));
    if (restarts || messages.length === 0) {
      messages.push([]);
      seen = new Set();
    }
    seen.add(field.tag);
    messages.at(-1)?.push(field);
  }
  return messages.filter((message) => message.some((field) => /^(6[012]|34)$/.test(field.tag)));
}

function readMessage(fields: Field[], number: string): StatementFacts {
  const statement = blankStatement({ last4: lastFour(number) });
  const first = (tag: string): Field | undefined => fields.find((field) => field.tag === tag);
  const [opening, closing] = [readBalance(first('60'), statement), readBalance(first('62'), statement)];
  statement.account.currency ??= currencyCode(first('34')?.lines[0]?.slice(0, 3)) ?? currencyCode(number.slice(-3));
  if (first('60') && !first('62')) statement.doubts.push(CUT_SHORT);

  for (const [at, field] of fields.entries()) {
    if (field.tag !== '61') continue;
    const notes: Field[] = [];
    for (let next = at + 1; /^(86|NS)$/i.test(fields[next]?.tag ?? ''); next++) notes.push(fields[next] as Field);
    const row = readEntry(field, notes);
    if (!row) statement.doubts.push(unreadable(field.line, 'entry', field.lines[0]));
    else if (!/^[\d ]+E[CD]/.test(field.lines[0] ?? '')) statement.rows.push(row);
    else statement.pending.push({ date: row.date, description: row.description, amount: row.amount, place: row.place });
  }

  // The opening balance is usually dated on the day that the statement before closed.
  const opensEarlier = opening?.date && closing?.date && opening.date < closing.date;
  const balances = { opening_balance: opening?.amount ?? null, closing_balance: closing?.amount ?? null };
  const reversals = fields.filter(({ tag, lines }) => tag === '61' && /^[\d ]+R[CD]/i.test(lines[0] ?? ''));
  return {
    ...statement,
    ...balances,
    period_start: opensEarlier && opening.date ? addDays(opening.date, 1) : (opening?.date ?? null),
    period_end: closing?.date ?? null,
    rows: oldestFirst(withReversalsProven({ ...statement, ...balances }, new Set(reversals.map(({ line }) => line)))),
  };
}

function readBalance(
  field: Field | undefined,
  statement: StatementFacts,
): { date: CalendarDate | null; amount: Cents } | null {
  if (!field) return null;
  const text = field.lines[0]?.trim() ?? '';
  const [, mark = '', date = '', currency, digits = ''] = BALANCE.exec(text) ?? [];
  const amount = parsePlainAmount(digits);
  if (amount === null) {
    statement.doubts.push(`Line ${field.line}: ${quote(text)} is not a readable balance.`);
    return null;
  }
  statement.account.currency ??= currencyCode(currency);
  return { date: swiftDate(date), amount: /d/i.test(mark) && amount > 0 ? negate(amount) : amount };
}

/** Banks that count 30 days to every month date their interest on 30 February. */
function swiftDate(digits: string): CalendarDate | null {
  const month = /(29|30)$/.test(digits) ? compactDate(`${digits.slice(0, 4)}01`) : null;
  return compactDate(digits) ?? (month && lastOfMonth(month));
}

function readEntry({ line, lines }: Field, notes: Field[]): RowFacts | null {
  // Some banks wrap the line before or within its amount.
  const match = ENTRY.exec((lines[0]?.includes(',') ? lines[0] : lines.join('')).trim());
  const [, value = '', posted = '', mark = '', digits = '', rest = ''] = match ?? [];
  const [valueDate, size] = [swiftDate(value), parsePlainAmount(digits)];
  if (valueDate === null || size === null) return null;

  const date = nearestDate(Number(posted.slice(-4, -2)), Number(posted.slice(-2)), valueDate) ?? valueDate;
  // RC reverses a credit, and so takes money out.
  const amount = /^(E?D|RC)$/i.test(mark) ? negate(size) : size;
  const [reference = '', bankId = ''] = rest.slice(4).split('//').map(tidy);
  const fallback = joinDescription([reference.replace('NONREF', ''), ...lines.slice(1)]) || tidy(rest);
  const description = joinDescription(notes.map((note) => describe(note.lines))) || fallback;
  return { ...exportRow(line, date, description, amount), ...(bankId && { bank_id: bankId }) };
}

/** Field 86 is free text, or numbered subfields (Germany, Poland), or slashed codes (the Netherlands). */
function describe(lines: string[]): string {
  const whole = lines.join('');
  const separator = /^(?:\d{3})?([?~^<>])\d\d/.exec(whole)?.[1];
  if (separator) {
    const subfields = whole.split(separator).slice(1);
    const text = (codes: RegExp): string =>
      subfields.map((subfield) => (codes.test(subfield) ? subfield.slice(2) : '')).join('');
    return joinDescription([text(/^3[23]/), text(/^00/), text(/^(2\d|6[0-3])/).replace(/[A-Z]{4}\+/g, ' ')]);
  }
  if (!/^\/[A-Z]{2,4}\//.test(whole)) return lines.join(' ');
  const name = /\/NAME\/([^/]*)|\/CNTP\/[^/]*\/[^/]*\/([^/]*)/.exec(whole);
  const remittance = /\/REMI\/(?:USTD\/\/|STRD\/CUR\/)?(.*?)(?:\/[A-Z]{4}\/|\/*$)/.exec(whole.slice(0, 1000));
  return joinDescription([name?.[1] ?? name?.[2], remittance?.[1]]) || whole;
}
