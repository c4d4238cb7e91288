import { type AccountType, lastFour } from '../../ledger/accounts.ts';
import { addDays, type CalendarDate } from '../../ledger/dates.ts';
import { type Cents, negate } from '../../ledger/money.ts';
import { UnreadableFile } from '../facts/facts.ts';
import type { RowFacts, StatementFacts } from '../facts/statement-facts.ts';
import { refuseTooManyRows } from '../limits.ts';
import { recordNumbers, unescapeMarkup } from '../sources/markup.ts';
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
} from '../statements/exports/statement.ts';
import { currencyCode } from '../values/currencies.ts';
import { parsePlainAmount } from '../values/money.ts';
import { compactDate, parseDate } from '../values/resolve-date.ts';

// SGML leaves out end tags and banks bend both dialects, so elements are looked up in the text, not in a tree.
const STATEMENT = /<(?:\w+:)?(CC|INV|LOAN)?STMTRS>/gi;
const TRANSACTION = /<(?:LOAN)?STMTTRN(P?)>/gi;
const AFTER_TRANSACTION = /<\/(?:LOAN)?STMTTRNP?>|<\/BANKTRANLIST|<LEDGERBAL>/i;
/** A CDATA section, or text up to the next tag. */
const FIELD_VALUE = /\s*(?:<!\[CDATA\[(.{0,2000}?)\]\]>|((?:[^<]|<(?![a-z/!])){0,2000}))/;
const DEBIT_TYPES = /^(DEBIT|CHECK|FEE|SRVCHG|DIRECTDEBIT|POS|PAYMENT|REPEATPMT|CASH)$/i;
const CREDIT_TYPES = /^(CREDIT|DEP|DIRECTDEP)$/i;
const ACCOUNT_TYPES = new Map<string, AccountType>([
  ['CC', 'credit_card'],
  ['CREDITCARD', 'credit_card'],
  ['INV', 'other'],
  ['LOAN', 'loan'],
  ['CREDITLINE', 'loan'],
  ['SAVINGS', 'savings'],
  ['MONEYMRKT', 'savings'],
  ['CD', 'savings'],
]);

interface Element {
  /** What the tag's name holds beside its stem: `CC` for a card statement, `P` for a pending row. */
  variant: string;
  offset: number;
  text: string;
}

export function isOfx(text: string): boolean {
  return /^\s*OFXHEADER|<(\w+:)?OF[XC][\s>]/i.test(text.slice(0, 4000));
}

export function readOfx(text: string): ExportedStatements {
  const found = elements(text, STATEMENT);
  const statements = found.length === 0 && /<STMTTRN>/i.test(text) ? [{ variant: '', offset: 0, text }] : found;
  if (statements.length === 0) {
    const reason = field(text, 'MESSAGE');
    const said = reason && /<SEVERITY>\s*ERROR/i.test(text) ? ` The bank answered ${quote(reason)}.` : '';
    throw new UnreadableFile(`This OFX file holds no statement.${said} Download it again.`);
  }

  const records = statements.map((statement) => elements(statement.text, TRANSACTION, statement.offset));
  const offsets = records.flat().map((record) => record.offset);
  refuseTooManyRows(offsets.length);
  const numbers = new Map(recordNumbers(text, offsets).map((number, at) => [offsets[at], number]));
  const organisation = field(text, 'ORG');
  const parts = statements.map((element, at): AccountPart => {
    const statement = readHead(element);
    statement.account.bank = /\p{L}{3}/u.test(organisation) ? organisation : null;
    readRows(statement, records[at] ?? [], numbers);
    return {
      statement,
      key: `${field(element.text, 'ACCTID')} ${statement.account.type} ${statement.account.currency}`,
    };
  });
  if (!/<\/(\w+:)?(OF[XC]|\w*STMTRS)>/i.test(statements.at(-1)?.text ?? ''))
    parts.at(-1)?.statement.doubts.push(CUT_SHORT);
  return { statements: joinParts(parts), needs: null };
}

/** Each element runs to the start of the next. */
function elements(text: string, start: RegExp, base = 0): Element[] {
  return [...text.matchAll(start)].map((match, at, all) => ({
    variant: match[1]?.toUpperCase() ?? '',
    offset: base + match.index,
    text: text.slice(match.index, all[at + 1]?.index),
  }));
}

const fieldPatterns = new Map<string, RegExp>();

function field(text: string, name: string): string {
  const pattern = fieldPatterns.get(name) ?? new RegExp(`<${name}>${FIELD_VALUE.source}`, 'is');
  fieldPatterns.set(name, pattern);
  const [, literal, escaped = ''] = pattern.exec(text) ?? [];
  return literal === undefined ? unescapeMarkup(escaped) : tidy(literal);
}

function dateOf(text: string): CalendarDate | null {
  return (
    compactDate(/^\d{8}|^\d{6}$/.exec(text)?.[0] ?? '') ??
    (/^\d{4}\D/.test(text) ? parseDate(text, 'year_first') : null)
  );
}

/**
 * The standard's end is exclusive, and a date alone means midnight. Yet many banks write the last day itself that way,
 * so only the first of a month is taken for the day after. A row on that day still extends the period.
 */
function lastDayOf(end: string, start: CalendarDate | null): CalendarDate | null {
  const date = dateOf(end);
  return date && date !== start && /^\d{6}010*(\D|$)/.test(end) ? addDays(date, -1) : date;
}

function readHead({ variant, text }: Element): StatementFacts {
  const statement = blankStatement({
    last4: lastFour(field(text, 'ACCTID')),
    type: ACCOUNT_TYPES.get(variant || field(text, 'ACCTTYPE').toUpperCase()) ?? 'checking',
    currency: currencyCode(field(text, 'CURDEF')),
  });
  statement.period_start = dateOf(field(text, 'DTSTART'));
  statement.period_end = lastDayOf(field(text, 'DTEND'), statement.period_start);

  const ledger = /<LEDGERBAL>(.*?)(<\/LEDGERBAL>|<AVAILBAL>|$)/is.exec(text)?.[1] ?? '';
  const asOf = dateOf(field(ledger, 'DTASOF'));
  // Many banks give the balance on the day of the download, which says nothing about an earlier period.
  const isLater = asOf !== null && statement.period_end !== null && asOf > addDays(statement.period_end, 1);
  if (!isLater) statement.closing_balance = parsePlainAmount(field(ledger, 'BALAMT'));
  if (!isLater) statement.period_end ??= asOf;
  if (/<INVTRAN>/i.test(text))
    statement.doubts.push('This is an investment account. Its trades and income were not read.');
  return statement;
}

function readRows(statement: StatementFacts, records: Element[], numbers: Map<number | undefined, number>): void {
  const typed: { row: RowFacts; type: string }[] = [];
  for (const record of records) {
    const text = record.text.split(AFTER_TRANSACTION, 1)[0] ?? '';
    const number = numbers.get(record.offset) ?? 0;
    const written = field(text, 'DTPOSTED') || field(text, 'DTUSER') || field(text, 'DTTRAN');
    const [date, amount] = [dateOf(written), parsePlainAmount(field(text, 'TRNAMT'))];
    const type = field(text, 'TRNTYPE');
    const description = joinDescription([field(text, 'EXTDNAME'), field(text, 'NAME'), field(text, 'MEMO')]) || type;

    if (amount === null) statement.doubts.push(unreadable(number, 'amount', field(text, 'TRNAMT')));
    else if (record.variant === 'P' || type === 'HOLD')
      statement.pending.push({ date, description, amount, place: { row: number } });
    else if (date === null) statement.doubts.push(unreadable(number, 'date', written));
    else typed.push({ row: { ...exportRow(number, date, description, amount), ...references(text) }, type });
    statement.doubts.push(...recordDoubts(text, number, statement.account.currency));
  }

  const flip = wronglySigned(typed.map(({ row, type }) => ({ amount: row.amount, type })));
  if (flip.includes(true))
    statement.doubts.push('The signs of the amounts contradict their types. The types were followed.');
  statement.rows = oldestFirst(typed.map(({ row }, at) => (flip[at] ? { ...row, amount: negate(row.amount) } : row)));
}

function references(text: string): Pick<RowFacts, 'bank_id' | 'check_number'> {
  const [id, check] = [field(text, 'FITID'), field(text, 'CHECKNUM')];
  return { ...(id && { bank_id: id }), ...(/[1-9]/.test(check) && { check_number: check }) };
}

function recordDoubts(text: string, number: number, currency: string | null): string[] {
  const doubts: string[] = [];
  const own = /<CURRENCY>/i.test(text) ? currencyCode(field(text, 'CURSYM')) : null;
  if (own && currency && own !== currency)
    doubts.push(`Line ${number} is in ${own}, but the account is in ${currency}.`);
  if (field(text, 'CORRECTFITID')) doubts.push(`Line ${number} corrects an earlier row, which may now count twice.`);
  return doubts;
}

/** The amount should carry the sign. Some banks leave it off, and some card issuers reverse it. */
function wronglySigned(rows: { amount: Cents; type: string }[]): boolean[] {
  const debits = rows.filter((row) => /^DEBIT$/i.test(row.type) && row.amount !== 0);
  if (debits.length === 0 || debits.some((row) => row.amount < 0)) return [];
  if (rows.every((row) => row.amount >= 0)) return rows.map((row) => DEBIT_TYPES.test(row.type));
  const credits = rows.filter((row) => CREDIT_TYPES.test(row.type));
  return credits.length > 0 && credits.every((row) => row.amount <= 0) ? rows.map(() => true) : [];
}
