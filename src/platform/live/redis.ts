import { EventEmitter } from 'node:events';
import type { Redis } from '../redis.ts';
import { FEED_TTL_MS, type LiveEvents } from './live-events.ts';

/** A connection that has subscribed can do nothing else, hence two. */
export function createRedisEvents(redis: Redis, subscriber: Redis, namespace: string): LiveEvents {
  const channels = new EventEmitter().setMaxListeners(0);
  const keyOf = (name: string): string => `${namespace}:live:${name}`;
  subscriber.on('message', (key, message) => channels.emit(key, message));

  return {
    async publish(channel, message) {
      await redis.publish(keyOf(channel), message);
    },
    async subscribe(channel, listener) {
      const key = keyOf(channel);
      const stop = (): void => {
        channels.off(key, listener);
        // If this fails the connection is gone, and the subscription with it.
        if (channels.listenerCount(key) === 0) subscriber.unsubscribe(key).catch(() => undefined);
      };
      channels.on(key, listener);
      await subscriber.subscribe(key).catch((error: unknown) => {
        stop();
        throw error;
      });
      return stop;
    },
    async append(feed, entries) {
      if (entries.length === 0) return;
      const key = keyOf(feed);
      await redis
        .multi()
        .rpush(key, ...entries)
        .pexpire(key, FEED_TTL_MS)
        .publish(key, '')
        .exec();
    },
    read: (feed, from) => redis.lrange(keyOf(feed), from, -1),
    async expire(feed, ttlMs) {
      await redis.pexpire(keyOf(feed), ttlMs);
    },
    close: () => subscriber.disconnect(),
  };
}
