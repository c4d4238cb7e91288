import { oneAtATime, unlessAborted } from '../../common/async.ts';
import type { Platform } from '../../platform/platform.ts';
import { readSetting } from '../../platform/settings.ts';
import { Slots } from '../../platform/slots.ts';
import type { SandboxOptions } from '../options.ts';
import type { Lease, SandboxRequest } from '../sandbox.ts';
import { sandboxSetting } from '../settings.ts';
import { startChatSandbox } from './chat-sandbox.ts';
import type { Runtime } from './runtime.ts';
import { Standby } from './standby.ts';
import { Tenant } from './tenant.ts';
import { WarmSandboxes } from './warm-sandboxes.ts';

/** The sandboxes that run in this process: at most one for a chat, and a fixed number in all. */
export class Pool {
  readonly #platform: Platform;
  readonly #runtime: Runtime;
  readonly #options: SandboxOptions;
  readonly #closing: AbortSignal;
  readonly #slots: Slots;
  readonly #warmSandboxes: WarmSandboxes;
  /** Kept only while other sandboxes run, so that a server at rest has no processes. */
  readonly #standby: Standby;
  /** Least recently used first. */
  readonly #tenants = new Map<string, Tenant>();
  /** Starts and ends of one chat's sandbox never overlap. */
  readonly #inTurn = oneAtATime();
  readonly #unfinished = new Set<Promise<unknown>>();

  constructor(platform: Platform, runtime: Runtime, options: SandboxOptions, closing: AbortSignal) {
    this.#platform = platform;
    this.#runtime = runtime;
    this.#options = options;
    this.#closing = closing;
    this.#slots = new Slots(options.capacity);
    this.#standby = new Standby(platform.log);
    this.#warmSandboxes = new WarmSandboxes(options.warmCapacity);
  }

  get counts(): { running: number; waiting: number } {
    return { running: this.#tenants.size, waiting: this.#slots.waiting };
  }

  has(chatId: string): boolean {
    return this.#tenants.get(chatId)?.sandbox.alive ?? false;
  }

  warm(chatId: string): void {
    const tenant = this.#tenants.get(chatId);
    if (tenant) this.#warmSandboxes.warm(tenant);
  }

  async acquire(request: SandboxRequest): Promise<Lease> {
    const { chatId, organisationId, onProgress } = request;
    const signal = request.signal ? AbortSignal.any([request.signal, this.#closing]) : this.#closing;
    signal.throwIfAborted();
    const { packages } = await readSetting(this.#platform, organisationId, sandboxSetting);
    const reused = await this.#inTurn(chatId, () => this.#reuse(request, packages));
    if (reused) return reused;

    const snapshot = await unlessAborted(this.#runtime.snapshotToStart(packages, onProgress), signal);
    await this.#slots.take(organisationId, signal, () => {
      if (!this.#makeRoom()) onProgress?.('Waiting for a free sandbox');
    });
    return this.#track(this.#inTurn(chatId, () => this.#fillSlot(request, packages, snapshot)));
  }

  /** Saves the chat's sandbox, if it runs here, and ends it. `afterwards` runs before another can start. */
  end(chatId: string, { save }: { save: boolean }, afterwards?: () => Promise<void>): Promise<void> {
    return this.#inTurn(chatId, async () => {
      const tenant = this.#tenants.get(chatId);
      if (tenant) await this.#remove(tenant, save);
      await afterwards?.();
    });
  }

  /** Ends the chat's sandbox if it has lost the right to write. */
  endIfReplaced(chatId: string): Promise<void> {
    return this.#inTurn(chatId, async () => {
      const tenant = this.#tenants.get(chatId);
      if (tenant && !(await tenant.sandbox.isCurrent())) await this.#remove(tenant, false);
    });
  }

  async close(): Promise<void> {
    while (this.#unfinished.size > 0) {
      const ends = [...this.#tenants.keys()].map((chatId) => this.end(chatId, { save: true }));
      await Promise.all(ends);
      if (this.#unfinished.size > 0) await Promise.race(this.#unfinished);
    }
  }

  async #reuse({ chatId, network }: SandboxRequest, packages: string[]): Promise<Lease | null> {
    const tenant = this.#tenants.get(chatId);
    if (!tenant) return null;
    const usable = tenant.sandbox.alive && (await tenant.sandbox.isCurrent());
    if (usable && (tenant.busy || tenant.extraPackages === packages.join())) {
      tenant.sandbox.setNetwork(network);
      return this.#lease(tenant, null);
    }
    await this.#remove(tenant, usable);
    return null;
  }

  /** The slot passes to the new sandbox, or is freed. */
  async #fillSlot(
    request: SandboxRequest,
    packages: string[],
    snapshot: { id: string; notice: string | null },
  ): Promise<Lease> {
    let tenant: Tenant | undefined;
    try {
      const startedMeanwhile = await this.#reuse(request, packages);
      if (startedMeanwhile) return startedMeanwhile;
      const host = await this.#runtime.host();
      const machine = await this.#standby.take(host.backend, snapshot.id);
      const { sandbox, notice } = await startChatSandbox(this.#platform, host, machine, request);
      tenant = new Tenant(request.chatId, sandbox, packages);
      this.#admit(tenant);
      const { standby, capacity } = this.#options;
      if (standby && this.#tenants.size < capacity) this.#standby.refill(host.backend, snapshot.id);
      return this.#lease(tenant, [notice, snapshot.notice].filter(Boolean).join(' ') || null);
    } finally {
      if (!tenant) this.#slots.free();
    }
  }

  #admit(tenant: Tenant): void {
    this.#tenants.set(tenant.chatId, tenant);
    const gone = tenant.sandbox.ended
      .catch((error: unknown) => this.#platform.log.error({ error }, 'a sandbox could not be cleared away'))
      .then(() => this.#dismiss(tenant))
      .then(() => this.#slots.free());
    void this.#track(gone);
  }

  async #dismiss(tenant: Tenant): Promise<void> {
    clearTimeout(tenant.idleTimer);
    this.#warmSandboxes.forget(tenant);
    if (this.#tenants.get(tenant.chatId) === tenant) this.#tenants.delete(tenant.chatId);
    if (this.#tenants.size === 0) await this.#standby.clear();
  }

  #lease(tenant: Tenant, notice: string | null): Lease {
    clearTimeout(tenant.idleTimer);
    tenant.leases += 1;
    tenant.leaving = false;
    this.#tenants.delete(tenant.chatId);
    this.#tenants.set(tenant.chatId, tenant);
    let released: Promise<void> | undefined;
    const release = (): Promise<void> => {
      released ??= this.#release(tenant);
      return released;
    };
    return { sandbox: tenant.sandbox, notice, release };
  }

  async #release(tenant: Tenant): Promise<void> {
    if (tenant.sandbox.alive)
      await tenant.sandbox.save(true).catch((error: unknown) => this.#logUnsaved(tenant, error));
    tenant.leases -= 1;
    if (tenant.busy || !tenant.sandbox.alive) return;
    if (this.#options.idleMs === 0) return this.#removeIfIdle(tenant);
    tenant.idleTimer = setTimeout(() => this.#removeIfIdle(tenant), this.#options.idleMs).unref();
    this.#makeRoom();
  }

  /** Ends idle sandboxes for those who wait. False if that will not be enough. */
  #makeRoom(): boolean {
    if (this.#slots.waiting === 0) return true;
    const tenants = [...this.#tenants.values()];
    const needed = this.#slots.waiting - tenants.filter((tenant) => tenant.leaving).length;
    const idle = tenants.filter((tenant) => !tenant.busy && !tenant.leaving).slice(0, Math.max(needed, 0));
    for (const tenant of idle) void this.#removeIfIdle(tenant);
    return idle.length >= needed;
  }

  #removeIfIdle(tenant: Tenant): Promise<void> {
    tenant.leaving = true;
    return this.#inTurn(tenant.chatId, async () => {
      if (tenant.busy) this.#makeRoom();
      else await this.#remove(tenant, true);
    });
  }

  async #remove(tenant: Tenant, save: boolean): Promise<void> {
    const { sandbox } = tenant;
    tenant.leaving = true;
    await (save && sandbox.alive ? sandbox.retire() : sandbox.end()).catch((error: unknown) =>
      this.#logUnsaved(tenant, error),
    );
    await this.#dismiss(tenant);
  }

  #track<Result>(work: Promise<Result>): Promise<Result> {
    const settle = (): unknown => this.#unfinished.delete(settled);
    const settled = work.then(settle, settle);
    this.#unfinished.add(settled);
    return work;
  }

  #logUnsaved({ chatId }: Tenant, error: unknown): void {
    this.#platform.log.warn({ error, chat_id: chatId }, "a sandbox's latest files were not saved");
  }
}
