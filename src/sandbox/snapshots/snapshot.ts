import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryLockFile } from '../../platform/database/sqlite.ts';
import { messageOf } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { DAY, HOUR, MINUTE } from '../../platform/time.ts';
import type { Backend } from '../backends/backend.ts';
import type { Host } from '../confinement/supervisor.ts';
import type { Progress } from '../sandbox.ts';
import type { SandboxStatus } from '../status.ts';
import { buildSnapshot, snapshotKey } from './recipe.ts';

const LIFETIME_MS = 29 * DAY;
const REFRESH_AFTER_MS = 25 * DAY;
const RETRY_AFTER_MS = HOUR;
const RECHECK_AFTER_MS = MINUTE;

/** An id is the key, a dash, and when it was built. */
export function builtAt(id: string): number {
  return Number(id.split('-')[1]);
}

/** The snapshots of one package set: finds the newest sound one, builds when there is none, and refreshes it. */
export class Snapshot {
  readonly #platform: Platform;
  readonly #host: Host;
  readonly #packages: string[];
  readonly #key: string;
  readonly #signal: AbortSignal;
  readonly #listeners = new Set<Progress>();
  #current: { id: string; checkedAt: number } | null = null;
  #finding: Promise<string> | null = null;
  #building: Promise<string> | null = null;
  #latestStep: string | null = null;
  #failure: { at: number; message: string } | null = null;

  constructor(platform: Platform, host: Host, packages: string[], signal: AbortSignal) {
    this.#platform = platform;
    this.#host = host;
    this.#packages = packages;
    this.#key = snapshotKey(host.backend.interpreter, packages);
    this.#signal = signal;
  }

  get isReady(): boolean {
    return this.#current !== null;
  }

  get failedLately(): boolean {
    return this.#failure !== null && Date.now() - this.#failure.at < RETRY_AFTER_MS;
  }

  /** The id of a snapshot to start from. Everyone who asks meanwhile shares one search, and one build. */
  async obtain(onProgress?: Progress): Promise<string> {
    const listener: Progress = (message) => onProgress?.(message);
    this.#listeners.add(listener);
    if (this.#latestStep && !this.#current) listener(this.#latestStep);
    this.#finding ??= this.#findOrBuild().finally(() => {
      this.#finding = null;
    });
    return this.#finding.finally(() => this.#listeners.delete(listener));
  }

  /** Starts a background build if the snapshot nears its expiry. The old one serves until that succeeds. */
  refreshIfDue(): void {
    if (!this.#current || Date.now() - builtAt(this.#current.id) < REFRESH_AFTER_MS || this.failedLately) return;
    this.#build().catch((error: unknown) => {
      if (!this.#signal.aborted)
        this.#platform.log.warn({ error }, 'the snapshot was not refreshed; keeping the old one');
    });
  }

  async status(): Promise<SandboxStatus['snapshot']> {
    const id = this.#current?.id ?? (await newestIntact(this.#host.backend, this.#key));
    const idleState = this.#failure ? 'failed' : 'missing';
    return {
      state: id ? 'ready' : this.#building ? 'building' : idleState,
      packages: this.#packages,
      built_at: id ? new Date(builtAt(id)).toISOString() : null,
      message: this.#latestStep ?? this.#failure?.message ?? null,
    };
  }

  async settled(): Promise<void> {
    await Promise.allSettled([this.#finding, this.#building]);
  }

  async #findOrBuild(): Promise<string> {
    const id = (await this.#currentIfIntact()) ?? (await this.#find()) ?? (await this.#build());
    this.refreshIfDue();
    return id;
  }

  async #currentIfIntact(): Promise<string | null> {
    const current = this.#current;
    if (!current) return null;
    const thorough = Date.now() - current.checkedAt > RECHECK_AFTER_MS;
    if (thorough) current.checkedAt = Date.now();
    if (await this.#host.backend.isIntact(current.id, thorough)) return current.id;
    this.#current = null;
    return null;
  }

  /** The record may name another machine's snapshot, or be lost, while a sound one lies here. */
  async #find(): Promise<string | null> {
    const recorded = await this.#platform.cache.get(this.#recordName).catch(() => null);
    const isFresh = recorded !== null && Date.now() - builtAt(recorded) < REFRESH_AFTER_MS;
    const usable = isFresh && (await this.#host.backend.isIntact(recorded, true));
    const id = usable ? recorded : await newestIntact(this.#host.backend, this.#key);
    return id && this.#adopt(id);
  }

  #build(): Promise<string> {
    this.#building ??= this.#buildAlone()
      .catch((error: unknown) => {
        this.#failure = { at: Date.now(), message: messageOf(error) };
        throw error;
      })
      .finally(() => {
        this.#building = null;
        this.#latestStep = null;
      });
    return this.#building;
  }

  async #buildAlone(): Promise<string> {
    this.#report('Preparing the Python sandbox, which takes a minute or two the first time');
    const lock = await this.#lockBuilds();
    try {
      const meanwhile = await newestIntact(this.#host.backend, this.#key);
      if (meanwhile && Date.now() - builtAt(meanwhile) < REFRESH_AFTER_MS) return await this.#adopt(meanwhile);
      const id = `${this.#key}-${Date.now()}`;
      const onProgress: Progress = (message) => this.#report(message);
      await buildSnapshot(this.#host, { id, packages: this.#packages, onProgress, signal: this.#signal });
      await this.#removeOld(id, meanwhile);
      return await this.#adopt(id);
    } finally {
      lock.release();
    }
  }

  /** Other processes share the cache folder. */
  async #lockBuilds(): Promise<{ release(): void }> {
    const { cacheDir } = this.#platform.config;
    await mkdir(cacheDir, { recursive: true });
    for (;;) {
      const lock = tryLockFile(join(cacheDir, `${this.#host.backend.name}-build.lock`));
      if (lock) return lock;
      await sleep(250, null, { signal: this.#signal });
    }
  }

  /** The one just replaced stays, since sandboxes may still be running on it. */
  async #removeOld(built: string, replaced: string | null): Promise<void> {
    const { backend } = this.#host;
    for (const id of await backend.listSnapshots()) {
      const obsolete = id.startsWith(this.#key) || Date.now() - builtAt(id) > 3 * LIFETIME_MS;
      if (obsolete && id !== built && id !== replaced) await backend.removeSnapshot(id).catch(() => undefined);
    }
  }

  async #adopt(id: string): Promise<string> {
    this.#current = { id, checkedAt: Date.now() };
    const remainingMs = builtAt(id) + LIFETIME_MS - Date.now();
    if (remainingMs > LIFETIME_MS - REFRESH_AFTER_MS) this.#failure = null;
    if (remainingMs > 0) await this.#platform.cache.set(this.#recordName, id, remainingMs).catch(() => undefined);
    return id;
  }

  get #recordName(): string {
    return `sandbox-snapshot:${this.#key}`;
  }

  #report(message: string): void {
    this.#latestStep = message;
    if (!this.#current) for (const listener of this.#listeners) listener(message);
  }
}

export async function newestIntact(backend: Backend, key: string): Promise<string | null> {
  const ids = (await backend.listSnapshots()).filter((id) => id.startsWith(`${key}-`));
  for (const id of ids.sort((a, b) => builtAt(b) - builtAt(a))) {
    if (await backend.isIntact(id, true)) return id;
  }
  return null;
}
