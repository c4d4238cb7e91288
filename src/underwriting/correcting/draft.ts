import { byId } from '../../common/collections.ts';
import { anchorOf, positionIdOf, stableId } from '../ids.ts';
import type { PositionSeed } from '../positions/find-positions.ts';
import type { Transaction } from '../schema/ledger.ts';
import type { TaggedLedger } from '../tag-ledger.ts';

/** A copy of the tagged ledger for corrections to work on, which finds rows and positions by any id they have had. */
export class Draft {
  readonly transactions: Transaction[];
  readonly positions: Map<string, PositionSeed>;
  readonly #found: TaggedLedger;
  readonly #indexOf: ReadonlyMap<string, number>;
  readonly #mergedInto = new Map<string, string>();

  constructor(found: TaggedLedger, indexOf: ReadonlyMap<string, number>) {
    this.transactions = found.transactions.map((row) => ({ ...row }));
    this.positions = byId(found.positions.map((seed) => ({ ...seed })));
    this.#found = found;
    this.#indexOf = indexOf;
  }

  row(id: string | null): Transaction | undefined {
    return this.transactions[this.#indexOf.get(id ?? '') ?? -1];
  }

  rows(ids: readonly string[]): Transaction[] {
    return ids.map((id) => this.row(id)).filter((row) => row !== undefined);
  }

  /** An earlier statement gives a position a new first row and so a new id; its old id still names one of its rows. */
  position(id: string): PositionSeed | undefined {
    const asFound = this.#found.transactions[this.#indexOf.get(anchorOf(id)) ?? -1]?.position_id;
    let current = this.positions.has(id) || this.#mergedInto.has(id) ? id : (asFound ?? id);
    while (this.#mergedInto.has(current)) current = this.#mergedInto.get(current) as string;
    return this.positions.get(current);
  }

  addPosition(correctionId: string, seed: Pick<PositionSeed, 'lender' | 'type' | 'reason'>): PositionSeed {
    const id = positionIdOf(stableId('tx', 'position', correctionId, seed.lender));
    const position: PositionSeed = { id, ...seed, found_by: 'person', status: null, excluded: false };
    this.positions.set(id, position);
    return position;
  }

  merge(absorbed: PositionSeed, into: PositionSeed): void {
    if (absorbed === into) return;
    for (const row of this.transactions) if (row.position_id === absorbed.id) row.position_id = into.id;
    // A debt that counted must not vanish into one that was left out.
    into.excluded &&= absorbed.excluded;
    this.positions.delete(absorbed.id);
    this.#mergedInto.set(absorbed.id, into.id);
  }
}

/** Where each row is in the list, under its id and any former one. */
export function indexRows(
  transactions: readonly Transaction[],
  formerIds: ReadonlyMap<string, string>,
): Map<string, number> {
  const indexOf = new Map(transactions.map(({ id }, index) => [id, index]));
  for (const [former, current] of formerIds) {
    const index = indexOf.get(current);
    if (index !== undefined && !indexOf.has(former)) indexOf.set(former, index);
  }
  return indexOf;
}
