import type { Parsed } from '../../underwriting/book-data.ts';
import { canCoverStreams, followersOf, type StreamCorrection } from '../../underwriting/correcting/follow-streams.ts';
import type { Correction } from '../../underwriting/corrections.ts';

/** An earlier Book's correction in a later Book's terms. Null if it was about rows, or its stream does not go on. */
export function restate(correction: Correction, earlier: Parsed, later: Parsed): Correction | null {
  if (correction.type === 'set_owners') return correction;
  if (!canCoverStreams(correction)) return null;
  const named = new Set(correction.transaction_ids);
  const chosen = earlier.transactions.filter(({ id }) => named.has(id));
  const transaction_ids = followersOf(chosen, later.transactions, correction).map(({ id }) => id);
  if (transaction_ids.length === 0) return null;
  if (correction.type !== 'assign_position' || correction.position_id === null)
    return { ...correction, transaction_ids };

  // Positions have other ids in every Book, so the lender stands for one.
  const { position_id, covers } = correction;
  const position = earlier.positions.find(({ id }) => id === position_id);
  if (!position) return null;
  const same = later.positions.findLast(({ lender }) => lender === position.lender);
  return same
    ? { ...correction, transaction_ids, position_id: same.id }
    : { type: 'create_position', transaction_ids, covers, lender: position.lender, position_type: position.type };
}

/** Both settle the owners, or both the name or the tag of some row. */
export function overlap(a: Correction, b: Correction): boolean {
  if (!canCoverStreams(a) || !canCoverStreams(b)) return a.type === b.type;
  const isRename = ({ type }: StreamCorrection): boolean => type === 'rename_counterparty';
  const rows = new Set(a.transaction_ids);
  return isRename(a) === isRename(b) && b.transaction_ids.some((id) => rows.has(id));
}
