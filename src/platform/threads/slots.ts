export interface Slots {
  /** Waits its turn, and gives the function that frees the slot. */
  take(signal?: AbortSignal): Promise<() => void>;
}

/** Lets `count` callers work at once, in the order in which they came. */
export function createSlots(count: number): Slots {
  const waiting = new Set<() => void>();
  let free = count;

  function release(): void {
    const [next] = waiting;
    if (next) next();
    else free++;
  }

  return {
    async take(signal) {
      signal?.throwIfAborted();
      if (free > 0) {
        free--;
        return release;
      }
      return new Promise((resolve, reject) => {
        const admit = (): void => {
          waiting.delete(admit);
          signal?.removeEventListener('abort', giveUp);
          resolve(release);
        };
        const giveUp = (): void => {
          waiting.delete(admit);
          reject(signal?.reason);
        };
        waiting.add(admit);
        signal?.addEventListener('abort', giveUp, { once: true });
      });
    },
  };
}
