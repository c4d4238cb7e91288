import { cents, formatMoney } from '../../../ledger/money.ts';
import { sayDate } from '../../../ledger/phrasing.ts';
import type { Row } from '../ledger/rows.ts';

export type MoneyFormat = (amount: number) => string;

export function moneyFormat(currency: string | null): MoneyFormat {
  return (amount) => (currency ? formatMoney(cents(amount), currency) : formatMoney(cents(amount)).replace('$', ''));
}

export function countOf(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Names a row so that a person can find it on the page. */
export function nameOfRow({ date, entry }: Row): string {
  const description = entry.description.length > 40 ? `${entry.description.slice(0, 39)}…` : entry.description;
  return description
    ? `"${description}" of ${sayDate(date)} on page ${entry.line.page.number}`
    : `the row of ${sayDate(date)} on page ${entry.line.page.number}`;
}
