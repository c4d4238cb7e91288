import { HOUR } from '../time.ts';

/**
 * Signals between processes, and feeds that a late reader can replay. Both can be lost, as when Redis restarts:
 * the database holds the record, and a listener should look there too from time to time.
 */
export interface LiveEvents {
  publish(channel: string, message: string): Promise<void>;
  /** Resolves, once listening, to the function that stops it. */
  subscribe(channel: string, listener: (message: string) => void): Promise<() => void>;
  /** Adds to a feed and publishes an empty message on the channel of the same name. */
  append(feed: string, entries: string[]): Promise<void>;
  /** The feed's entries from this index on. */
  read(feed: string, from: number): Promise<string[]>;
  /** Forgets a feed after this long, unless more is added. */
  expire(feed: string, ttlMs: number): Promise<void>;
  close(): void;
}

/** How long a feed outlives its last entry. */
export const FEED_TTL_MS = HOUR;
