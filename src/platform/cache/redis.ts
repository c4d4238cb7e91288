import type { Redis } from '../redis.ts';
import type { Cache } from './cache.ts';

export function createRedisCache(redis: Redis, namespace: string): Cache {
  const keyOf = (key: string): string => `${namespace}:cache:${key}`;
  return {
    get: (key) => redis.get(keyOf(key)),
    async set(key, value, ttlMs) {
      await redis.set(keyOf(key), value, 'PX', Math.ceil(ttlMs));
    },
    async increment(key, windowMs) {
      const replies = await redis.multi().set(keyOf(key), 0, 'PX', windowMs, 'NX').incr(keyOf(key)).exec();
      return Number(replies?.[1]?.[1]);
    },
    async delete(key) {
      await redis.del(keyOf(key));
    },
  };
}
