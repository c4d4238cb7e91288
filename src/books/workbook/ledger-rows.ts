import type { Account, BookData, Position, Statement, Transaction } from '../../underwriting/book-data.ts';
import { UNRECONCILED } from './wording.ts';

/** A transaction, with what its ids stand for. */
export interface LedgerRow extends Transaction {
  account: Account | undefined;
  position: Position | undefined;
  /** Whether it is part of the headline figures. */
  counted: boolean;
  statementCheck: string;
  documentName: string;
}

export function statementCheck(reconciled: Statement['reconciled']): string {
  if (reconciled === null) return 'Not checked';
  return reconciled ? 'Reconciled' : UNRECONCILED;
}

export function byId<Item extends { id: string }>(items: readonly Item[]): Map<string | null, Item> {
  return new Map(items.map((item) => [item.id, item]));
}

/** Each is made when it is asked for, since a Book may have half a million. */
export function ledgerRows({ parsed, analytics }: BookData): { count: number; itemAt(index: number): LedgerRow } {
  const [accounts, positions, documents] = [byId(parsed.accounts), byId(parsed.positions), byId(parsed.documents)];
  const statements = byId(parsed.accounts.flatMap((account) => account.statements));
  const headline = new Set(analytics.basis.account_ids);
  const rowOf = (transaction: Transaction): LedgerRow => ({
    account: accounts.get(transaction.account_id),
    position: positions.get(transaction.position_id),
    counted: !transaction.excluded && headline.has(transaction.account_id),
    statementCheck: statementCheck(statements.get(transaction.statement_id)?.reconciled ?? null),
    documentName: documents.get(transaction.source.document_id)?.name ?? '',
    ...transaction,
  });
  return { count: parsed.transactions.length, itemAt: (index) => rowOf(parsed.transactions[index] as Transaction) };
}
