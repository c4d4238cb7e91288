import { hash } from 'node:crypto';

const LENGTH = 8;

/** Short enough to cite in a sentence, and the same whenever its parts are. */
export function stableId(prefix: string, ...parts: (string | number | null)[]): string {
  const bits = Number.parseInt(hash('sha1', parts.join('\n')).slice(0, 13), 16);
  return `${prefix}_${bits.toString(36).padStart(LENGTH, '0').slice(-LENGTH)}`;
}

/** Gives each repeat of the same parts, such as a second identical payment, an id of its own. */
export function idMaker(prefix: string): (...parts: (string | number | null)[]) => string {
  const occurrences = new Map<string, number>();
  const taken = new Set<string>();
  return (...parts) => {
    const key = parts.join('\n');
    let occurrence = occurrences.get(key) ?? 0;
    let id: string;
    do id = stableId(prefix, key, ++occurrence);
    while (taken.has(id));
    occurrences.set(key, occurrence);
    taken.add(id);
    return id;
  };
}

/** A position is named after one of its rows, so a correction can find it again when more rows arrive. */
export function positionIdOf(transactionId: string): string {
  return transactionId.replace(/^tx_/, 'pos_');
}

export function anchorOf(positionId: string): string {
  return positionId.replace(/^pos_/, 'tx_');
}
