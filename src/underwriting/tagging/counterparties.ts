import { groupBy, mostCommon } from '../../ledger/collections.ts';
import type { Entry } from './verdict.ts';
import { titleCase } from './words.ts';

/** ACH cuts a name at 16 characters, which leaves about this many without spaces. */
const SHORTEST_CUT_NAME = 13;

/** Gives one spelling to names that differ only in spacing, or in where the bank cut them. */
export function unifyParties(entries: readonly Entry[]): void {
  const byKey = groupBy(entries, ({ wording }) => wording.party.replaceAll(' ', ''));
  byKey.delete('');
  const clusters: { key: string; members: Entry[][] }[] = [];
  for (const key of [...byKey.keys()].sort()) {
    const open = clusters.at(-1);
    const members = byKey.get(key) ?? [];
    if (open && open.key.length >= SHORTEST_CUT_NAME && key.startsWith(open.key)) {
      open.key = key;
      open.members.push(members);
    } else clusters.push({ key, members: [members] });
  }
  for (const cluster of clusters) {
    const members = cluster.members.flat();
    const party = mostCommon(members.map(({ wording }) => wording.party)) ?? '';
    for (const { wording } of members) wording.party = party;
  }
}

export function counterpartyOf({ verdict, wording, pair }: Entry): string | null {
  const undoesItsPair = verdict.tag === 'returned_payment' || verdict.tag === 'returned_deposit';
  if (pair && undoesItsPair && pair.verdict.tag !== 'returned_payment' && pair.verdict.tag !== 'returned_deposit') {
    return counterpartyOf(pair);
  }
  return verdict.counterparty === undefined ? titleCase(wording.party) || null : verdict.counterparty;
}
