import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { BlobStore } from './blobs/blob-store.ts';
import { createDiskBlobs } from './blobs/disk.ts';
import type { Cache } from './cache/cache.ts';
import { createDatabaseCache } from './cache/database.ts';
import { createRedisCache } from './cache/redis.ts';
import type { Config } from './config.ts';
import { databaseKind, openDatabase } from './database/database.ts';
import { migrate } from './database/migrate.ts';
import type { Db } from './database/tables.ts';
import { type DiskReserve, openDiskReserve } from './disk-reserve.ts';
import { AppError, messageOf } from './errors.ts';
import { newId } from './ids.ts';
import { assertSameSecret, recordOnce } from './installation.ts';
import type { Dispatcher } from './jobs/dispatcher.ts';
import { createInProcessDispatcher } from './jobs/in-process.ts';
import { createJobQueue, type JobQueue } from './jobs/queue.ts';
import { createInProcessEvents } from './live/in-process.ts';
import type { LiveEvents } from './live/live-events.ts';
import { createRedisEvents } from './live/redis.ts';
import { createLog, type Log } from './log.ts';
import { MEGABYTE, workMemory } from './memory.ts';
import { createSecrets, loadSecret, type Secrets } from './secrets.ts';
import { SECOND } from './time.ts';

/** What every feature stands on. The configuration decides which implementation is behind each part. */
export interface Platform {
  config: Config;
  log: Log;
  db: Db;
  blobs: BlobStore;
  cache: Cache;
  live: LiveEvents;
  jobs: JobQueue;
  secrets: Secrets;
  disk: DiskReserve;
  /** Runs `work` atomically, then starts any jobs that it added. */
  transaction<Result>(work: (trx: Db) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

interface Coordination {
  cache: Cache;
  live: LiveEvents;
  dispatcher: Dispatcher;
  close(): void;
}

const DISK_WATCH_MS = 5 * SECOND;

export async function openPlatform(config: Config, log: Log = createLog(config.logLevel)): Promise<Platform> {
  await makeDataDir(config);
  const disk = openDiskReserve(config.dataDir);
  workMemory.resize(config.workMemoryMb * MEGABYTE);
  const secrets = createSecrets(await loadSecret(config));
  const db = await openDatabase(config, log);
  try {
    await migrate(db, databaseKind(config));
    await assertSameSecret(db, secrets);
    const blobs = await openBlobs(config, disk);
    const { cache, live, dispatcher, close } = await openCoordination(config, db, log);
    const jobs = createJobQueue(db, dispatcher, log);
    const diskWatch = watchDisk(disk, log);
    return {
      config,
      disk,
      log,
      db,
      blobs,
      cache,
      live,
      jobs,
      secrets,
      async transaction(work) {
        const result = await db.transaction().execute(work);
        jobs.wake();
        return result;
      },
      async close() {
        clearInterval(diskWatch);
        await jobs.drain(0);
        live.close();
        close();
        blobs.close();
        await db.destroy();
      },
    };
  } catch (error) {
    await db.destroy();
    throw error;
  }
}

/** Other programs fill the disk too, and background work needs room whether or not a request comes. */
function watchDisk(disk: DiskReserve, log: Log): NodeJS.Timeout {
  let wasFull = false;
  const look = (): void => {
    try {
      const isFull = disk.isFull();
      if (isFull && !wasFull) log.warn('the disk is full: only reading and deleting work');
      wasFull = isFull;
    } catch (error) {
      log.warn({ error }, 'the disk could not be looked at');
    }
  };
  return setInterval(look, DISK_WATCH_MS).unref();
}

export async function makeDataDir({ dataDir }: Config): Promise<void> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    const reason = messageOf(error);
    throw new AppError('unavailable', `Cannot make the data folder (${reason}). Set UNDERWRIGHT_DATA_DIR to another.`);
  });
}

export async function openBlobs(config: Config, disk?: DiskReserve): Promise<BlobStore> {
  if (!config.s3) return createDiskBlobs(join(config.dataDir, 'blobs'), disk);
  const blobs = (await import('./blobs/s3.ts')).createS3Blobs(config.s3);
  await blobs.check().catch((error: unknown) => {
    const reason = error instanceof Error ? `${error.name}: ${messageOf(error)}` : messageOf(error);
    throw new AppError(
      'unavailable',
      `Cannot reach the bucket in S3_BUCKET (${reason}). Check it and the AWS_* variables.`,
    );
  });
  return blobs;
}

async function openCoordination({ redisUrl }: Config, db: Db, log: Log): Promise<Coordination> {
  if (!redisUrl) {
    const dispatcher = createInProcessDispatcher();
    return { cache: createDatabaseCache(db), live: createInProcessEvents(), dispatcher, close: () => undefined };
  }
  const { connectRedis, openRedis } = await import('./redis.ts');
  const { createBullDispatcher } = await import('./jobs/bullmq.ts');
  // Installations that share one Redis never see each other's keys.
  const namespace = await recordOnce(db, 'id', newId('underwright'));
  const redis = await openRedis(redisUrl, log);
  return {
    cache: createRedisCache(redis, namespace),
    live: createRedisEvents(redis, connectRedis(redisUrl, log), namespace),
    dispatcher: createBullDispatcher(redis, redisUrl, namespace, log),
    close: () => redis.disconnect(),
  };
}
