/** One figure. With a bound it is a target, and `npm run bench` fails when it is missed. */
export interface Measurement {
  name: string;
  value: number;
  unit: string;
  atLeast?: number;
  atMost?: number;
  /** The raw figures behind a ratio. */
  detail?: string;
}

export function median(values: number[]): number {
  return percentile(values, 50);
}

export function percentile(values: number[], rank: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor((sorted.length * rank) / 100))] ?? Number.NaN;
}

export async function elapsedMs(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Median milliseconds of each contender. They take turns, so that a busy machine slows them alike. */
export async function sideBySide<Name extends string>(
  rounds: number,
  contenders: Record<Name, () => unknown>,
): Promise<Record<Name, number>> {
  const entries = Object.entries<() => unknown>(contenders).map(([name, work]) => ({
    name,
    work,
    times: [] as number[],
  }));
  for (let round = 0; round < rounds; round++) {
    for (const { work, times } of entries) times.push(await elapsedMs(work));
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}
