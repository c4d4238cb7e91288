import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { Cache } from '../platform/cache/cache.ts';
import { AppError } from '../platform/errors.ts';
import { sha256 } from '../platform/ids.ts';
import type { Fields } from '../platform/stale.ts';
import { validate } from './read-input.ts';

export const seenSchema = z.object({
  seen: z
    .record(z.string(), z.unknown())
    .optional()
    .describe('The fields that you edited, as you last read them. If one has changed since, the reply is 409 `stale`'),
});

export function splitSeen(sent: unknown): { seen: Fields | undefined; body: Fields } {
  const { seen, ...body } = validate(seenSchema.loose(), sent);
  return { seen, body };
}

/** A turn ends by itself after this, in case its machine has died. */
const TURN_MS = 30_000;
const RETRY_MS = 25;

/** Runs one write to an address at a time, on every machine, so that two cannot both pass the check and then write. */
export async function inTurn<Result>(cache: Cache, address: string, write: () => Promise<Result>): Promise<Result> {
  const key = `write:${sha256(address)}`;
  const deadline = Date.now() + TURN_MS;
  while ((await cache.increment(key, TURN_MS)) > 1) {
    if (Date.now() > deadline) throw new AppError('conflict', 'Someone else is saving this. Try again.');
    await sleep(RETRY_MS);
  }
  try {
    return await write();
  } finally {
    await cache.delete(key).catch(() => {});
  }
}
