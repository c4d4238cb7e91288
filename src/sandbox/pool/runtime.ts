import { messageOf } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { HOUR } from '../../platform/time.ts';
import { chooseBackend } from '../backends/choose-backend.ts';
import type { Host } from '../confinement/supervisor.ts';
import type { Internet } from '../network/internet.ts';
import { openNetwork } from '../network/network.ts';
import type { SandboxOptions } from '../options.ts';
import type { Progress } from '../sandbox.ts';
import { packageSet } from '../snapshots/recipe.ts';
import { Snapshot } from '../snapshots/snapshot.ts';

/** The back end and its snapshots, opened on first need. */
export class Runtime {
  readonly #platform: Platform;
  readonly #options: SandboxOptions;
  readonly #internet: Internet;
  readonly #closing: AbortSignal;
  readonly #snapshots = new Map<string, Snapshot>();
  readonly #refreshing: NodeJS.Timeout;
  #host: Promise<Host> | null = null;

  constructor(platform: Platform, options: SandboxOptions, internet: Internet, closing: AbortSignal) {
    this.#platform = platform;
    this.#options = options;
    this.#internet = internet;
    this.#closing = closing;
    this.#refreshing = setInterval(() => {
      for (const snapshot of this.#snapshots.values()) snapshot.refreshIfDue();
    }, HOUR).unref();
  }

  /** A failure is not remembered, so installing what was missing needs no restart. */
  async host(): Promise<Host> {
    this.#closing.throwIfAborted();
    this.#host ??= this.#open().catch((error: unknown) => {
      this.#host = null;
      throw error;
    });
    return this.#host;
  }

  async snapshot(extraPackages: string[]): Promise<Snapshot> {
    const host = await this.host();
    const packages = packageSet(extraPackages);
    const snapshot =
      this.#snapshots.get(packages.join()) ?? new Snapshot(this.#platform, host, packages, this.#closing);
    this.#snapshots.set(packages.join(), snapshot);
    return snapshot;
  }

  /** An admin's misspelt package must not take the sandbox away from everyone, so the standard set stands in. */
  async snapshotToStart(
    extraPackages: string[],
    onProgress?: Progress,
  ): Promise<{ id: string; notice: string | null }> {
    const wanted = await this.snapshot(extraPackages);
    if (extraPackages.length === 0) return { id: await wanted.obtain(onProgress), notice: null };
    try {
      if (!wanted.failedLately || wanted.isReady) return { id: await wanted.obtain(onProgress), notice: null };
    } catch (error) {
      this.#platform.log.warn({ reason: messageOf(error).split('\n')[0] }, 'extra packages could not be installed');
    }
    const { id } = await this.snapshotToStart([], onProgress);
    return { id, notice: `The organisation's extra packages (${extraPackages.join(', ')}) could not be installed.` };
  }

  async close(): Promise<void> {
    clearInterval(this.#refreshing);
    const host = await this.#host?.catch(() => null);
    await Promise.all([...this.#snapshots.values()].map((snapshot) => snapshot.settled()));
    await host?.backend.close();
  }

  async #open(): Promise<Host> {
    const { config } = this.#platform;
    const network = await openNetwork(config.env, this.#internet);
    return { backend: await chooseBackend(config, this.#options), network, limits: this.#options.limits };
  }
}
