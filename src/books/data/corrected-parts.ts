import { inCurrencyUnits } from '../../ledger/currency-units.ts';
import type { Fields } from '../../platform/stale.ts';
import { type BookData, statementSchema, transactionSchema } from '../../underwriting/book-data.ts';
import type { Correction } from '../../underwriting/corrections.ts';

const statementFields = statementSchema.pick({ opening_balance: true, closing_balance: true, transaction_count: true });
const rowFields = transactionSchema.pick({ date: true, description: true, amount: true, balance: true });

/** The parts of a Book that a correction replaces, as callers read them. Its sender may say how it saw any of them. */
export function partsReplacedBy({ parsed, analytics }: BookData, correction: Correction): Fields {
  const idOf = (key: string): unknown => (correction as Fields)[key];
  const statement = parsed.accounts
    .flatMap(({ statements }) => statements)
    .find(({ id }) => id === idOf('statement_id'));
  const row = parsed.transactions.find(({ id }) => id === idOf('transaction_id'));
  const position = parsed.positions.find(({ id }) => id === idOf('position_id'));
  return {
    statement: statement && inCurrencyUnits(statementFields, statementFields.parse(statement)),
    row: row && inCurrencyUnits(rowFields, rowFields.parse(row)),
    position: position && { lender: position.lender, type: position.type, status: position.status },
    business: parsed.business,
    owners: parsed.owners,
    revenue: analytics.basis.revenue,
  };
}
