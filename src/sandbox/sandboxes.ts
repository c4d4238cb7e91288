import { setMaxListeners } from 'node:events';
import { messageOf } from '../platform/errors.ts';
import type { Platform } from '../platform/platform.ts';
import { readSetting } from '../platform/settings.ts';
import { type Internet, realInternet } from './network/internet.ts';
import { sandboxOptions } from './options.ts';
import { Pool } from './pool/pool.ts';
import { Runtime } from './pool/runtime.ts';
import type { Sandboxes } from './sandbox.ts';
import { SandboxError } from './sandbox-error.ts';
import { deleteSavedFiles, revokeHolder } from './saved/store.ts';
import { sandboxSetting } from './settings.ts';
import { packageSet } from './snapshots/recipe.ts';
import { limitsInForce, type SandboxStatus } from './status.ts';

/** Tells other machines the id of a chat whose sandbox has lost the right to write. */
const REPLACED = 'sandbox-replaced';

/** Starts nothing until it is first needed. */
export function createSandboxes(platform: Platform, internet: Internet = realInternet): Sandboxes {
  const { live, log } = platform;
  const options = sandboxOptions(platform.config);
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const runtime = new Runtime(platform, options, internet, closing.signal);
  const pool = new Pool(platform, runtime, options, closing.signal);
  // The news only frees a machine sooner. The fence in the database holds without it.
  const missed = (error: unknown): void => log.debug({ error }, 'news of a replaced sandbox was lost');
  const listening = live.subscribe(REPLACED, (chatId) => pool.endIfReplaced(chatId).catch(missed)).catch(missed);

  async function extraPackages(organisationId: string | null): Promise<string[]> {
    return organisationId ? (await readSetting(platform, organisationId, sandboxSetting)).packages : [];
  }

  async function status(organisationId: string | null): Promise<SandboxStatus> {
    const extra = await extraPackages(organisationId);
    const counts = { ...pool.counts, capacity: options.capacity };
    try {
      const { backend, limits } = await runtime.host();
      const snapshot = await (await runtime.snapshot(extra)).status();
      return { backend: backend.name, problem: null, snapshot, ...counts, limits: limitsInForce(backend, limits) };
    } catch (error) {
      const snapshot = { state: 'missing', packages: packageSet(extra), built_at: null, message: null } as const;
      return { backend: null, problem: messageOf(error), snapshot, ...counts, limits: [] };
    }
  }

  return {
    acquire: (request) => pool.acquire(request),
    warm: (chatId) => pool.warm(chatId),
    has: (chatId) => pool.has(chatId),
    status,
    async drop(chatId) {
      await pool.end(chatId, { save: true }, () => revokeHolder(platform, chatId));
      await live.publish(REPLACED, chatId).catch(missed);
    },
    async forget(chatId) {
      await pool.end(chatId, { save: false }, () => deleteSavedFiles(platform, chatId));
      await live.publish(REPLACED, chatId).catch(missed);
    },
    async prepare(organisationId, onProgress) {
      await (await runtime.snapshot(await extraPackages(organisationId))).obtain(onProgress);
    },
    async close() {
      closing.abort(new SandboxError('unavailable', 'The server is shutting down.'));
      (await listening)?.();
      await pool.close();
      await runtime.close();
    },
  };
}
