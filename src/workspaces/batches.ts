/** Both databases limit the number of values in one statement. */
const BATCH_SIZE = 500;

export function inBatches<Item>(items: Item[], size = BATCH_SIZE): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}
