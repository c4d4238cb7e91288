import { lastFour } from '../../ledger/accounts.ts';
import { addDays, type CalendarDate } from '../../ledger/dates.ts';
import { absolute, type Cents, negate } from '../../ledger/money.ts';
import { UnreadableFile } from '../facts/facts.ts';
import type { StatementFacts } from '../facts/statement-facts.ts';
import { refuseTooManyRows } from '../limits.ts';
import { recordNumbers, unescapeMarkup } from '../sources/markup.ts';
import { joinDescription } from '../sources/tidy-text.ts';
import { type AccountPart, joinParts } from '../statements/exports/join-parts.ts';
import {
  blankStatement,
  CUT_SHORT,
  type ExportedStatements,
  exportRow,
  oldestFirst,
  unreadable,
  withReversalsProven,
} from '../statements/exports/statement.ts';
import { currencyCode } from '../values/currencies.ts';
import { parsePlainAmount } from '../values/money.ts';
import { parseDate } from '../values/resolve-date.ts';

/** An element as the XML parser gives it: text, or its children by name. */
type Xml = unknown;

const MESSAGE = /<(?:[\w.-]+:)?BkToCstmr(Stmt|AcctRpt|DbtCdtNtfctn)/;
const FORMATS: Record<string, string> = { AcctRpt: 'camt.052', Stmt: 'camt.053', DbtCdtNtfctn: 'camt.054' };
const REPORTS = new Set(['Stmt', 'Rpt', 'Ntfctn']);

export function camtFormat(text: string): string | null {
  return text.trimStart().startsWith('<') ? (FORMATS[MESSAGE.exec(text.slice(0, 20_000))?.[1] ?? ''] ?? null) : null;
}

export async function readCamt(text: string): Promise<ExportedStatements> {
  const source = text.replace(/<!--.*?(?:-->|$)/gs, (comment) => comment.replace(/[^\n]/g, ''));
  const offsets = [...source.matchAll(/<(?:[\w.-]+:)?Ntry[\s/>]/g)].map((match) => match.index);
  refuseTooManyRows(offsets.length);
  const numbers = recordNumbers(source, offsets).values();

  const parts = findReports(await parseXml(source)).map((report) => readReport(report, numbers));
  if (parts.length === 0) throw new UnreadableFile('This CAMT file holds no statement. Download it again.');
  if (!/<\/(?:[\w.-]+:)?BkToCstmr/.test(source)) parts.at(-1)?.statement.doubts.push(CUT_SHORT);
  return { statements: joinParts(parts), needs: null };
}

async function parseXml(text: string): Promise<Xml> {
  const { XMLParser } = await import('fast-xml-parser');
  const options = { removeNSPrefix: true, ignoreAttributes: false, parseTagValue: false, processEntities: false };
  try {
    return new XMLParser(options).parse(text);
  } catch {
    throw new UnreadableFile('This CAMT file is not well-formed XML, and may be cut short. Download it again.');
  }
}

/** Some banks wrap their messages in an envelope. */
function findReports(node: Xml): Xml[] {
  if (typeof node !== 'object' || node === null) return [];
  return Object.entries(node).flatMap(([name, child]) => (REPORTS.has(name) ? [child].flat() : findReports(child)));
}

function all(node: Xml, path: string): Xml[] {
  const childrenOf = (parent: Xml, name: string): Xml[] =>
    typeof parent === 'object' && parent !== null ? [(parent as Record<string, Xml>)[name] ?? []].flat() : [];
  return path.split('/').reduce((nodes: Xml[], name) => nodes.flatMap((one) => childrenOf(one, name)), [node]);
}

function textsAt(node: Xml, path: string): string[] {
  const texts = all(node, path).flatMap((found) => (typeof found === 'string' ? found : all(found, '#text')));
  return texts.map((text) => unescapeMarkup(String(text))).filter(Boolean);
}

/** The first text at any of the paths, which differ between versions of the standard. */
function textAt(node: Xml, ...paths: string[]): string {
  return paths.flatMap((path) => textsAt(node, path))[0] ?? '';
}

function dateAt(node: Xml, ...paths: string[]): CalendarDate | null {
  return parseDate(textAt(node, ...paths), 'year_first');
}

/** The indicator gives the direction as posted, on reversals too. */
function signedAmount(node: Xml): Cents | null {
  const amount = parsePlainAmount(textAt(node, 'Amt'));
  const indicator = textAt(node, 'CdtDbtInd').toUpperCase();
  if (amount === null || indicator === 'CRDT') return amount;
  return indicator === 'DBIT' ? negate(absolute(amount)) : null;
}

function readReport(report: Xml, numbers: Iterator<number>): AccountPart {
  const number = textAt(report, 'Acct/Id/IBAN', 'Acct/Id/Othr/Id', 'Acct/Id/PrtryAcct/Id', 'Acct/Id/BBAN');
  const statement = blankStatement({
    last4: lastFour(number),
    bank: textAt(report, 'Acct/Svcr/FinInstnId/Nm') || null,
    type: textAt(report, 'Acct/Tp/Cd') === 'SVGS' ? 'savings' : 'checking',
    currency: currencyCode(textAt(report, 'Acct/Ccy', 'Bal/Amt/@_Ccy', 'Ntry/Amt/@_Ccy')),
  });
  statement.holder.business = textAt(report, 'Acct/Ownr/Nm') || null;
  readBalances(report, statement);

  const entries = all(report, 'Ntry');
  const reportDate = statement.period_end ?? dateAt(report, 'CreDtTm');
  const reversals = new Set<number | undefined>();
  for (const entry of entries) {
    const line = numbers.next().value ?? 0;
    if (isReversal(entry)) reversals.add(line);
    readEntry(entry, line, reportDate, statement);
  }
  statement.rows = oldestFirst(withReversalsProven(statement, reversals));

  const count = textAt(report, 'TxsSummry/TtlNtries/NbOfNtries');
  if (count && Number(count) !== entries.length && statement.closing_balance === null) {
    statement.doubts.push(`The file announces ${count} entries and holds ${entries.length}.`);
  }
  return { statement, key: `${number} ${statement.account.currency}` };
}

function readBalances(report: Xml, statement: StatementFacts): void {
  const coded = (code: string): Xml[] =>
    all(report, 'Bal').filter((balance) => textAt(balance, 'Tp/CdOrPrtry/Cd', 'Tp/CdOrPrtry/Prtry', 'Tp/Cd') === code);
  // A statement split over several messages opens and closes its inner pages with interim balances.
  const interim = coded('ITBD');
  const [opened, previous, closed] = [coded('OPBD')[0], coded('PRCD')[0], coded('CLBD').at(-1)];
  const opening = opened ?? previous ?? (closed || interim.length > 1 ? interim.shift() : undefined);
  const closing = closed ?? interim.at(-1);
  statement.opening_balance = signedAmount(opening);
  statement.closing_balance = signedAmount(closing);
  if ((opening && statement.opening_balance === null) || (closing && statement.closing_balance === null)) {
    statement.doubts.push('A balance in this file is not readable.');
  }

  const openingDate = dateAt(opening, 'Dt/Dt', 'Dt/DtTm');
  const firstDay = openingDate && opening === previous ? addDays(openingDate, 1) : openingDate;
  statement.period_start = dateAt(report, 'FrToDt/FrDtTm') ?? firstDay;
  statement.period_end = dateAt(report, 'FrToDt/ToDtTm') ?? dateAt(closing, 'Dt/Dt', 'Dt/DtTm');
}

/** A batch is one row, as the bank posted it. */
function readEntry(entry: Xml, row: number, reportDate: CalendarDate | null, statement: StatementFacts): void {
  const written = textAt(entry, 'BookgDt/Dt', 'BookgDt/DtTm', 'ValDt/Dt', 'ValDt/DtTm', 'BookgDt', 'ValDt');
  const date = written ? parseDate(written, 'year_first') : reportDate;
  const amount = signedAmount(entry);
  if (amount === null) {
    statement.doubts.push(
      unreadable(row, 'amount with its direction', `${textAt(entry, 'Amt')} ${textAt(entry, 'CdtDbtInd')}`),
    );
    return;
  }

  const description = describe(entry, amount);
  const id = textAt(entry, 'AcctSvcrRef', 'NtryRef');
  if (/^(PDNG|INFO|FUTR)$/.test(textAt(entry, 'Sts/Cd', 'Sts')))
    statement.pending.push({ date, description, amount, place: { row } });
  else if (date === null) statement.doubts.push(unreadable(row, 'date', written));
  else statement.rows.push({ ...exportRow(row, date, description, amount), ...(id && { bank_id: id }) });

  const currency = currencyCode(textAt(entry, 'Amt/@_Ccy'));
  if (currency && currency !== statement.account.currency) {
    statement.doubts.push(`Line ${row} is in ${currency}, but the account is in ${statement.account.currency}.`);
  }
}

function isReversal(entry: Xml): boolean {
  return /^(true|1)$/i.test(textAt(entry, 'RvslInd'));
}

function describe(entry: Xml, amount: Cents): string {
  const details = all(entry, 'NtryDtls/TxDtls');
  const note = textAt(entry, 'AddtlNtryInf');
  if (details.length > 1) return note || `Batch of ${details.length} payments`;
  const party = amount > 0 !== isReversal(entry) ? 'RltdPties/Dbtr' : 'RltdPties/Cdtr';
  const parts = [
    isReversal(entry) ? 'Reversal' : '',
    textAt(details[0], `${party}/Nm`, `${party}/Pty/Nm`),
    ...textsAt(details[0], 'RmtInf/Ustrd'),
    textAt(details[0], 'RmtInf/Strd/CdtrRefInf/Ref'),
    textAt(details[0], 'AddtlTxInf'),
    note,
  ];
  return joinDescription(parts) || textAt(entry, 'BkTxCd/Prtry/Cd', 'AcctSvcrRef', 'NtryRef');
}
