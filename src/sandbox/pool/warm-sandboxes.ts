import { MINUTE } from '../../platform/time.ts';

export interface Warmable {
  /** Whether a turn is using it. */
  readonly busy: boolean;
  setWarm(warm: boolean): void;
}

const WARM_FOR_MS = 5 * MINUTE;

/** A fork server holds over 100 MB, so only a few sandboxes have one, and not for long. */
export class WarmSandboxes {
  readonly #capacity: number;
  /** Least recently warmed first. */
  readonly #expiries = new Map<Warmable, NodeJS.Timeout>();

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  /** When every warm sandbox is busy this does nothing, and scripts run cold. */
  warm(sandbox: Warmable): void {
    if (!this.#expiries.has(sandbox) && !this.#makeRoom()) return;
    this.forget(sandbox);
    const expire = (): void => (sandbox.busy ? this.warm(sandbox) : this.#cool(sandbox));
    this.#expiries.set(sandbox, setTimeout(expire, WARM_FOR_MS).unref());
    sandbox.setWarm(true);
  }

  forget(sandbox: Warmable): void {
    clearTimeout(this.#expiries.get(sandbox));
    this.#expiries.delete(sandbox);
  }

  #makeRoom(): boolean {
    if (this.#expiries.size < this.#capacity) return true;
    const idle = [...this.#expiries.keys()].find((other) => !other.busy);
    if (idle) this.#cool(idle);
    return idle !== undefined;
  }

  #cool(sandbox: Warmable): void {
    this.forget(sandbox);
    sandbox.setWarm(false);
  }
}
