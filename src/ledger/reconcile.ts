import { add, type Cents, subtract, sumOf, ZERO } from './money.ts';

export interface BalancedRow {
  amount: Cents;
  /** The balance printed after this row, where there is one. */
  balance: Cents | null;
}

export interface Reconciliation {
  /** Null when the statement prints nothing to check against. */
  reconciled: boolean | null;
  /** The printed closing balance less the one that the rows lead to. */
  discrepancy: Cents | null;
  /** The first row whose printed balance does not follow from the rows before it. */
  firstBreak: { index: number; expected: Cents; printed: Cents } | null;
}

/** Checks opening + rows = closing, and each running balance. Rows are in posting order. */
export function reconcile(opening: Cents | null, rows: readonly BalancedRow[], closing: Cents | null): Reconciliation {
  let running = opening;
  let checks = 0;
  let firstBreak: Reconciliation['firstBreak'] = null;
  for (const [index, { amount, balance }] of rows.entries()) {
    if (running !== null) running = add(running, amount);
    if (balance === null) continue;
    if (running !== null) {
      checks++;
      if (running !== balance) firstBreak ??= { index, expected: running, printed: balance };
    }
    running = balance;
  }

  if (opening !== null && closing !== null) {
    const total = sumOf(rows, (row) => row.amount);
    const discrepancy = subtract(closing, add(opening, total));
    return { reconciled: discrepancy === 0 && !firstBreak, discrepancy, firstBreak };
  }
  if (firstBreak)
    return { reconciled: false, discrepancy: subtract(firstBreak.printed, firstBreak.expected), firstBreak };
  if (running !== null && closing !== null && running !== closing) {
    return { reconciled: false, discrepancy: subtract(closing, running), firstBreak };
  }
  return checks > 0
    ? { reconciled: true, discrepancy: ZERO, firstBreak }
    : { reconciled: null, discrepancy: null, firstBreak };
}
