import type { Platform } from '../platform/platform.ts';
import { readSetting } from '../platform/settings.ts';
import { oneAtATime, unlessAborted } from './async.ts';
import { type ChatSandbox, startChatSandbox } from './chat-sandbox.ts';
import type { SandboxOptions } from './options.ts';
import type { Runtime } from './runtime.ts';
import type { Lease, SandboxRequest } from './sandbox.ts';
import { sandboxSetting } from './settings.ts';
import { Slots } from './slots.ts';
import { type Warmable, Warmth } from './warmth.ts';

/** A running sandbox and who is using it. */
class Tenant implements Warmable {
  readonly chatId: string;
  readonly sandbox: ChatSandbox;
  readonly extraPackages: string;
  leases = 0;
  leaving = false;
  idleTimer: NodeJS.Timeout | undefined;

  constructor(chatId: string, sandbox: ChatSandbox, extraPackages: string[]) {
    this.chatId = chatId;
    this.sandbox = sandbox;
    this.extraPackages = extraPackages.join();
  }

  get busy(): boolean {
    return this.leases > 0;
  }

  setWarm(warm: boolean): void {
    this.sandbox.setWarm(warm);
  }
}

/** The sandboxes that run in this process: at most one for a chat, and a fixed number in all. */
export class Pool {
  readonly #platform: Platform;
  readonly #runtime: Runtime;
  readonly #idleMs: number;
  readonly #closing: AbortSignal;
  readonly #slots: Slots;
  readonly #warmth: Warmth;
  /** Least recently used first. */
  readonly #tenants = new Map<string, Tenant>();
  /** Starts and ends of one chat's sandbox never overlap. */
  readonly #inTurn = oneAtATime();
  readonly #unfinished = new Set<Promise<unknown>>();

  constructor(platform: Platform, runtime: Runtime, options: SandboxOptions, closing: AbortSignal) {
    this.#platform = platform;
    this.#runtime = runtime;
    this.#idleMs = options.idleMs;
    this.#closing = closing;
    this.#slots = new Slots(options.capacity);
    this.#warmth = new Warmth(options.warmCapacity);
  }

  get counts(): { running: number; waiting: number } {
    return { running: this.#tenants.size, waiting: this.#slots.waiting };
  }

  has(chatId: string): boolean {
    return this.#tenants.get(chatId)?.sandbox.alive ?? false;
  }

  warm(chatId: string): void {
    const tenant = this.#tenants.get(chatId);
    if (tenant) this.#warmth.warm(tenant);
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
      const { sandbox, notice } = await startChatSandbox(
        this.#platform,
        await this.#runtime.host(),
        snapshot.id,
        request,
      );
      tenant = new Tenant(request.chatId, sandbox, packages);
      this.#admit(tenant);
      return this.#lease(tenant, [notice, snapshot.notice].filter(Boolean).join(' ') || null);
    } finally {
      if (!tenant) this.#slots.free();
    }
  }

  #admit(tenant: Tenant): void {
    this.#tenants.set(tenant.chatId, tenant);
    const gone = tenant.sandbox.ended
      .catch((error: unknown) => this.#platform.log.error({ error }, 'a sandbox could not be cleared away'))
      .then(() => {
        clearTimeout(tenant.idleTimer);
        this.#warmth.forget(tenant);
        if (this.#tenants.get(tenant.chatId) === tenant) this.#tenants.delete(tenant.chatId);
        this.#slots.free();
      });
    void this.#track(gone);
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
    if (this.#idleMs === 0) return this.#removeIfIdle(tenant);
    tenant.idleTimer = setTimeout(() => this.#removeIfIdle(tenant), this.#idleMs).unref();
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
    if (this.#tenants.get(tenant.chatId) === tenant) this.#tenants.delete(tenant.chatId);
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
