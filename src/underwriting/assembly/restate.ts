import type { PrintedCheck } from '../../documents/facts/statement-facts.ts';
import { type Cents, negate } from '../../ledger/money.ts';
import type { CorrectionOf, RecordedCorrection } from '../corrections.ts';
import { assembleLedger, type Ledger, type LedgerStatement } from './ledger.ts';
import type { FiledStatement } from './readings.ts';

type Fix = CorrectionOf<'fix_statement'>;

/**
 * The ledger, after people's corrections to periods, banks and types of account. These decide which statements share
 * an account or overlap, so it is assembled again after each.
 */
export function assembleRestated(
  asRead: readonly FiledStatement[],
  corrections: readonly RecordedCorrection[],
): { ledger: Ledger; lostIds: string[] } {
  let readings = asRead;
  let ledger = assembleLedger(readings);
  const lostIds: string[] = [];
  for (const { id, correction } of corrections) {
    if (correction.type !== 'fix_statement') continue;
    const home = ledger.statements.find(({ statement }) => statement.id === correction.statement_id);
    if (!home) {
      lostIds.push(id);
      continue;
    }
    const inAccount = ledger.statements.filter(({ account }) => account === home.account);
    const origins = new Set(inAccount.map(({ reading }) => reading.facts));
    readings = readings
      .map((reading) => (origins.has(reading.facts) ? withAccount(reading, correction) : reading))
      .map((reading) => (reading.facts === home.reading.facts ? restated(reading, home, correction) : reading));
    ledger = assembleLedger(readings);
  }
  return { ledger, lostIds };
}

function withAccount(reading: FiledStatement, { bank, account_type }: Fix): FiledStatement {
  const { account } = reading;
  return { ...reading, account: { ...account, bank: bank ?? account.bank, type: account_type ?? account.type } };
}

function restated(reading: FiledStatement, { statement }: LedgerStatement, fix: Fix): FiledStatement {
  const { period_start, period_end } = fix;
  return {
    ...(fix.reverse_signs ? reversed(reading) : reading),
    period_start: period_start ?? reading.period_start,
    period_end: period_end ?? reading.period_end,
    period_inferred: reading.period_inferred && !period_start && !period_end,
    statementId: statement.id,
  };
}

function reversed(reading: FiledStatement): FiledStatement {
  const opposite = (amount: Cents | null): Cents | null => (amount === null ? null : negate(amount));
  return {
    ...reading,
    opening_balance: opposite(reading.opening_balance),
    closing_balance: opposite(reading.closing_balance),
    discrepancy: opposite(reading.discrepancy),
    rows: reading.rows.map((row) => ({ ...row, amount: negate(row.amount), balance: opposite(row.balance) })),
    gaps: reading.gaps.map((gap) => (gap.failed ? { ...gap, failed: reversedCheck(gap.failed) } : gap)),
    passed: reading.passed?.map(reversedCheck),
  };
}

function reversedCheck(check: PrintedCheck): PrintedCheck {
  if (check.days) return { ...check, printed: -check.printed, read: -check.read };
  return check.direction ? { ...check, direction: check.direction === 1 ? -1 : 1 } : check;
}
