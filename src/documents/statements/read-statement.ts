import { isDepositAccount } from '../../ledger/accounts.ts';
import type { ReadOptions } from '../facts/facts.ts';
import type { Gap, StatementFacts } from '../facts/statement-facts.ts';
import type { Figure } from '../tables/figures.ts';
import type { Layout } from '../tables/layout.ts';
import type { TokenLine } from '../tables/token-lines.ts';
import type { Entry } from '../tables/transactions/entries.ts';
import type { Table } from '../tables/transactions/find-tables.ts';
import {
  closingBalanceGaps,
  conflictingBalanceGaps,
  dailyBalanceChecks,
  dailyBalanceGaps,
  runningBalanceGaps,
} from './audit/balance-gaps.ts';
import { doubtsAbout } from './audit/doubts.ts';
import { passedTotals, totalGaps } from './audit/total-gaps.ts';
import { unreadLines } from './audit/unread-lines.ts';
import { type MoneyFormat, moneyFormat } from './audit/wording.ts';
import { type Product, productOf } from './details/account-type.ts';
import { currencyOf } from './details/currency.ts';
import type { Findings } from './explain.ts';
import { balanceCandidates } from './ledger/balance-figures.ts';
import { type Calendar, settleCalendar, usualOrder } from './ledger/calendar.ts';
import { chanceOfCard } from './ledger/card-signs.ts';
import { type CandidateLedger, chooseLedger, type LedgerInput } from './ledger/choose-ledger.ts';
import { dateCluesIn } from './ledger/date-clues.ts';
import { sortRows } from './ledger/sort-rows.ts';
import { ledgerFacts } from './ledger-facts.ts';
import { figuresInOverview, type Part } from './parts/cut-into-parts.ts';

export interface StatementOptions {
  date_order?: ReadOptions['date_order'];
  /** Overrules the guess, and with it the meaning of the signs. */
  account_type?: 'credit_card' | 'checking';
  /** Is told, line by line, why the pages were read as they were. */
  explain?: (line: string) => void;
}

/** What the accounts of one combined statement share. */
export interface Combined {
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
export interface StatementSource {
  part: Part;
  tables: Table[];
  combined: Combined;
  layout: Layout;
}

/** A statement, with what its facts were drawn from. */
export interface ReadStatement {
  facts: StatementFacts;
  findings: Findings;
}

/** Reads one account over one period. Null when the part holds neither rows nor balances. */
export function readStatement(source: StatementSource, options: StatementOptions): ReadStatement | null {
  const freeLines = source.part.lines.filter((line) => !source.layout.rowLines.has(line));
  const product = productFor(source, freeLines, options);
  const read = readAs(product, source, freeLines, options);
  const isCard = read && product.guessedFrom === 'nothing' && chanceOfCard(read.findings.reading) === 'high';
  return isCard ? readAs({ name: null, type: 'credit_card', guessedFrom: 'rows' }, source, freeLines, options) : read;
}

function readAs(
  product: Product,
  source: StatementSource,
  freeLines: TokenLine[],
  options: StatementOptions,
): ReadStatement | null {
  const { part, tables, combined, layout } = source;
  const linesByNearness = [...new Set([...freeLines, ...combined.freeLines])];
  const account = accountOf(source, product, linesByNearness);
  const isDebt = !isDepositAccount(account.type);
  const calendar = calendarOf(source, linesByNearness, account.currency, options);

  const sorted = sortRows(tables, part.figures, calendar, isDebt, layout.relaxed);
  const input = {
    ...sorted,
    ...balanceCandidates(withOwnOverviewLine(part, combined), combined.listed, sorted.rows, isDebt),
    isDebt,
  };
  const { best: reading, tried } = chooseLedger(input);
  const ledger = ledgerFacts(reading, sorted.pending, isDebt);
  const hasRows = ledger.rows.length > 0 && (part.rows.length > 0 || ledger.reconciled !== null);
  if (reading.addsUp === null && !hasRows) return null;
  if (ledger.reconciled === null && !looksLikeStatement(source)) return null;

  const unread = unreadLines(freeLines, part.figures, tables);
  const money = moneyFormat(account.currency);
  const pages = [...new Set(part.lines.map((line) => line.page.number))];
  const facts = {
    account,
    holder: combined.holder,
    period_start: calendar.start,
    period_end: calendar.end,
    ...ledger,
    gaps: [...arithmeticGaps(reading, input, part.figures, money), ...combined.missingPages],
    passed: [
      ...dailyBalanceChecks(reading, input.dailyBalances).filter(({ printed, read }) => printed === read),
      ...passedTotals(reading, part.figures, isDebt),
    ],
    doubts: doubtsAbout({ reading, calendar, unread, figures: part.figures, isDebt, product }),
    pages,
  };
  return { facts, findings: { account, pages, calendar, tables, reading, tried, money, relaxed: layout.relaxed } };
}

/** Its rows, or the loose lines that stand in for them. */
function entriesOf({ part, tables }: StatementSource): Entry[] {
  return part.rows.length > 0 ? part.rows : tables.flatMap((table) => table.entries);
}

function productFor(source: StatementSource, freeLines: TokenLine[], { account_type }: StatementOptions): Product {
  const { part, combined } = source;
  const own = productOf(freeLines, entriesOf(source), part.account?.last4);
  if (account_type) {
    const agrees = isDepositAccount(account_type) === isDepositAccount(own.type);
    return { name: own.name, type: agrees ? own.type : account_type };
  }
  // A second card goes by the wording that came with the first.
  const shared = own.guessedFrom && own.guessedFrom !== 'mixed wording' ? productOf(combined.freeLines, []) : null;
  return shared?.type === 'credit_card' ? { name: null, type: shared.type } : own;
}

function accountOf(
  { part, combined }: StatementSource,
  { name, type }: Product,
  linesByNearness: TokenLine[],
): StatementFacts['account'] {
  const balances = part.figures
    .filter(({ kind }) => kind === 'opening' || kind === 'closing')
    .map(({ token }) => token);
  const amounts = part.rows.slice(0, 100).flatMap(({ amount }) => amount ?? []);
  return {
    last4: part.account?.last4 ?? combined.last4,
    name,
    bank: combined.bank,
    type,
    currency: currencyOf([...balances, ...amounts], linesByNearness),
  };
}

function calendarOf(
  source: StatementSource,
  lines: TokenLine[],
  currency: string | null,
  options: StatementOptions,
): Calendar {
  const { part, layout } = source;
  const rowDates = entriesOf(source)
    .map(({ date }) => date)
    .filter((date) => date !== null);
  const clues = dateCluesIn(layout.lines, lines, part.figures, rowDates);
  return settleCalendar(clues, usualOrder(clues, lines, currency), options.date_order);
}

/** The most precise first: a row, then a day, a section, and the statement as a whole. */
function arithmeticGaps(
  reading: CandidateLedger,
  { dailyBalances, pending, isDebt }: LedgerInput,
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
function looksLikeStatement({ tables, combined }: StatementSource): boolean {
  const hasSides = tables.some(({ entries }) => entries.some(({ column }) => column === 'in' || column === 'out'));
  const isInvoice = combined.freeLines.some(({ text }) =>
    /\b(invoice (no|number|date|#)|bill(ed)? to|unit price)/i.test(text),
  );
  return hasSides || !isInvoice;
}

/** Where an account has no summary of its own, its line in the overview of all accounts serves. */
function withOwnOverviewLine({ figures, account }: Part, { listed }: Combined): Figure[] {
  if (!account || figures.some((figure) => !figure.listed && figure.kind === 'opening')) return figures;
  const own = figuresInOverview(listed, account);
  return new Set(own.map(({ line }) => line)).size === 1
    ? [...figures, ...own.map((figure) => ({ ...figure, listed: false }))]
    : figures;
}
