import { best } from '../../common/collections.ts';
import { absolute, formatMoney, sumOf } from '../../ledger/money.ts';
import { sayDay } from '../../ledger/phrasing.ts';
import type { Transaction } from '../schema/ledger.ts';
import type { Tag } from '../schema/tags.ts';
import { type Doubt, type Side, tagOn } from './doubts.ts';

export interface Worded {
  text: string;
  reason: string;
  /** The side that a yes takes. */
  yes: Side;
  labels: Record<Side, string>;
  /** Each side as a clause: "the $900 from Alder is a sale". */
  clauses: Record<Side, string>;
}

const INSTEAD_OF_A_SALE: Partial<Record<Tag, string>> = {
  loan_disbursement: 'borrowed money',
  internal_transfer: 'the business’s own money',
  owner_contribution: 'the owner’s money or other capital',
  returned_payment: 'a payment that came back',
  refund: 'a refund',
  interest: 'interest',
};

export function wordDoubt({ rows }: Doubt, currency: string): Worded {
  const largest = best(rows, ({ amount }) => Math.abs(amount)) as Transaction;
  const reason = `${largest.tag_reason}. Reason to ask: ${largest.rival_reason?.replace(/^[A-Z](?=[a-z ])/, (first) => first.toLowerCase())}.`;
  const [credits, debits] = [rows.filter(({ amount }) => amount > 0), rows.filter(({ amount }) => amount <= 0)];
  const isOne = rows.length === 1;
  const [is, Is] = isOne ? ['is', 'Is'] : ['are', 'Are'];
  const whether = (subject: string, what: string, yes: Side, no: string): Worded => {
    const side = <Value>(onYes: Value, onNo: Value): Record<Side, Value> =>
      yes === 'better' ? { better: onYes, worse: onNo } : { worse: onYes, better: onNo };
    const clauses = side(`${subject} ${is} ${what}`, `${subject} ${is} not ${what}`);
    return { text: `${Is} ${subject} ${what}?`, reason, yes, labels: side(`Yes, ${what}`, `No, ${no}`), clauses };
  };

  if (debits.length === 0) {
    const instead = INSTEAD_OF_A_SALE[tagOn('worse', largest)] ?? 'something else';
    return whether(sayRows(credits, currency), isOne ? 'a sale' : 'sales', 'better', instead);
  }
  const areDebts = debits.some((row) => tagOn('worse', row) === 'loan_payment');
  if (credits.length > 0) {
    const subject = `${sayRows(credits, currency)} and ${sayRows(debits, currency)}`;
    return whether(
      subject,
      areDebts ? 'a debt and its repayment' : 'something other than sales and expenses',
      'worse',
      'sales and expenses',
    );
  }
  const what = areDebts ? (isOne ? 'a debt payment' : 'debt payments') : `${isOne ? 'a sale' : 'sales'} taken back`;
  return whether(sayRows(debits, currency), what, 'worse', isOne ? 'an expense' : 'expenses');
}

/** Rows of one party and one direction. */
function sayRows(rows: readonly Transaction[], currency: string): string {
  const [{ amount, counterparty, date, category }] = rows as [Transaction];
  const money = (own: readonly Transaction[]): string =>
    formatMoney(absolute(sumOf(own, (row) => row.amount)), currency).replace(/\.00$/, '');
  const party = counterparty ? ` ${amount > 0 ? 'from' : 'to'} ${counterparty}` : '';
  const noun = category === 'wire' || category === 'check' ? category : amount > 0 ? 'deposit' : 'debit';
  if (rows.length === 1) return `the ${money(rows)}${party || ` ${noun}`} on ${sayDay(date)}`;
  return rows.every((row) => row.amount === amount)
    ? `the ${rows.length} ${noun}s of ${money(rows.slice(0, 1))}${party}`
    : `the ${rows.length} ${noun}s${party} (${money(rows)} in all)`;
}
