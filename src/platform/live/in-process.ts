import { EventEmitter } from 'node:events';
import { FEED_TTL_MS, type LiveEvents } from './live-events.ts';

export function createInProcessEvents(): LiveEvents {
  const channels = new EventEmitter().setMaxListeners(0);
  const feeds = new Map<string, { entries: string[]; expiry?: NodeJS.Timeout }>();

  async function expire(name: string, ttlMs: number): Promise<void> {
    const feed = feeds.get(name);
    if (!feed) return;
    clearTimeout(feed.expiry);
    feed.expiry = setTimeout(() => feeds.delete(name), ttlMs).unref();
  }

  return {
    async publish(channel, message) {
      channels.emit(channel, message);
    },
    async subscribe(channel, listener) {
      channels.on(channel, listener);
      return () => channels.off(channel, listener);
    },
    async append(name, entries) {
      const feed = feeds.get(name) ?? { entries: [] };
      feeds.set(name, feed);
      for (const entry of entries) feed.entries.push(entry);
      await expire(name, FEED_TTL_MS);
      channels.emit(name, '');
    },
    read: async (name, from) => feeds.get(name)?.entries.slice(from) ?? [],
    expire,
    close: () => feeds.clear(),
  };
}
