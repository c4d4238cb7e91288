import { groupBy } from '../../common/collections.ts';
import type { Correction } from '../corrections.ts';
import type { Transaction } from '../schema/ledger.ts';

// A person who corrects every row of a stream means the stream. So its rows in statements added later follow.

export type StreamCorrection = Extract<
  Correction,
  { type: 'retag' | 'rename_counterparty' | 'assign_position' | 'create_position' }
>;
type Reach = NonNullable<StreamCorrection['covers']>;

export function canCoverStreams(correction: Correction): correction is StreamCorrection {
  const { type } = correction;
  return type === 'retag' || type === 'rename_counterparty' || type === 'assign_position' || type === 'create_position';
}

function keyOf(reach: Reach, { stream_id, amount }: Transaction): string | null {
  return stream_id && (reach === 'party' ? stream_id : `${stream_id} ${amount}`);
}

/** Says, unless the caller has, how far a new correction reaches in the Book as it now stands. */
export function withReach(transactions: readonly Transaction[], correction: Correction): Correction {
  if (!canCoverStreams(correction) || correction.covers) return correction;
  if (correction.type === 'retag' && correction.suggested_by_model) return correction;
  const ids = new Set(correction.transaction_ids);
  const chosen = transactions.filter(({ id }) => ids.has(id));
  // A stream may be corrected a row at a time, and is whole with its last.
  const isAlready = ({ tagged_by, tag, position_id }: Transaction): boolean =>
    tagged_by === 'person' &&
    (correction.type === 'retag'
      ? tag === correction.tag
      : correction.type === 'assign_position' && position_id === correction.position_id);

  const isWhole = (reach: Reach): boolean => {
    const streams = groupBy(chosen, (row) => keyOf(reach, row));
    streams.delete(null);
    const members = transactions.filter((row) => !row.excluded && streams.has(keyOf(reach, row)));
    // A lone row speaks for its party if it is a debt, a name or the answer to a question. Otherwise it may be an exception.
    const speaksForParty =
      correction.type !== 'retag' ||
      chosen.some((row) => row.rival_tag || row.position_id) ||
      correction.tag === 'loan_payment';
    const isRun = members.length > streams.size || (reach === 'party' && speaksForParty);
    return streams.size > 0 && isRun && members.every((row) => ids.has(row.id) || isAlready(row));
  };
  const covers = (['party', 'amount'] as const).find(isWhole);
  return covers ? { ...correction, covers } : correction;
}

/** The rows that a correction names, and all others of the streams that it covers. */
export function rowsReached(transactions: readonly Transaction[], correction: StreamCorrection): Transaction[] {
  const { covers: reach = 'rows' } = correction;
  const ids = new Set(correction.transaction_ids);
  const named = transactions.filter(({ id }) => ids.has(id));
  if (reach === 'rows') return named;
  const keys = new Set(named.map((row) => keyOf(reach, row)));
  return transactions.filter((row) => ids.has(row.id) || (row.stream_id !== null && keys.has(keyOf(reach, row))));
}

/** The rows that follow the chosen ones. What a person has tagged stays as it is. */
export function followersOf(
  chosen: readonly Transaction[],
  transactions: readonly Transaction[],
  correction: StreamCorrection,
): Transaction[] {
  const { covers: reach = 'rows', type } = correction;
  if (reach === 'rows') return [];
  const keys = new Set(chosen.map((row) => keyOf(reach, row)));
  const [streamIds, named] = [new Set(chosen.map(({ stream_id }) => stream_id)), new Set(chosen)];
  return transactions.filter(
    (row) =>
      row.stream_id !== null &&
      streamIds.has(row.stream_id) &&
      keys.has(keyOf(reach, row)) &&
      !named.has(row) &&
      (type === 'rename_counterparty' || (row.tagged_by !== 'person' && row.tag !== 'returned_payment')),
  );
}
