import Papa from 'papaparse';
import { type Cents, toUnits } from '../../ledger/money.ts';
import type { BookData } from '../../underwriting/book-data.ts';
import { type LedgerRow, ledgerRows } from './ledger-rows.ts';

/** Without it, Excel reads UTF-8 as Windows-1252. */
const BYTE_ORDER_MARK = '\uFEFF';

/** A leading apostrophe keeps a spreadsheet from running a description as a formula. */
function text(value: string | null | undefined): string {
  return (value ?? '').replace(/^(?=\s*[=+\-@＝＋－＠]|[\t\r])/, "'");
}

function amount(value: Cents | null): string {
  return value === null ? '' : toUnits(value).toFixed(2);
}

const COLUMNS: Record<string, (row: LedgerRow) => string | number | boolean> = {
  date: (row) => row.date,
  account: (row) => text(row.account?.label),
  description: (row) => text(row.description),
  amount: (row) => amount(row.amount),
  currency: (row) => row.account?.currency ?? '',
  balance: (row) => amount(row.balance),
  tag: (row) => row.tag,
  category: (row) => row.category,
  counterparty: (row) => text(row.counterparty),
  lender: (row) => text(row.position?.lender),
  counted: (row) => row.counted,
  in_true_revenue: (row) => row.counts_in.includes('true_revenue'),
  in_debt_payments: (row) => row.counts_in.includes('debt_payments'),
  statement: (row) => row.statementCheck,
  tag_reason: (row) => text(row.tag_reason),
  document: (row) => text(row.documentName),
  page: (row) => row.source.page ?? '',
  row: (row) => row.source.row ?? '',
  id: (row) => text(row.id),
};

/** Every transaction of a Book as CSV. */
export function transactionsCsv(book: BookData): string {
  const columns = Object.values(COLUMNS);
  const rows = ledgerRows(book).map((row) => columns.map((column) => column(row)));
  return `${BYTE_ORDER_MARK}${Papa.unparse([Object.keys(COLUMNS), ...rows])}\r\n`;
}
