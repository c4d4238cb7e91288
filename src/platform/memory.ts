export const MEGABYTE = 1024 * 1024;

/** Work that needs less never waits: there is no use in holding up a small file behind a huge one. */
const SMALL_NEED = 64 * MEGABYTE;

/** Admits work by the memory that it is expected to need. */
export interface MemoryBudget {
  /** Large work waits its turn until it fits. What needs more than the whole budget runs alone. Never nest calls. */
  admit<Result>(bytes: number, work: () => Promise<Result>, signal?: AbortSignal): Promise<Result>;
  resize(bytes: number): void;
}

/** The budget of this process. Opening the platform gives it its size. */
export const workMemory = createMemoryBudget();

export function createMemoryBudget(): MemoryBudget {
  let budget = Number.POSITIVE_INFINITY;
  const waiting = new Set<{ bytes: number; start(): void }>();
  let used = 0;

  function startWhatFits(): void {
    for (const next of waiting) {
      if (used > 0 && used + next.bytes > budget) return;
      waiting.delete(next);
      used += next.bytes;
      next.start();
    }
  }

  function turn(bytes: number, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        waiting.delete(entry);
        reject(signal?.reason);
        startWhatFits();
      };
      const entry = {
        bytes,
        start(): void {
          signal?.removeEventListener('abort', leave);
          resolve();
        },
      };
      signal?.addEventListener('abort', leave);
      waiting.add(entry);
      startWhatFits();
    });
  }

  return {
    resize(bytes) {
      budget = bytes;
    },
    async admit(bytes, work, signal) {
      signal?.throwIfAborted();
      if (bytes < SMALL_NEED) return work();
      await turn(bytes, signal);
      try {
        return await work();
      } finally {
        used -= bytes;
        startWhatFits();
      }
    },
  };
}
