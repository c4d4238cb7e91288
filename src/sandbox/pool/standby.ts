import type { Log } from '../../platform/log.ts';
import type { Backend, Machine } from '../backends/backend.ts';

/** Long enough for the first command of the sandbox before it to have the processor to itself. */
const DELAY_MS = 50;

interface Waiting {
  snapshotId: string;
  /** Null if it failed to start. */
  machine: Promise<Machine | null>;
}

/** One blank machine, started ahead for the next chat. It has run nothing and belongs to nobody until it is taken. */
export class Standby {
  readonly #log: Log;
  #waiting: Waiting | null = null;
  #timer: NodeJS.Timeout | undefined;
  #discarding: Promise<unknown> = Promise.resolve();

  constructor(log: Log) {
    this.#log = log;
  }

  /** The waiting machine if it suits, or else a new one. */
  async take(backend: Backend, snapshotId: string): Promise<Machine> {
    clearTimeout(this.#timer);
    const waiting = this.#waiting?.snapshotId === snapshotId ? this.#waiting : null;
    if (waiting) this.#waiting = null;
    else void this.clear();
    return (await waiting?.machine) ?? backend.start(snapshotId);
  }

  refill(backend: Backend, snapshotId: string): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#waiting ??= this.#start(backend, snapshotId);
    }, DELAY_MS);
  }

  async clear(): Promise<void> {
    clearTimeout(this.#timer);
    const destroyed = this.#waiting?.machine.then((machine) => machine?.destroy());
    this.#waiting = null;
    this.#discarding = Promise.all([this.#discarding, destroyed]).then(
      () => undefined,
      (error: unknown) => this.#log.error({ error }, 'a standby sandbox could not be cleared away'),
    );
    await this.#discarding;
  }

  #start(backend: Backend, snapshotId: string): Waiting {
    // A failure is met again, and reported, by the chat that then starts its own.
    const waiting: Waiting = { snapshotId, machine: backend.start(snapshotId).catch(() => null) };
    void waiting.machine.then(async (machine) => {
      await machine?.exited;
      if (this.#waiting === waiting) await this.clear();
    });
    return waiting;
  }
}
