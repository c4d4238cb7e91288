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
import { moneyFormat } from './audit/wording.ts';
import { productOf } from './details/account-type.ts';
import { currencyOf } from './details/currency.ts';
import { explainCalendar, explainReading, explainTable } from './explain.ts';
import type { Figure } from './layout/figures.ts';
import type { Layout, Part } from './layout/parts.ts';
import type { Table } from './layout/tables.ts';
import { ledgerFacts } from './ledger-facts.ts';
import { balanceCandidates } from './reading/balance-figures.ts';
import { settleCalendar } from './reading/calendar.ts';
import { chooseReading } from './reading/choose-reading.ts';
import { sortRows } from './reading/rows.ts';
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

/** Reads one account over one period. Null when the part holds neither rows nor balances. */
export function readStatement(
  part: Part,
  tables: Table[],
  mailing: Mailing,
  layout: Layout,
  options: StatementOptions,
): StatementFacts | null {
  const { figures } = part;
  const freeLines = part.lines.filter((line) => !layout.rowLines.has(line));
  const context = [...new Set([...freeLines, ...mailing.freeLines])];
  const entries = tables.flatMap((table) => table.entries);
  const product = productOf(freeLines, part.rows);
  const { name } = product;
  const overruled = options.account_type && isDepositAccount(options.account_type) !== isDepositAccount(product.type);
  const type = (overruled && options.account_type) || product.type;
  const isDebt = !isDepositAccount(type);
  const balances = figures.filter(({ kind }) => kind === 'opening' || kind === 'closing').map(({ token }) => token);
  const currency = currencyOf([...balances, ...entries.flatMap(({ amount }) => amount ?? [])], context);
  const rowDates = (part.rows.length > 0 ? part.rows : entries).flatMap(({ date }) => date ?? []);
  const calendar = settleCalendar(
    { lines: layout.lines, freeLines: context, figures, rowDates, currency },
    options.date_order,
  );

  const sorted = sortRows(tables, figures, calendar, isDebt);
  if (!sorted) return null;
  const candidates = balanceCandidates(withOwnOverviewLine(part, mailing), mailing.listed, sorted.rows, isDebt);
  const { best: reading, tried } = chooseReading({ ...sorted, ...candidates, isDebt });
  const ledger = ledgerFacts(reading, sorted, isDebt);
  const hasEnds = reading.opening !== null && reading.closing !== null;
  if (!hasEnds && (ledger.rows.length === 0 || (part.rows.length === 0 && ledger.reconciled === null))) return null;

  const money = moneyFormat(currency);
  const last4 = part.account?.last4 ?? mailing.last4;
  if (options.explain) {
    const title = `Statement from page ${part.lines[0]?.page.number}: ${type} account ${last4 ?? 'without a number'}.`;
    const lines = [explainCalendar(calendar), ...tables.map(explainTable), ...explainReading(reading, tried, money)];
    for (const line of [title, ...lines.map((text) => `  ${text}`)]) options.explain(line);
  }
  return {
    account: { last4, name, bank: mailing.bank, type, currency },
    holder: mailing.holder,
    period_start: calendar.start,
    period_end: calendar.end,
    ...ledger,
    gaps: [
      ...runningBalanceGaps(reading, money),
      ...dailyBalanceGaps(reading, sorted.dailyBalances, money),
      // A printout's totals may or may not take in what is pending.
      ...(sorted.pending.length > 0 ? [] : totalGaps(reading, figures, isDebt, money)),
      ...closingBalanceGaps(reading, money),
      // A card's rewards have a previous and a new balance of their own.
      ...(isDebt ? [] : conflictingBalanceGaps(reading, figures, money)),
      ...mailing.missingPages,
    ],
    doubts: doubtsAbout({
      reading,
      calendar,
      undated: sorted.undated,
      unread: unreadLines(freeLines, figures, tables),
      isDebt,
    }),
    pages: [...new Set(part.lines.map((line) => line.page.number))],
  };
}

function unreadLines(freeLines: TokenLine[], figures: Figure[], tables: Table[]): TokenLine[] {
  const read = new Set([
    ...figures.filter(({ kind }) => kind !== 'other').map(({ line }) => line),
    ...tables.flatMap(({ entries }) => entries.map(({ line }) => line)),
  ]);
  return freeLines.filter(
    (line) => line.tokens[0]?.kind === 'date' && line.tokens.at(-1)?.kind === 'money' && !read.has(line),
  );
}

/** Where an account has no summary of its own, its line in the overview of all accounts serves. */
function withOwnOverviewLine({ figures, account }: Part, { listed }: Mailing): Figure[] {
  if (!account || figures.some((figure) => !figure.listed && figure.kind === 'opening')) return figures;
  const own = listed.filter(({ line }) =>
    line.tokens.some(({ kind, text }) => kind === 'text' && text.includes(account.last4)),
  );
  return new Set(own.map(({ line }) => line)).size === 1
    ? [...figures, ...own.map((figure) => ({ ...figure, listed: false }))]
    : figures;
}
