import { readFileSync } from 'node:fs';
import type { StatementFacts } from '../../../src/documents/facts/statement-facts.ts';

/**
 * A fixture holds several cases. Each starts with `=== name`, then says what must be read on lines that start
 * with `>`: kind of account, last four digits, period, balances, and each row's day and amount. The pages follow.
 */
export function typedCases(file: string): { name: string; expected: string[]; text: string }[] {
  const source = readFileSync(new URL(`../fixtures/${file}`, import.meta.url), 'utf8');
  return source
    .split(/^=== /m)
    .slice(1)
    .map((block) => {
      const [name = '', ...lines] = block.split('\n');
      const expected = lines.filter((line) => line.startsWith('> ')).map((line) => withSortedRows(line.slice(2)));
      return { name, expected, text: lines.slice(expected.length).join('\n') };
    });
}

function withSortedRows(line: string): string {
  const [head, rows] = line.split(':');
  return rows === undefined ? line : `${head}: ${rows.trim().split(', ').sort().join(', ')}`.trim();
}

/** The same form, followed by anything that would send the statement to review. */
export function summarize(statement: StatementFacts): string[] {
  const { account, period_start, period_end, opening_balance, closing_balance, rows, pending } = statement;
  const money = (amount: number | null): string => (amount === null ? '-' : (amount / 100).toFixed(2));
  const head = [account.type, account.last4, period_start, period_end, money(opening_balance), money(closing_balance)];
  return [
    withSortedRows(
      `${head.map((value) => value ?? '-').join(' ')}: ${rows.map((row) => `${row.date.slice(5)} ${money(row.amount)}`).join(', ')}`,
    ),
    ...pending.map(({ amount }) => `pending ${money(amount)}`),
    ...(statement.reconciled ? [] : ['not reconciled']),
    ...statement.gaps.map(({ message }) => message),
    ...statement.doubts,
  ];
}
