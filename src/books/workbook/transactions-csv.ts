import { textStream } from '../../platform/text-stream.ts';
import type { BookData } from '../../underwriting/book-data.ts';
import { amount, type CsvColumns, csvLines, text } from './csv.ts';
import { type LedgerRow, ledgerRows } from './ledger-rows.ts';

const COLUMNS: CsvColumns<LedgerRow> = {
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
export function transactionsCsv(book: BookData): ReadableStream<Uint8Array> {
  return textStream(csvLines(COLUMNS, ledgerRows(book)));
}
