import { type Cents, negate } from '../../../ledger/money.ts';
import type { MemoFacts, RowFacts, StatementFacts } from '../../facts/statement-facts.ts';
import { textsOf } from '../../sources/sheets/sheet.ts';
import { namesCard } from '../../tables/sheets/headings.ts';
import { amountOf } from '../../tables/sheets/sheet-values.ts';
import { sectionDirection } from '../../values/lexicon/flags.ts';
import { blankStatement, exportRow, totalOf } from '../exports/statement.ts';
import { splitByAccount } from './accounts.ts';
import { describeAccount } from './describe-account.ts';
import { type Entry, readEntries, sectionNamed } from './entries.ts';
import { inPostingOrder, isProven, proofOf } from './posting-order.ts';
import { mendRows } from './ragged-rows.ts';
import { type SignClues, type Signed, seemsToBeCard, settleSigns } from './signs.ts';
import type { Table, TableReading } from './table.ts';

const GUESSED_CARD =
  'The positive amounts look like purchases, so this was read as a card. If it is not one, mark it as a bank statement.';

interface Balances {
  opening: Cents | null;
  closing: Cents | null;
}

/** Reads a table under one layout, into a statement for each account in it. */
export function readTable(table: Table): TableReading {
  const { block, layout, summary, spelling } = table;
  const mended = mendRows(block, layout);
  const sectionTitle = block.above.slice(-1).filter(sectionNamed);
  const read = readEntries([...sectionTitle, ...mended.rows], layout, spelling);

  // Employees' cards have numbers of their own, but share one account.
  const sharesAccount = block.heading !== null && namesCard(block.heading);
  const groups = sharesAccount ? [read.entries] : splitByAccount(read.entries);
  // With several accounts in one table, nothing says whose the printed balances are.
  const printed = (cell: typeof summary.opening, inBody: Cents | null): Cents | null =>
    groups.length > 1 ? null : (amountOf(cell ?? '', spelling.mark) ?? inBody);
  const balances = { opening: printed(summary.opening, read.opening), closing: printed(summary.closing, read.closing) };
  const hasNegatives = read.entries.some((entry) => entry.amount < 0);
  const accounts = groups.map((entries) => readAccount(entries, table, balances, hasNegatives));

  const first = accounts[0]?.statement;
  if (first) first.doubts = [...spelling.doubts, ...mended.doubts, ...read.doubts, ...first.doubts];
  const proofs = accounts.map(({ signed }) => proofOf(signed.entries));
  return {
    table,
    statements: accounts.map(({ statement }) => statement),
    proof: {
      holds: proofs.reduce((total, proof) => total + proof.holds, 0),
      breaks: proofs.reduce((total, proof) => total + proof.breaks, 0),
    },
    directed: accounts.some(({ signed }) => signed.directed),
  };
}

function readAccount(
  written: Entry[],
  table: Table,
  balances: Balances,
  hasNegatives: boolean,
): { statement: StatementFacts; signed: Signed } {
  const entries = withUnbookedAsPending(written);
  const account = describeAccount(entries, table);
  const isUnnamed = !table.kind && !table.summary.accountType && !account.name && table.layout.check === undefined;
  const isGuessed = isUnnamed && account.type === 'checking' && seemsToBeCard(entries, layoutClues(table));
  if (isGuessed) account.type = 'credit_card';
  const clues = {
    ...layoutClues(table),
    isCard: account.type === 'credit_card',
    opening: balances.opening,
    hasNegatives,
  };
  const posted = postedEntries(entries);
  const signed = settleSigns(posted, clues);
  const [start = null, end = null] = table.summary.period.map(table.spelling.dateOf);
  const statement: StatementFacts = {
    ...blankStatement(account),
    holder: { business: table.summary.holder, people: [], address: null },
    period_start: start,
    period_end: end,
    ...signedBalances(balances, signed, clues.isCard),
    rows: signed.entries.map(toRow),
    pending: pendingItems(entries, new Set(posted), clues),
    doubts: [
      ...(isGuessed ? [GUESSED_CARD] : []),
      ...signed.doubts,
      ...currencyDoubts(signed.entries, account.currency),
    ],
  };
  return { statement, signed };
}

function layoutClues({ block, layout }: Table): Pick<SignClues, 'columns' | 'section'> {
  const title = block.above.slice(-1).flatMap(textsOf).join(' ');
  const pair = block.heading ? 'named' : 'unnamed';
  return { columns: 'amount' in layout.money ? 'single' : pair, section: sectionDirection(title) };
}

/** In any language, a status that only rows without a balance have means "not yet booked". */
function withUnbookedAsPending(entries: Entry[]): Entry[] {
  const booked = new Set(entries.filter(({ balance }) => balance !== null).map(({ status }) => status));
  const isUnbooked = ({ state, status }: Entry): boolean => state === 'posted' && status !== '' && !booked.has(status);
  if (booked.size === 0 || !entries.some(isUnbooked)) return entries;
  const rest = entries.filter((entry) => !isUnbooked(entry));
  if (
    rest.some(({ state, balance }) => state === 'posted' && balance === null) ||
    proofOf(inPostingOrder(rest)).breaks > 0
  )
    return entries;
  return entries.map((entry) => (isUnbooked(entry) ? { ...entry, state: 'pending' } : entry));
}

/** Rows marked pending or failed have not posted, unless the posted rows' balances count them. */
function postedEntries(entries: Entry[]): Entry[] {
  const posted = entries.filter((entry) => entry.state === 'posted');
  if (posted.length === entries.length) return entries;
  const withBalance = entries.filter((entry) => entry.state === 'posted' || entry.balance !== null);
  return proofOf(inPostingOrder(withBalance)).breaks < proofOf(inPostingOrder(posted)).breaks ? withBalance : posted;
}

function pendingItems(entries: Entry[], posted: Set<Entry>, clues: SignClues): MemoFacts[] {
  const rows = new Set(entries.filter((one) => one.state === 'pending' && !posted.has(one)).map((one) => one.row));
  if (rows.size === 0) return [];
  // Too few to show the file's sign convention by themselves, they are signed together with the rest.
  const withoutBalances = entries.map((entry) => ({ ...entry, balance: null }));
  return settleSigns(withoutBalances, clues)
    .entries.filter((entry) => rows.has(entry.row))
    .map(({ date, description, amount, row }) => ({ date, description, amount, place: { row } }));
}

function currencyDoubts(entries: Entry[], currency: string | null): string[] {
  const foreign = entries.find((entry) => entry.currency !== null && entry.currency !== currency);
  if (!foreign || isProven(proofOf(entries))) return [];
  return [`Line ${foreign.row} names ${foreign.currency}, but was read as ${currency} like the rest.`];
}

function toRow(entry: Entry): RowFacts {
  const row = exportRow(entry.row, entry.date, entry.description || entry.type, entry.amount);
  row.balance = entry.balance;
  if (/^0*[1-9]\d{0,11}$/.test(entry.check)) row.check_number = entry.check;
  return row;
}

/** Cards mostly print what is owed as a positive number. */
function signedBalances(
  { opening, closing }: Balances,
  { entries, balancesOwed }: Signed,
  isCard: boolean,
): Pick<StatementFacts, 'opening_balance' | 'closing_balance'> {
  const addsUpAsWritten = opening !== null && opening !== closing && opening + totalOf(entries) === closing;
  const unproven = isCard && !addsUpAsWritten && entries.every((entry) => entry.balance === null);
  const flip = balancesOwed || (unproven && (closing ?? opening ?? 0) >= 0);
  const signed = (balance: Cents | null): Cents | null => (flip && balance !== null ? negate(balance) : balance);
  return { opening_balance: signed(opening), closing_balance: signed(closing) };
}
