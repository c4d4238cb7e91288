import type { StatementFacts } from '../../../src/documents/facts/statement-facts.ts';
import type { TrueStatement } from './ledgers.ts';

/** What must match between a statement as it was made and as it was read. */
export function expectedOf({ number, start, end, opening, closing, rows }: TrueStatement) {
  return {
    last4: number.slice(-4),
    period: [start, end],
    balances: [opening, closing],
    rows: rows.map(({ date, amount, description }) => `${date} ${amount} ${description.join(' ')}`).sort(),
    reconciled: true,
    gaps: [],
    doubts: [],
  };
}

export function foundIn({
  account,
  period_start,
  period_end,
  opening_balance,
  closing_balance,
  rows,
  reconciled,
  gaps,
  doubts,
}: StatementFacts) {
  return {
    last4: account.last4,
    period: [period_start, period_end],
    balances: [opening_balance, closing_balance],
    rows: rows
      .map(
        ({ date, amount, description }) =>
          `${date} ${amount} ${description.replace(/ (Debit|Credit)(?= |$)(?<!^ACH \w+)/, '')}`,
      )
      .sort(),
    reconciled,
    gaps,
    doubts,
  };
}
