/** Works through the items a few at a time. After a failure it starts no more, and waits for those under way. */
export async function inParallel<Item>(
  items: Item[],
  width: number,
  work: (item: Item) => Promise<unknown>,
): Promise<void> {
  const queue = items.values();
  const failures: unknown[] = [];
  async function drain(): Promise<void> {
    for (const item of queue) {
      if (failures.length > 0) return;
      await work(item).catch((error: unknown) => failures.push(error));
    }
  }
  await Promise.all(Array.from({ length: Math.min(width, items.length) }, drain));
  if (failures.length > 0) throw failures[0];
}

export type OneAtATime = <Result>(key: string, work: () => Promise<Result>) => Promise<Result>;

/** Work with the same key runs in the order it was asked for. */
export function oneAtATime(): OneAtATime {
  const tails = new Map<string, Promise<unknown>>();
  return (key, work) => {
    const result = (tails.get(key) ?? Promise.resolve()).then(work);
    const settle = (): unknown => tails.get(key) === tail && tails.delete(key);
    const tail = result.then(settle, settle);
    tails.set(key, tail);
    return result;
  };
}

/** Stops waiting on abort. The work itself goes on, since others may share it. */
export function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const onAbort = (): void => reject(signal.reason);
    signal.addEventListener('abort', onAbort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', onAbort));
    if (signal.aborted) onAbort();
  });
}
