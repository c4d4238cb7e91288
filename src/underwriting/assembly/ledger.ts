import { compareText, mostCommon, unique } from '../../common/collections.ts';
import type { MemoFacts } from '../../documents/facts/statement-facts.ts';
import type { AccountType } from '../../ledger/accounts.ts';
import { idMaker } from '../ids.ts';
import type { Account, Statement, Transaction, Warning } from '../schema/ledger.ts';
import { withoutEmptyMonths } from './empty-months.ts';
import { type AccountGroup, groupAccounts, usualCurrency } from './group-accounts.ts';
import { resolveOverlaps } from './overlaps.ts';
import type { FiledStatement } from './readings.ts';

/** A transaction before it is tagged. */
export type LedgerRow = Pick<
  Transaction,
  'id' | 'account_id' | 'statement_id' | 'date' | 'description' | 'amount' | 'balance' | 'read_by' | 'source'
>;

export interface LedgerStatement {
  /** A person has settled a doubt about its reading. */
  confirmed?: boolean;
  account: Account;
  statement: Statement;
  /** In posting order. */
  rows: LedgerRow[];
  refused: MemoFacts[];
  /** As its file gave it, before any correction. */
  reading: FiledStatement;
}

export interface Ledger {
  accounts: Account[];
  statements: LedgerStatement[];
  warnings: Warning[];
  /** Ids that an account and its rows had before a later file revealed its number, and what they are now. */
  formerIds: Map<string, string>;
}

const TYPE_LABELS: Record<AccountType, string> = {
  checking: 'Checking',
  savings: 'Savings',
  credit_card: 'Card',
  loan: 'Loan',
  other: 'Account',
};
const UNNUMBERED = 'acct_unnumbered';

export function assembleLedger(readings: readonly FiledStatement[]): Ledger {
  const ledger: Ledger = { accounts: [], statements: [], warnings: [], formerIds: new Map() };
  const ids = { statement: idMaker('st'), row: idMaker('tx') };
  for (const [account, group] of nameAccounts(groupAccounts(readings), usualCurrency(readings))) {
    const months = group.readings.map((reading) => withoutEmptyMonths(reading, group.readings));
    const { kept, findings } = resolveOverlaps(months.flatMap(({ parts }) => parts));
    findings.push(...months.flatMap((each) => each.findings));
    kept.sort((a, b) => compareText(`${a.period_start} ${a.period_end}`, `${b.period_start} ${b.period_end}`));
    const statements = kept.map((reading) => enter(account, reading, ids));
    keepCorrectedIds(statements);
    account.statements = statements.map(({ statement }) => statement);

    ledger.accounts.push(account);
    ledger.statements.push(...statements);
    ledger.warnings.push(...findings.map((finding) => ({ ...finding, account_id: account.id })));
    ledger.warnings.push(...assumptions(account, group));
    if (account.id !== UNNUMBERED && group.readings.some((reading) => reading.account.last4 === null)) {
      rememberFormerIds(ledger.formerIds, account, statements);
    }
  }
  return ledger;
}

/** Accounts that share a number are told apart by a suffix, in an order that does not depend on their periods. */
function nameAccounts(groups: readonly AccountGroup[], currency: string): [Account, AccountGroup][] {
  const named = groups.map((group): [Account, AccountGroup] => [accountOf(group, currency), group]);
  const sortKey = ({ type, id, name, bank, currency }: Account): string =>
    [Object.keys(TYPE_LABELS).indexOf(type), id, currency, name, bank].join(' ');
  named.sort(([a], [b]) => compareText(sortKey(a), sortKey(b)));

  const seen = new Map<string, number>();
  for (const [account] of named) {
    const count = (seen.get(account.id) ?? 0) + 1;
    seen.set(account.id, count);
    if (count === 1) continue;
    account.id += `_${count}`;
    account.label += ` (${account.name ?? count})`;
  }
  return named;
}

function accountOf({ last4, readings }: AccountGroup, usual: string): Account {
  const printed = readings.map(({ account }) => account);
  // An export often guesses its type; a statement prints it.
  const typed = readings.some(({ pages }) => pages.length > 0)
    ? readings.filter(({ pages }) => pages.length > 0)
    : readings;
  const type = mostCommon(typed.map(({ account }) => (account.type === 'other' ? null : account.type))) ?? 'other';
  return {
    id: last4 === null ? UNNUMBERED : `acct_${last4}`,
    label: last4 === null ? TYPE_LABELS[type] : `${TYPE_LABELS[type]} …${last4}`,
    last4,
    name: mostCommon(printed.map(({ name }) => name)),
    bank: mostCommon(printed.map(({ bank }) => bank)),
    type,
    currency: mostCommon(printed.map(({ currency }) => currency)) ?? usual,
    holder: holderOf(readings),
    excluded: false,
    statements: [],
  };
}

function holderOf(readings: readonly FiledStatement[]): Account['holder'] {
  const holders = readings.filter(({ excluded }) => !excluded).map(({ holder }) => holder);
  return {
    business: mostCommon(holders.map(({ business }) => business)),
    people: unique(holders.flatMap(({ people }) => people)).sort(),
    address: mostCommon(holders.map(({ address }) => address)),
  };
}

type IdMakers = Record<'statement' | 'row', ReturnType<typeof idMaker>>;

function enter(account: Account, reading: FiledStatement, ids: IdMakers): LedgerStatement {
  const statement: Statement = {
    id: ids.statement(account.id, reading.period_start, reading.period_end),
    document_id: reading.document.id,
    period_start: reading.period_start,
    period_end: reading.period_end,
    period_inferred: reading.period_inferred,
    opening_balance: reading.opening_balance,
    closing_balance: reading.closing_balance,
    reconciled: reading.reconciled,
    discrepancy: reading.discrepancy,
    gaps: reading.gaps.map(({ failed: _check, ...gap }) => gap),
    doubts: reading.doubts,
    pages: reading.pages,
    transaction_count: reading.rows.length,
    corrected: false,
    excluded: reading.excluded,
  };
  const rows = reading.rows.map(({ date, description, amount, balance, read_by, place, check_number }) => ({
    id: ids.row(account.id, date, amount),
    account_id: account.id,
    statement_id: statement.id,
    date,
    description: description || (check_number ? `Check ${check_number}` : ''),
    amount,
    balance,
    read_by,
    source: { document_id: statement.document_id, ...place },
  }));
  return { account, statement, rows, refused: reading.returned_items, reading };
}

function keepCorrectedIds(statements: LedgerStatement[]): void {
  for (const { statement, rows, reading } of statements) {
    const id = reading.statementId;
    if (!id || statements.some((other) => other.statement.id === id)) continue;
    statement.id = id;
    for (const row of rows) row.statement_id = id;
  }
}

function assumptions(account: Account, { assumed }: AccountGroup): Warning[] {
  const documents = unique(assumed.filter(({ excluded }) => !excluded).map(({ document }) => document));
  return documents.map(({ id, name }) => ({
    code: 'assumed_account',
    message: `${name} prints no account number. It is taken to be ${account.label}, since it fills a gap in that account.`,
    account_id: account.id,
    document_ids: [id],
  }));
}

function rememberFormerIds(former: Map<string, string>, account: Account, statements: LedgerStatement[]): void {
  const formerRowId = idMaker('tx');
  former.set(UNNUMBERED, account.id);
  for (const row of statements.flatMap(({ rows }) => rows)) {
    former.set(formerRowId(UNNUMBERED, row.date, row.amount), row.id);
  }
}
