import { toCents } from '../../ledger/money.ts';
import { reconcile } from '../../ledger/reconcile.ts';
import type { Ledger, LedgerRow, LedgerStatement } from '../assembly/ledger.ts';
import type { CorrectionOf, RecordedCorrection } from '../corrections.ts';
import { stableId } from '../ids.ts';
import { checkAgain } from './check-again.ts';
import { lost, type Shortfall, type Shortfalls } from './outcomes.ts';

/** Applies the corrections that change what was read, and checks each statement that they touch again. */
export function fixLedger(ledger: Ledger, corrections: readonly RecordedCorrection[]): Shortfalls {
  const shortfalls: Shortfalls = new Map();
  const asRead = new Map(ledger.statements.map((each) => [each, [...each.rows]]));
  for (const recorded of corrections) {
    const shortfall = applyFix(ledger, recorded);
    if (shortfall) shortfalls.set(recorded.id, shortfall);
  }
  for (const [each, rows] of asRead) if (each.statement.corrected) checkAgain(each, rows);
  return shortfalls;
}

function applyFix(ledger: Ledger, { id, correction }: RecordedCorrection): Shortfall | null {
  switch (correction.type) {
    case 'exclude_account':
      return excludeAccount(ledger, correction.account_id);
    case 'fix_row':
    case 'remove_row':
      return changeRow(ledger, correction);
    case 'add_row':
    case 'fix_balances': {
      const home = ledger.statements.find(({ statement }) => statement.id === correction.statement_id);
      if (!home) return lost('statement');
      if (correction.type === 'add_row') addRow(home, id, correction);
      else fixBalances(home, correction);
      home.statement.corrected = true;
      return null;
    }
    case 'confirm_statement':
      return confirm(ledger, correction);
    default:
      return null;
  }
}

/** Only the named doubts go, so one that a later reading raises is still shown. A gap is never a matter of opinion. */
function confirm(
  { statements }: Ledger,
  { statement_id, doubts }: CorrectionOf<'confirm_statement'>,
): Shortfall | null {
  const home = statements.find(({ statement }) => statement.id === statement_id);
  if (!home) return lost('statement');
  const open = home.statement.doubts.filter((doubt) => !doubts.includes(doubt));
  home.confirmed ||= open.length < home.statement.doubts.length;
  home.statement.doubts = open;
  return null;
}

function excludeAccount({ accounts, formerIds }: Ledger, accountId: string): Shortfall | null {
  const account =
    accounts.find(({ id }) => id === accountId) ?? accounts.find(({ id }) => id === formerIds.get(accountId));
  if (!account) return lost('account');
  account.excluded = true;
  for (const statement of account.statements) statement.excluded = true;
  return null;
}

function changeRow(ledger: Ledger, correction: CorrectionOf<'fix_row' | 'remove_row'>): Shortfall | null {
  const ids = [correction.transaction_id, ledger.formerIds.get(correction.transaction_id)];
  for (const wanted of ids) {
    for (const { statement, rows } of ledger.statements) {
      const index = rows.findIndex(({ id }) => id === wanted);
      if (index < 0) continue;
      if (correction.type === 'remove_row') rows.splice(index, 1);
      else rows[index] = fixed(rows[index] as LedgerRow, correction);
      statement.corrected = true;
      return null;
    }
  }
  return lost('row');
}

/** The row keeps its id, so that other corrections still find it. */
function fixed(row: LedgerRow, { date, description, amount, balance }: CorrectionOf<'fix_row'>): LedgerRow {
  return {
    ...row,
    date: date ?? row.date,
    description: description ?? row.description,
    amount: amount === undefined ? row.amount : toCents(amount),
    balance: balance === undefined ? row.balance : balance === null ? null : toCents(balance),
    read_by: 'person',
  };
}

function addRow(
  { account, statement, rows }: LedgerStatement,
  correctionId: string,
  added: CorrectionOf<'add_row'>,
): void {
  // Within its day, a missed row belongs where the running balance first breaks.
  const endOfDay = rows.findLastIndex(({ date }) => date <= added.date) + 1;
  const breaks = reconcile(statement.opening_balance, rows, null).firstBreak?.index;
  const index = breaks !== undefined && rows[breaks]?.date === added.date ? breaks : endOfDay;
  rows.splice(index, 0, {
    id: stableId('tx', 'added', correctionId),
    account_id: account.id,
    statement_id: statement.id,
    date: added.date,
    description: added.description,
    amount: toCents(added.amount),
    balance: null,
    read_by: 'person',
    source: { document_id: statement.document_id, ...(added.page && { page: added.page }) },
  });
}

function fixBalances(
  { statement }: LedgerStatement,
  { opening_balance, closing_balance }: CorrectionOf<'fix_balances'>,
): void {
  if (opening_balance !== undefined) statement.opening_balance = toCents(opening_balance);
  if (closing_balance !== undefined) statement.closing_balance = toCents(closing_balance);
}
