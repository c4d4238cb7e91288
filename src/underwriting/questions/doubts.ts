import { best, groupBy } from '../../common/collections.ts';
import type { Scope } from '../analytics/scope.ts';
import type { Parsed } from '../book-data.ts';
import type { CorrectionOf } from '../corrections.ts';
import { stableId } from '../ids.ts';
import type { Transaction } from '../schema/ledger.ts';
import type { Tag } from '../schema/tags.ts';

/** Of a doubt's two readings, the one that makes the borrower look worse, and the other. */
export type Side = 'worse' | 'better';

/** One party's rows whose evidence left a rival tag. */
export interface Doubt {
  id: string;
  /** Oldest first. */
  rows: Transaction[];
  assumed: Side;
  corrections: Record<Side, CorrectionOf<'retag'>[]>;
}

export function doubtsIn({ transactions, positions }: Parsed, scope: Scope): Doubt[] {
  const excluded = new Set<string | null>(positions.filter((each) => each.excluded).map(({ id }) => id));
  const open = transactions.filter((row) => row.rival_tag && scope.inHeadline(row) && !excluded.has(row.position_id));
  return [...groupBy(open, (row) => row.counterparty ?? row.stream_id ?? row.id)].map(([party, rows]) => {
    const largest = best(rows, ({ amount }) => Math.abs(amount)) as Transaction;
    return {
      id: stableId('q', party),
      rows,
      assumed: largest.tag === tagOn('worse', largest) ? 'worse' : 'better',
      corrections: { worse: retagsFor('worse', rows), better: retagsFor('better', rows) },
    };
  });
}

export function tagOn(side: Side, { tag, rival_tag, amount }: Transaction): Tag {
  const looksWorse = amount > 0 ? tag !== 'revenue' : tag === 'loan_payment' || tag === 'returned_deposit';
  return looksWorse === (side === 'worse') ? tag : (rival_tag ?? tag);
}

function retagsFor(side: Side, rows: readonly Transaction[]): CorrectionOf<'retag'>[] {
  return [...groupBy(rows, (row) => tagOn(side, row))].map(([tag, own]) => ({
    type: 'retag',
    transaction_ids: own.map(({ id }) => id),
    tag,
  }));
}
