import { Redis } from 'ioredis';
import { AppError, messageOf } from './errors.ts';
import type { Log } from './log.ts';
import { SECOND } from './time.ts';

export type { Redis };

/** Reconnects for ever. While Redis is away a command soon fails, unless the connection is `patient`. */
export function connectRedis(url: string, log: Log, { patient = false } = {}): Redis {
  const redis = new Redis(url, {
    maxRetriesPerRequest: patient ? null : 3,
    retryStrategy: (attempt) => Math.min(attempt * 100, SECOND),
  });
  redis.on('error', (error) => log.debug({ error }, 'the connection to Redis broke'));
  return redis;
}

export async function openRedis(url: string, log: Log): Promise<Redis> {
  const redis = connectRedis(url, log);
  let cause: unknown;
  redis.once('error', (error) => {
    cause = error;
  });
  try {
    await redis.ping();
    return redis;
  } catch (error) {
    redis.disconnect();
    throw new AppError('unavailable', `Cannot reach Redis at REDIS_URL: ${messageOf(cause ?? error)}`);
  }
}
