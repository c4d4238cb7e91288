import type { Cache } from './cache/cache.ts';
import { AppError } from './errors.ts';
import { sha256 } from './ids.ts';

export interface RateLimit {
  name: string;
  most: number;
  windowMs: number;
  message: string;
}

export async function countAgainst(cache: Cache, limit: RateLimit, subject: string): Promise<void> {
  const count = await cache.increment(keyOf(limit, subject), limit.windowMs);
  if (count > limit.most) throw new AppError('rate_limited', limit.message);
}

export function resetCount(cache: Cache, limit: RateLimit, subject: string): Promise<void> {
  return cache.delete(keyOf(limit, subject));
}

function keyOf(limit: RateLimit, subject: string): string {
  return `rate:${limit.name}:${sha256(subject)}`;
}
