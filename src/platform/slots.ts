interface Waiter {
  admit(): void;
}

/** A fixed number of places. Organisations take turns for those that come free, and each is served in order. */
export class Slots {
  readonly #capacity: number;
  /** The first key is the organisation whose turn it is. */
  readonly #queues = new Map<string, Waiter[]>();
  #taken = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  get waiting(): number {
    return [...this.#queues.values()].reduce((sum, queue) => sum + queue.length, 0);
  }

  /** `onWait` is called, with the request already in line, if no place is free. */
  async take(organisationId: string, signal: AbortSignal, onWait?: () => void): Promise<void> {
    signal.throwIfAborted();
    if (this.#taken < this.#capacity) {
      this.#taken += 1;
      return;
    }
    await new Promise<void>((resolve, reject) => {
      const leave = (): void => {
        const others = (this.#queues.get(organisationId) ?? []).filter((other) => other !== waiter);
        if (others.length > 0) this.#queues.set(organisationId, others);
        else this.#queues.delete(organisationId);
        reject(signal.reason);
      };
      const waiter: Waiter = {
        admit() {
          signal.removeEventListener('abort', leave);
          resolve();
        },
      };
      signal.addEventListener('abort', leave, { once: true });
      this.#queues.set(organisationId, [...(this.#queues.get(organisationId) ?? []), waiter]);
      onWait?.();
    });
  }

  free(): void {
    const [next] = this.#queues;
    if (!next) {
      this.#taken -= 1;
      return;
    }
    const [organisationId, [first, ...rest]] = next;
    this.#queues.delete(organisationId);
    if (rest.length > 0) this.#queues.set(organisationId, rest);
    first?.admit();
  }
}
