import { best, compareText, groupBy } from '../common/collections.ts';
import { dayNumber } from '../ledger/dates.ts';
import { absolute, type Cents } from '../ledger/money.ts';
import type { LedgerStatement } from './assembly/ledger.ts';
import { FEE_DELAY_DAYS, feeCounter, quotedAmount } from './fee-counts.ts';
import { idMaker } from './ids.ts';
import { dayRange } from './periods.ts';
import { holdsWords, normalise } from './rulebook/words.ts';
import type { ReturnedItem, Transaction } from './schema/ledger.ts';

type Item = Omit<ReturnedItem, 'id'> & { hasFee: boolean; hasMemo: boolean };

const STATEMENT_DAYS = 31;

/** The debt that a refused item of this amount and wording was a payment on. */
type DebtFinder = (amount: Cents | null, description: string) => string | null;

/** Each item that the bank refused, once, whether a return, a memo or a fee shows it, or all three. */
export function listReturnedItems(
  statements: readonly LedgerStatement[],
  transactions: readonly Transaction[],
): ReturnedItem[] {
  const relevant = transactions.filter(
    ({ tag }) => tag === 'returned_payment' || tag === 'nsf_fee' || tag === 'loan_payment',
  );
  const feesIn = feeCounter(transactions);
  const rowsByAccount = groupBy(relevant, ({ account_id }) => account_id);
  const items = [...groupBy(statements, ({ account }) => account.id)].flatMap(([accountId, own]) => {
    const rows = rowsByAccount.get(accountId) ?? [];
    const calendar = new ItemCalendar();
    for (const row of rows)
      if (row.tag === 'returned_payment' && row.category === 'returned_item') calendar.add(itemOf(row));
    const debtOf = debtFinder(rows);
    addMemos(calendar, own, debtOf);
    const fees = rows
      .filter(({ tag }) => tag === 'nsf_fee')
      .flatMap((fee) => Array<Transaction>(feesIn(fee)).fill(fee));
    addFees(calendar, fees, debtOf);
    return calendar.all();
  });
  const newId = idMaker('ret');
  return items
    .sort((a, b) => compareText(a.date, b.date))
    .map(({ hasFee, hasMemo, ...item }) => ({ id: newId(item.account_id, item.date, item.amount), ...item }));
}

class ItemCalendar {
  readonly #byDay = new Map<number, Item[]>();

  add(item: Item): void {
    const day = dayNumber(item.date);
    this.#byDay.set(day, [...(this.#byDay.get(day) ?? []), item]);
  }

  /** Oldest first. */
  around(day: number, before: number, after: number): Item[] {
    return dayRange(day - before, day + after).flatMap((each) => this.#byDay.get(each) ?? []);
  }

  all(): Item[] {
    return [...this.#byDay.values()].flat();
  }
}

function itemOf(row: Transaction): Item {
  const isFee = row.tag === 'nsf_fee';
  return {
    account_id: row.account_id,
    statement_id: row.statement_id,
    date: row.date,
    description: row.description,
    amount: isFee ? quotedAmount(row) : row.amount,
    posted: !isFee,
    position_id: row.position_id,
    transaction_ids: row.paired_with && !isFee ? [row.paired_with, row.id] : [row.id],
    excluded: row.excluded,
    source: row.source,
    hasFee: isFee,
    hasMemo: false,
  };
}

function debtFinder(rows: readonly Transaction[]): DebtFinder {
  const payments = rows.filter(({ tag }) => tag === 'loan_payment');
  const byAmount = groupBy(payments, ({ amount }): Cents | null => absolute(amount));
  return (amount, description) => {
    const words = normalise(description);
    const isNamed = (row: Transaction): number =>
      Number(holdsWords(words, normalise(row.counterparty ?? '').split(' ')[0] ?? ''));
    return best(byAmount.get(amount) ?? [], isNamed)?.position_id ?? null;
  };
}

function addMemos(calendar: ItemCalendar, statements: readonly LedgerStatement[], debtOf: DebtFinder): void {
  for (const { account, statement, refused } of statements) {
    for (const memo of refused) {
      const date = memo.date ?? statement.period_end;
      if (!date) continue;
      const amount = absolute(memo.amount);
      const reach = memo.date ? FEE_DELAY_DAYS : STATEMENT_DAYS;
      const posted = calendar
        .around(dayNumber(date), reach, FEE_DELAY_DAYS)
        .find((item) => !item.hasMemo && item.amount === amount);
      if (posted) {
        posted.hasMemo = true;
        continue;
      }
      calendar.add({
        account_id: account.id,
        statement_id: statement.id,
        date,
        description: memo.description,
        amount,
        posted: false,
        position_id: debtOf(amount, memo.description),
        transaction_ids: [],
        excluded: statement.excluded,
        source: { document_id: statement.document_id, ...memo.place },
        hasFee: false,
        hasMemo: true,
      });
    }
  }
}

/** Takes each fee once for every item that it charges for. */
function addFees(calendar: ItemCalendar, fees: readonly Transaction[], debtOf: DebtFinder): void {
  const joinsItem = (fee: Transaction, daysBack: number): boolean => {
    const quoted = quotedAmount(fee);
    const item = calendar
      .around(dayNumber(fee.date), daysBack, FEE_DELAY_DAYS)
      .find(({ hasFee, amount }) => !hasFee && (quoted === null || amount === quoted));
    if (!item) return false;
    item.hasFee = true;
    item.transaction_ids.push(fee.id);
    return true;
  };
  for (const fee of fees.filter((each) => !joinsItem(each, FEE_DELAY_DAYS))) {
    // Some banks charge for a statement's items on its last day.
    if (quotedAmount(fee) === null && joinsItem(fee, STATEMENT_DAYS)) continue;
    calendar.add({ ...itemOf(fee), position_id: debtOf(quotedAmount(fee), fee.description) });
  }
}
