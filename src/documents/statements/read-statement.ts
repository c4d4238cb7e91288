import { isDepositAccount } from '../../ledger/accounts.ts';
import type { ReadOptions } from '../facts.ts';
import type { Gap, StatementFacts } from '../statement-facts.ts';
import {
  closingBalanceGaps,
  conflictingBalanceGaps,
  dailyBalanceGaps,
  runningBalanceGaps,
} from './audit/balance-gaps.ts';
import { doubtsAbout } from './audit/doubts.ts';
import { totalGaps } from './audit/total-gaps.ts';
import { unreadLines } from './audit/unread-lines.ts';
import { type MoneyFormat, moneyFormat } from './audit/wording.ts';
import { type Product, productOf } from './details/account-type.ts';
import { currencyOf } from './details/currency.ts';
import type { Findings } from './explain.ts';
import type { Entry } from './layout/entries.ts';
import type { Figure } from './layout/figures.ts';
import { figuresInOverview, type Layout, type Part } from './layout/parts.ts';
import type { Table } from './layout/tables.ts';
import { ledgerFacts } from './ledger-facts.ts';
import { balanceCandidates } from './reading/balance-figures.ts';
import { type Calendar, settleCalendar, usualOrder } from './reading/calendar.ts';
import { chanceOfCard } from './reading/card-signs.ts';
import { chooseReading, type Material, type Reading } from './reading/choose-reading.ts';
import { dateCluesIn } from './reading/date-clues.ts';
import { sortRows } from './reading/sort-rows.ts';
import type { TokenLine } from './tokens/token-lines.ts';

export interface StatementOptions {
  date_order?: ReadOptions['date_order'];
  /** Overrules the guess, and with it the meaning of the signs. */
  account_type?: 'credit_card' | 'checking';
  /** Is told, line by line, why the pages were read as they were. */
  explain?: (line: string) => void;
}

/** What the accounts of one combined statement share. */
export interface Mailing {
  /** Its lines that are not rows. */
  freeLines: TokenLine[];
  /** The figures of overviews that list several accounts. */
  listed: Figure[];
  bank: string | null;
  holder: StatementFacts['holder'];
  last4: string | null;
  missingPages: Gap[];
}

/** All that one statement is read from. */
export interface Source {
  part: Part;
  tables: Table[];
  mailing: Mailing;
  layout: Layout;
}

/** A statement, with what its facts were drawn from. */
export interface ReadStatement {
  facts: StatementFacts;
  findings: Findings;
}

/** Reads one account over one period. Null when the part holds neither rows nor balances. */
export function readStatement(source: Source, options: StatementOptions): ReadStatement | null {
  const freeLines = source.part.lines.filter((line) => !source.layout.rowLines.has(line));
  const product = productFor(source, freeLines, options);
  const read = readAs(product, source, freeLines, options);
  const isCard = read && product.guessedFrom === 'nothing' && chanceOfCard(read.findings.reading) === 'high';
  return isCard ? readAs({ name: null, type: 'credit_card', guessedFrom: 'rows' }, source, freeLines, options) : read;
}

function readAs(
  product: Product,
  source: Source,
  freeLines: TokenLine[],
  options: StatementOptions,
): ReadStatement | null {
  const { part, tables, mailing, layout } = source;
  const linesByNearness = [...new Set([...freeLines, ...mailing.freeLines])];
  const account = accountOf(source, product, linesByNearness);
  const isDebt = !isDepositAccount(account.type);
  const calendar = calendarOf(source, linesByNearness, account.currency, options);

  const sorted = sortRows(tables, part.figures, calendar, isDebt, layout.look);
  const material = {
    ...sorted,
    ...balanceCandidates(withOwnOverviewLine(part, mailing), mailing.listed, sorted.rows, isDebt),
    isDebt,
  };
  const { best: reading, tried } = chooseReading(material);
  const ledger = ledgerFacts(reading, sorted.pending, isDebt);
  const hasRows = ledger.rows.length > 0 && (part.rows.length > 0 || ledger.reconciled !== null);
  if (reading.addsUp === null && !hasRows) return null;
  if (ledger.reconciled === null && !looksLikeStatement(source)) return null;

  const unread = unreadLines(freeLines, part.figures, tables);
  const money = moneyFormat(account.currency);
  const pages = [...new Set(part.lines.map((line) => line.page.number))];
  const facts = {
    account,
    holder: mailing.holder,
    period_start: calendar.start,
    period_end: calendar.end,
    ...ledger,
    gaps: [...arithmeticGaps(reading, material, part.figures, money), ...mailing.missingPages],
    doubts: doubtsAbout({ reading, calendar, unread, figures: part.figures, isDebt, product }),
    pages,
  };
  return { facts, findings: { account, pages, calendar, tables, reading, tried, money, look: layout.look } };
}

/** Its rows, or the loose lines that stand in for them. */
function entriesOf({ part, tables }: Source): Entry[] {
  return part.rows.length > 0 ? part.rows : tables.flatMap((table) => table.entries);
}

function productFor(source: Source, freeLines: TokenLine[], { account_type }: StatementOptions): Product {
  const { part, mailing } = source;
  const own = productOf(freeLines, entriesOf(source), part.account?.last4);
  if (account_type) {
    const agrees = isDepositAccount(account_type) === isDepositAccount(own.type);
    return { name: own.name, type: agrees ? own.type : account_type };
  }
  // A second card goes by the wording that came with the first.
  const shared = own.guessedFrom && own.guessedFrom !== 'mixed wording' ? productOf(mailing.freeLines, []) : null;
  return shared?.type === 'credit_card' ? { name: null, type: shared.type } : own;
}

function accountOf(
  { part, mailing }: Source,
  { name, type }: Product,
  linesByNearness: TokenLine[],
): StatementFacts['account'] {
  const balances = part.figures
    .filter(({ kind }) => kind === 'opening' || kind === 'closing')
    .map(({ token }) => token);
  const amounts = part.rows.slice(0, 100).flatMap(({ amount }) => amount ?? []);
  return {
    last4: part.account?.last4 ?? mailing.last4,
    name,
    bank: mailing.bank,
    type,
    currency: currencyOf([...balances, ...amounts], linesByNearness),
  };
}

function calendarOf(source: Source, lines: TokenLine[], currency: string | null, options: StatementOptions): Calendar {
  const { part, layout } = source;
  const rowDates = entriesOf(source)
    .map(({ date }) => date)
    .filter((date) => date !== null);
  const clues = dateCluesIn(layout.lines, lines, part.figures, rowDates);
  return settleCalendar(clues, usualOrder(clues, lines, currency), options.date_order);
}

/** The most precise first: a row, then a day, a section, and the statement as a whole. */
function arithmeticGaps(
  reading: Reading,
  { dailyBalances, pending, isDebt }: Material,
  figures: Figure[],
  money: MoneyFormat,
): Gap[] {
  return [
    ...runningBalanceGaps(reading, money),
    ...dailyBalanceGaps(reading, dailyBalances, money),
    // A printout's totals may or may not take in what is pending.
    ...(pending.length > 0 ? [] : totalGaps(reading, figures, isDebt, money)),
    ...closingBalanceGaps(reading, money),
    // A card's rewards have a previous and a new balance of their own.
    ...(isDebt ? [] : conflictingBalanceGaps(reading, figures, money)),
  ];
}

/** An invoice lists dated amounts too. Without balances, something else must speak of an account. */
function looksLikeStatement({ tables, mailing }: Source): boolean {
  const hasSides = tables.some(({ entries }) => entries.some(({ column }) => column === 'in' || column === 'out'));
  const isInvoice = mailing.freeLines.some(({ text }) =>
    /\b(invoice (no|number|date|#)|bill(ed)? to|unit price)/i.test(text),
  );
  return hasSides || !isInvoice;
}

/** Where an account has no summary of its own, its line in the overview of all accounts serves. */
function withOwnOverviewLine({ figures, account }: Part, { listed }: Mailing): Figure[] {
  if (!account || figures.some((figure) => !figure.listed && figure.kind === 'opening')) return figures;
  const own = figuresInOverview(listed, account);
  return new Set(own.map(({ line }) => line)).size === 1
    ? [...figures, ...own.map((figure) => ({ ...figure, listed: false }))]
    : figures;
}
