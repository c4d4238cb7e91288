import type { ReaderPool } from '../documents/pool/reader-pool.ts';
import type { Expire } from '../identity/retention.ts';
import type { Background } from '../platform/background.ts';
import type { Platform } from '../platform/platform.ts';
import type { Sandboxes } from '../sandbox/sandbox.ts';

export function agentBackground(_runtime: {
  platform: Platform;
  readers: ReaderPool;
  sandboxes: Sandboxes;
}): Background {
  return { jobs: [], subscribers: [] };
}

export const expireChats: Expire = async () => undefined;
