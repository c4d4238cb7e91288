import { join } from 'node:path';
import { agentBackground } from '../agent/background.ts';
import { expireChats } from '../agent/chats/chats.ts';
import { removeBlobsHandler } from '../assets/assets.ts';
import { expireBooks } from '../books/books.ts';
import { indexingBackground } from '../books/listing/index-book.ts';
import { readingBackground } from '../books/reading/background.ts';
import { rereadingBackground } from '../books/rereading/propose.ts';
import { researchBackground } from '../books/research/research.ts';
import { modelViewsBackground } from '../books/tagging/ask-for-views.ts';
import { connectorBackground } from '../connectors/background.ts';
import { expireWaiting } from '../connectors/inbox/waiting.ts';
import { rankingBackground } from '../deals/queue/ranking.ts';
import { recordKeeping } from '../deals/record-keeping.ts';
import { sampleBackground } from '../deals/samples/play-sample.ts';
import { createReaderPool, type ReaderPool } from '../documents/pool/reader-pool.ts';
import { type Expire, retentionHandler, scheduleRetention } from '../identity/retention.ts';
import type { Config } from '../platform/config.ts';
import { tryLockFile } from '../platform/database/sqlite.ts';
import { AppError } from '../platform/errors.ts';
import { endAllLeases } from '../platform/jobs/job-table.ts';
import { environmentConnection } from '../platform/models/connections.ts';
import { outboxHandler } from '../platform/outbox.ts';
import { makeDataDir, openPlatform, type Platform } from '../platform/platform.ts';
import { SECOND } from '../platform/time.ts';
import type { Sandboxes } from '../sandbox/sandbox.ts';
import { createSandboxes } from '../sandbox/sandboxes.ts';
import { workspaceBackground } from '../workspaces/background.ts';

/** The long-lived parts of one process. This is the one place where features are wired together. */
export interface Runtime {
  platform: Platform;
  readers: ReaderPool;
  sandboxes: Sandboxes;
  /** Lets running jobs finish, for as long as the configuration allows, and then ends everything. */
  close(): Promise<void>;
}

/** With `works`, this process also reads documents, runs turns and delivers the outbox. */
export async function openRuntime(config: Config, { works }: { works: boolean }): Promise<Runtime> {
  // A fault in these variables should stop the start, not the first chat.
  environmentConnection(config.env);
  const alone = works && !config.redisUrl && !config.databaseUrl;
  const lock = alone ? await lockDataDir(config) : null;
  const platform = await openPlatform(config).catch((error: unknown) => {
    lock?.release();
    throw error;
  });
  const readers = createReaderPool();
  const sandboxes = createSandboxes(platform);
  const runtime = {
    platform,
    readers,
    sandboxes,
    async close(): Promise<void> {
      await platform.jobs.drain(config.drainSeconds * SECOND);
      await Promise.all([sandboxes.close(), readers.close()]);
      await platform.close();
      lock?.release();
    },
  };
  if (alone) await endAllLeases(platform.db);
  if (works) await startWorking(runtime);
  return runtime;
}

async function startWorking(runtime: Runtime): Promise<void> {
  const { platform } = runtime;
  const features = [
    agentBackground,
    connectorBackground,
    indexingBackground,
    modelViewsBackground,
    rankingBackground,
    rereadingBackground,
    recordKeeping,
    readingBackground,
    researchBackground,
    sampleBackground,
    workspaceBackground,
  ].map((of) => of(runtime));
  await scheduleRetention(platform);
  platform.jobs.work([
    removeBlobsHandler(platform),
    retentionHandler(platform, { books: expireSubmissions, chats: expireChats }),
    outboxHandler(
      platform,
      features.flatMap((feature) => feature.subscribers),
    ),
    ...features.flatMap((feature) => feature.jobs),
  ]);
}

/** A message that waits is a Book to be, and is kept as long. */
const expireSubmissions: Expire = async (...expiry) => {
  await expireBooks(...expiry);
  await expireWaiting(...expiry);
};

export async function lockDataDir(config: Config): Promise<{ release(): void }> {
  await makeDataDir(config);
  const lock = tryLockFile(join(config.dataDir, 'server.lock'));
  if (lock) return lock;
  throw new AppError(
    'conflict',
    `Another Underwright is using ${config.dataDir}. Stop it, or set UNDERWRIGHT_DATA_DIR.`,
  );
}
