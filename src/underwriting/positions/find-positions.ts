import { positionIdOf } from '../ids.ts';
import type { Position, PositionStatus, PositionType } from '../schema/positions.ts';
import { leansTo, verdictOn } from '../tagging/decide.ts';
import type { Entry } from '../tagging/entry.ts';
import { gatherByLender } from './gather.ts';
import { separateDebts } from './separate.ts';

/** What is decided about a position. The rest follows from the rows that carry its id. */
export interface PositionSeed extends Pick<Position, 'id' | 'lender' | 'found_by' | 'reason' | 'excluded'> {
  /** Null leaves it to the pattern of payments. */
  type: PositionType | null;
  status: PositionStatus | null;
}

/** Sorts the rows that were decided as debt into positions. It changes no tag. */
export function findPositions(
  entries: readonly Entry[],
  lastDay: number,
): { positions: PositionSeed[]; positionOf: Map<Entry, PositionSeed> } {
  const positionOf = new Map<Entry, PositionSeed>();
  const positions = gatherByLender(entries).flatMap(({ lender, rows }) =>
    separateDebts(rows, lender.type, lastDay).map(({ payments, fundings }) => {
      const anchor = (payments[0] ?? fundings[0]) as Entry;
      // One lender can hold a loan and an advance, which its rows tell apart.
      const type = (payments[0] && verdictOn(payments[0]).lender?.type) ?? lender.type;
      const { name, found_by, reason } = lender;
      const position = {
        id: positionIdOf(anchor.row.id),
        lender: name,
        type,
        found_by,
        reason,
        status: null,
        excluded: false,
      };
      const returns = payments.flatMap(({ pair }) => (pair && leansTo(pair, 'returned_payment') ? [pair] : []));
      for (const entry of [...payments, ...fundings, ...returns]) positionOf.set(entry, position);
      return position;
    }),
  );
  return { positions, positionOf };
}
