import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { MINUTE } from '../../platform/time.ts';

const MOST_IN_FLIGHT = 5;
/** Gmail allows a mailbox 6,000 units a minute. The rest is left for clocks that differ. */
const UNITS_A_MINUTE = 5400;

/** Keeps one mailbox's calls within Gmail's limits. */
export class Pace {
  #inFlight = 0;
  readonly #waiting: (() => void)[] = [];
  #spent: { at: number; units: number }[] = [];

  async run<Result>(units: number, call: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    if (this.#inFlight < MOST_IN_FLIGHT) this.#inFlight++;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      signal?.throwIfAborted();
      for (let wait = this.reserve(units); wait > 0; wait = this.reserve(units)) await sleep(wait, null, { signal });
      return await call();
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#inFlight--;
    }
  }

  /** Takes the units and returns 0, or returns how long to wait before asking again. */
  reserve(units: number, now = Date.now()): number {
    this.#spent = this.#spent.filter(({ at }) => at > now - MINUTE);
    const total = this.#spent.reduce((sum, each) => sum + each.units, units);
    const [oldest] = this.#spent;
    if (oldest && total > UNITS_A_MINUTE) return oldest.at + MINUTE - now;
    this.#spent.push({ at: now, units });
    return 0;
  }
}

const paces = new LRUCache<string, Pace>({ max: 1000, memoMethod: () => new Pace() });

export function paceOf(accountId: string): Pace {
  return paces.memo(accountId);
}
