import { lastFour } from '../../../ledger/accounts.ts';
import { type Cents, negate } from '../../../ledger/money.ts';
import type { ReadOptions } from '../../facts.ts';
import type { RowFacts, StatementFacts } from '../../statement-facts.ts';
import { currencyIn } from '../amounts.ts';
import { blankStatement, exportRow, quote, totalOf } from '../statement.ts';
import { splitByAccount } from './accounts.ts';
import type { Block } from './blocks.ts';
import { isCardPayment } from './directions.ts';
import { type Entry, readEntries, sectionNamed } from './entries.ts';
import { amountOf, commonest, textAt } from './grid.ts';
import { namesCard } from './headings.ts';
import { type Layout, moneyColumnsOf } from './layout.ts';
import { inPostingOrder, type Proof, proofOf } from './posting-order.ts';
import { mendRows } from './ragged-rows.ts';
import { type SignClues, settleSigns } from './signs.ts';
import type { TableSpelling } from './spelling.ts';
import { accountTypeIn, type Summary } from './summary.ts';

export interface Table {
  block: Block;
  layout: Layout;
  summary: Summary;
  spelling: TableSpelling;
  kind: ReadOptions['kind'];
}

export interface TableReading {
  statements: StatementFacts[];
  proof: Proof;
  /** Whether the file shows which way the money went. */
  directed: boolean;
}

/** Reads a table under one layout, into a statement for each account in it. */
export function readTable(table: Table): TableReading {
  const { block, layout, summary, spelling } = table;
  const mended = mendRows(block, layout);
  const sectionTitle = block.above.slice(-1).filter(sectionNamed);
  const read = readEntries([...sectionTitle, ...mended.rows], layout, spelling);
  const accounts = splitByAccount(read.entries).map((entries) => readAccount(entries, table));

  const [first, second] = accounts;
  if (first) first.statement.doubts = [...spelling.doubts, ...mended.doubts, ...read.doubts, ...first.statement.doubts];
  if (first && !second) {
    const opening = amountOf(summary.opening ?? '', spelling.mark) ?? read.opening;
    const closing = amountOf(summary.closing ?? '', spelling.mark) ?? read.closing;
    setBalances(first.statement, opening, closing, first.balancesOwed);
  }
  return {
    statements: accounts.map((account) => account.statement),
    proof: {
      holds: accounts.reduce((total, account) => total + account.proof.holds, 0),
      breaks: accounts.reduce((total, account) => total + account.proof.breaks, 0),
    },
    directed: accounts.some((account) => account.directed),
  };
}

interface AccountReading {
  statement: StatementFacts;
  proof: Proof;
  directed: boolean;
  balancesOwed: boolean;
}

function readAccount(entries: Entry[], table: Table): AccountReading {
  const account = describeAccount(entries, table);
  const clues: SignClues = { columns: columnsOf(table), isCard: account.type === 'credit_card' };
  const posted = postedEntries(entries);
  const signed = settleSigns(posted, clues);
  const isPosted = new Set(posted);
  const pending = new Set(entries.filter((one) => one.state === 'pending' && !isPosted.has(one)).map((one) => one.row));

  const statement = blankStatement(account);
  statement.holder.business = table.summary.holder;
  const [start = null, end = null] = table.summary.period.map(table.spelling.dateOf);
  statement.period_start = start;
  statement.period_end = end;
  statement.rows = signed.entries.map(toRow);
  statement.doubts = signed.doubts;
  if (pending.size > 0) {
    statement.pending = settleSigns(
      entries.map((entry) => ({ ...entry, balance: null })),
      clues,
    )
      .entries.filter((entry) => pending.has(entry.row))
      .map(({ date, description, amount, row }) => ({ date, description, amount, place: { row } }));
  }
  if (
    entries.some((entry) => entry.currency && entry.currency !== account.currency) &&
    proofOf(signed.entries).holds === 0
  ) {
    const others = entries.flatMap((entry) => (entry.currency !== account.currency && entry.currency) || []);
    statement.doubts.push(`Some rows name another currency (${quote([...new Set(others)].join(', '))}) than the rest.`);
  }
  return { statement, proof: proofOf(signed.entries), directed: signed.directed, balancesOwed: signed.balancesOwed };
}

function columnsOf({ block, layout }: Table): SignClues['columns'] {
  if ('amount' in layout.money) return 'single';
  return block.heading ? 'named' : 'unnamed';
}

/** Rows marked pending or failed have not posted, unless the posted rows' balances count them. */
function postedEntries(entries: Entry[]): Entry[] {
  const posted = entries.filter((entry) => entry.state === 'posted');
  if (posted.length === entries.length) return entries;
  const withBalance = entries.filter((entry) => entry.state === 'posted' || entry.balance !== null);
  return proofOf(inPostingOrder(withBalance)).breaks < proofOf(inPostingOrder(posted)).breaks ? withBalance : posted;
}

function describeAccount(entries: Entry[], table: Table): StatementFacts['account'] {
  const { block, layout, summary } = table;
  const labels = new Set(entries.map((entry) => entry.account));
  const label = (labels.size === 1 && entries[0]?.account) || null;
  const card = commonest(block.body.map((row) => textAt(row, layout.card)).filter(Boolean));
  const number = [label, summary.accountNumber, card].find(
    (text) => /\d{3}/.test(text ?? '') && !/\dE\+\d/.test(text ?? ''),
  );
  const headed = moneyColumnsOf(layout.money).map((column) => (block.heading ? textAt(block.heading, column) : ''));
  const written = commonest(entries.flatMap((entry) => entry.currency ?? []));
  return {
    last4: number ? lastFour(number) : null,
    name: label && /\p{L}{3}/u.test(label) && !/\d{6}/.test(label) ? label : null,
    bank: summary.bank,
    type: accountType(entries, label, table),
    currency: currencyIn(headed.join(' ')) ?? written ?? summary.currency,
  };
}

function accountType(entries: Entry[], label: string | null, table: Table): StatementFacts['account']['type'] {
  const { block, layout, summary, kind } = table;
  if (kind === 'card_statement') return 'credit_card';
  const named = accountTypeIn(label ?? '') ?? summary.accountType;
  if (kind === 'bank_statement') return named === 'savings' ? named : 'checking';
  if (named) return named;

  // A bank account shows its payments to a card with the issuer's thanks too, but as money out.
  const hasChecks = layout.check !== undefined;
  const cardHeading = block.heading !== null && !hasChecks && namesCard(block.heading);
  const cardOnEveryRow = layout.card !== undefined && block.body.every((row) => textAt(row, layout.card) !== '');
  const payments = entries.filter((entry) => isCardPayment(entry.description));
  const usualSign = commonest(
    entries.filter((entry) => !isCardPayment(entry.description)).map((entry) => Math.sign(entry.amount)),
  );
  const paidAgainstCharges = payments.length > 0 && payments.every((entry) => Math.sign(entry.amount) !== usualSign);
  const takesDeposits = entries.some(
    (entry) => /\b(deposit|payroll)\b/i.test(entry.description) && !/internet transfer/i.test(entry.description),
  );
  const isCard =
    (cardHeading && layout.balance === undefined) || ((cardOnEveryRow || paidAgainstCharges) && !takesDeposits);
  return isCard ? 'credit_card' : 'checking';
}

function toRow(entry: Entry): RowFacts {
  const row = exportRow(entry.row, entry.date, entry.description || entry.type, entry.amount);
  row.balance = entry.balance;
  if (/^\d*[1-9]\d*$/.test(entry.check.slice(0, 20))) row.check_number = entry.check;
  return row;
}

function setBalances(statement: StatementFacts, opening: Cents | null, closing: Cents | null, owed: boolean): void {
  const total = totalOf(statement.rows);
  const isCard = statement.account.type === 'credit_card';
  const unproven = isCard && statement.rows.every((row) => row.balance === null);
  const addsUpAsWritten = opening !== null && closing !== null && total !== 0 && opening + total === closing;
  const flip = owed || (unproven && !addsUpAsWritten && (closing ?? opening ?? 0) >= 0);
  statement.opening_balance = flip && opening !== null ? negate(opening) : opening;
  statement.closing_balance = flip && closing !== null ? negate(closing) : closing;
}
