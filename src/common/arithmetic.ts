/** To four places. Null unless both are known and the whole is positive. */
export function ratioOf(part: number | null, whole: number | null): number | null {
  return part === null || whole === null || whole <= 0 ? null : rounded(part / whole, 4);
}

export function rounded(value: number, places: number): number {
  // Adding zero turns -0 into 0.
  return Math.round(value * 10 ** places) / 10 ** places + 0;
}

export function total(values: Iterable<number>): number {
  let sum = 0;
  for (const value of values) sum += value;
  return sum;
}

export function mean(values: readonly number[]): number | null {
  return values.length > 0 ? total(values) / values.length : null;
}

/** The lower middle value, so that it is always one of the values. 0 when there are none. */
export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[(values.length - 1) >> 1] ?? 0;
}
