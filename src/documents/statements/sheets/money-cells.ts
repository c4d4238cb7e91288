import { absolute, add, type Cents, cents, subtract, ZERO } from '../../../ledger/money.ts';
import { type SheetRow, textAt } from '../../sources/sheets/sheet.ts';
import { type Layout, moneyColumnsOf } from '../../tables/sheets/layout.ts';
import { amountOf, countOf, isBlank } from '../../tables/sheets/sheet-values.ts';
import { currencyCode, currencyIn } from '../../values/currencies.ts';
import { flagDirection } from '../../values/lexicon/flags.ts';
import type { DecimalMark } from '../../values/money.ts';

/** A row's amount, the text that is no amount, or undefined when its money cells are empty. */
export type WrittenMoney = Cents | string | undefined;

function usedColumns(row: SheetRow, { money, currencyOfColumn }: Layout): number[] {
  const columns = currencyOfColumn ? [...currencyOfColumn.keys()] : moneyColumnsOf(money);
  return columns.filter((column) => !isBlank(row.cells[column]));
}

export function moneyReader(rows: SheetRow[], layout: Layout, mark: DecimalMark): (row: SheetRow) => WrittenMoney {
  const { money } = layout;
  const at = (row: SheetRow, column: number | undefined): Cents => amountOf(row.cells[column ?? -1], mark) ?? ZERO;
  // Some banks sign a whole column. Only a value against its column's habit is a reversal.
  const habit = (column: number | undefined): number =>
    countOf(rows, (row) => at(row, column) < 0) > countOf(rows, (row) => at(row, column) > 0) ? -1 : 1;
  const [debitHabit, creditHabit] = 'amount' in money ? [1, 1] : [habit(money.debit), habit(money.credit)];

  return (row) => {
    const used = usedColumns(row, layout);
    if (used.length === 0) return undefined;
    const bad = used.find((column) => amountOf(row.cells[column], mark) === null);
    if (bad !== undefined) return textAt(row, bad);
    const fee = absolute(at(row, money.fee));
    if (!('amount' in money))
      return cents(at(row, money.credit) * creditHabit - at(row, money.debit) * debitHabit - fee);
    // Where a flag gives the sign later, a fee makes a debit larger.
    const amount = at(row, used[0]);
    return amount > 0 && flagDirection(textAt(row, layout.direction)) < 0 ? add(amount, fee) : subtract(amount, fee);
  };
}

export function currencyOf(row: SheetRow, layout: Layout): string | null {
  const [column = -1] = usedColumns(row, layout);
  return (
    layout.currencyOfColumn?.get(column) ??
    currencyIn(textAt(row, column)) ??
    currencyCode(textAt(row, layout.currency))
  );
}
