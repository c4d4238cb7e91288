/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function groupsOf<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[][] {
  return [...groupBy(items, keyOf).values()];
}

export function byId<Item extends { id: string }>(items: Iterable<Item>): Map<string, Item> {
  const index = new Map<string, Item>();
  for (const item of items) index.set(item.id, item);
  return index;
}

export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

/** The first of the items that score highest. */
export function best<Item>(items: Iterable<Item>, scoreOf: (item: Item) => number): Item | undefined {
  // Scoring can be costly, and an only item needs none.
  if (Array.isArray(items) && items.length === 1) return items[0];
  let winner: Item | undefined;
  let highest = -Infinity;
  for (const item of items) {
    const score = scoreOf(item);
    if (score > highest) [winner, highest] = [item, score];
  }
  return winner;
}

/** Ties go to the first in text order, so that the order of files never matters. */
export function mostCommon<Value extends string>(values: Iterable<Value | null>): Value | null {
  const known = [...values].filter((value) => value !== null).sort();
  return best(groupBy(known, (value) => value).values(), (group) => group.length)?.[0] ?? null;
}

/** By code unit, which is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Each item with the one after it. */
export function neighbours<Item>(items: readonly Item[]): [Item, Item][] {
  return items.slice(1).map((item, index) => [items[index] as Item, item]);
}
