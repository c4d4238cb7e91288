import type { Ledger } from './assembly/ledger.ts';
import { findPositions, type PositionSeed } from './positions/find-positions.ts';
import type { Transaction } from './schema/ledger.ts';
import { verdictOn } from './tagging/decide.ts';
import type { Entry } from './tagging/entry.ts';
import type { Streams } from './tagging/streams.ts';
import { type Knowledge, weighRows } from './tagging/weigh-rows.ts';

/** The Book as the evidence has it, before a person re-tags anything. */
export interface TaggedLedger {
  /** Oldest first. */
  transactions: readonly Transaction[];
  positions: readonly PositionSeed[];
}

export function tagLedger(ledger: Ledger, knowledge: Knowledge): TaggedLedger {
  const excluded = new Set(ledger.statements.flatMap(({ statement }) => (statement.excluded ? statement.id : [])));
  const parts = weighRows(ledger, knowledge).map(({ entries, streams, lastDay }) => {
    const { positions, positionOf } = findPositions(entries, lastDay);
    const transactions = entries.map((entry) =>
      transactionOf(entry, streams, positionOf.get(entry), excluded.has(entry.row.statement_id)),
    );
    return { positions, transactions };
  });
  const transactions = parts.flatMap((part) => part.transactions);
  if (parts.length > 1) transactions.sort((a, b) => a.date.localeCompare(b.date));
  return { transactions, positions: parts.flatMap(({ positions }) => positions) };
}

function transactionOf(
  entry: Entry,
  streams: Streams,
  position: PositionSeed | undefined,
  excluded: boolean,
): Transaction {
  const { row, pair } = entry;
  const { tag, reason, tagged_by, rival, category } = verdictOn(entry);
  return {
    id: row.id,
    account_id: row.account_id,
    statement_id: row.statement_id,
    date: row.date,
    description: row.description,
    amount: row.amount,
    balance: row.balance,
    tag,
    tag_reason: reason,
    tagged_by,
    doubtful: rival !== null,
    rival_tag: rival?.tag ?? null,
    rival_reason: rival?.reason ?? null,
    category,
    stream_id: streams.of(entry)?.id ?? null,
    counterparty:
      position?.lender ?? counterpartyOf(pair && isReturn(entry) && !isReturn(pair) ? pair : entry, streams),
    position_id: position?.id ?? null,
    paired_with: pair?.row.id ?? null,
    counts_in: [],
    excluded,
    read_by: row.read_by,
    source: row.source,
  };
}

function isReturn(entry: Entry): boolean {
  const { tag } = verdictOn(entry);
  return tag === 'returned_payment' || tag === 'returned_deposit';
}

function counterpartyOf(entry: Entry, streams: Streams): string | null {
  const { counterparty } = verdictOn(entry);
  return counterparty === undefined ? (streams.of(entry)?.name ?? null) : counterparty;
}
