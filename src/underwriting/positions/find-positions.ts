import { byId, groupBy } from '../../ledger/collections.ts';
import { dayNumber } from '../../ledger/dates.ts';
import { positionIdOf } from '../ids.ts';
import { spanOf } from '../periods.ts';
import type { Account } from '../schema/ledger.ts';
import type { Position, PositionStatus, PositionType } from '../schema/positions.ts';
import type { Entry } from '../tagging/verdict.ts';
import { type FoundDebt, findAffiliatesFunding } from './affiliates.ts';
import { gatherByLender } from './gather.ts';
import { markPossibleDebts } from './possible-debts.ts';
import { separateDebts } from './separate.ts';
import { recogniseUnknownLenders } from './unknown-lenders.ts';

/** What is decided about a position. The rest follows from the rows that carry its id. */
export interface PositionSeed extends Pick<Position, 'id' | 'lender' | 'found_by' | 'reason' | 'excluded'> {
  /** Null leaves it to the pattern of payments. */
  type: PositionType | null;
  status: PositionStatus | null;
}

export function findPositions(
  entries: readonly Entry[],
  accounts: readonly Account[],
): { positions: PositionSeed[]; positionIds: Map<Entry, string> } {
  const accountsById = byId(accounts);
  const byCurrency = groupBy(entries, ({ row }) => accountsById.get(row.account_id)?.currency);
  const debts = [...byCurrency.values()].flatMap((own) => findDebts(own, accounts));

  const positionIds = new Map<Entry, string>();
  const positions = debts.flatMap(({ lender, payments, fundings }): PositionSeed[] => {
    const anchor = payments[0] ?? fundings[0];
    if (!anchor) return [];
    const id = positionIdOf(anchor.row.id);
    const returns = payments.flatMap(({ pair }) => (pair?.verdict.tag === 'returned_payment' ? [pair] : []));
    for (const entry of [...payments, ...fundings, ...returns]) positionIds.set(entry, id);
    const { name, type, found_by, reason } = lender;
    return [{ id, lender: name, type, found_by, reason, status: null, excluded: false }];
  });
  return { positions, positionIds };
}

function findDebts(entries: readonly Entry[], accounts: readonly Account[]): FoundDebt[] {
  const span = spanOf(accounts.flatMap(({ statements }) => statements));
  if (!span) return [];
  const lastDay = dayNumber(span.end);
  recogniseUnknownLenders(entries, lastDay);
  const debts = gatherByLender(entries).flatMap(({ lender, rows }) =>
    separateDebts(rows, lender.type, lastDay).map((debt) => {
      // One lender can hold a loan and an advance, which its rows tell apart.
      const type = debt.payments[0]?.verdict.lender?.type;
      return { ...debt, lender: { ...lender, type: type ?? lender.type } };
    }),
  );
  findAffiliatesFunding(debts, entries, dayNumber(span.start));
  markPossibleDebts(entries);
  return debts;
}
