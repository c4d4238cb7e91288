import { constants, existsSync } from 'node:fs';
import { access, statfs } from 'node:fs/promises';
import { dirname } from 'node:path';
import { createReaderPool } from '../documents/pool/reader-pool.ts';
import { oidcConfig } from '../identity/oidc.ts';
import { type Config, loadConfig } from '../platform/config.ts';
import { openDatabase } from '../platform/database/database.ts';
import { messageOf } from '../platform/errors.ts';
import { readRecord } from '../platform/installation.ts';
import { createLog } from '../platform/log.ts';
import { environmentConnection, idOf } from '../platform/models/connections.ts';
import { packagePath } from '../platform/package-path.ts';
import { openBlobs } from '../platform/platform.ts';
import { checkSandbox, type SandboxFinding as Finding } from '../sandbox/doctor.ts';

const GIGABYTE = 2 ** 30;
const quiet = createLog('silent');

/** Changes nothing. Exits 1 if anything is a problem; a warning is something that one may choose to do without. */
export async function doctor(): Promise<void> {
  const config = loadConfig();
  const findings = [
    await check('Node', checkNode),
    await check('Web app', checkWebApp),
    await check('Reader', checkReader),
    await check('Fonts', checkFonts),
    await check('Data folder', () => checkFolder(config.dataDir, 'UNDERWRIGHT_DATA_DIR')),
    await check('Cache folder', () => checkFolder(config.cacheDir, 'UNDERWRIGHT_CACHE_DIR')),
    await check('Database', () => checkDatabase(config)),
    await check('Files', () => checkFiles(config)),
    await check('Queue', () => checkQueue(config)),
    await check('Workers', () => checkWorkers(config)),
    await check('Sign-in', () => (oidcConfig(config) ? 'passwords and single sign-on' : 'passwords')),
    ...(await checkSandbox(config)),
    await check('Model', () => checkModel(config)),
  ];
  const width = Math.max(...findings.map(({ name }) => name.length));
  for (const { status, name, detail, fix } of findings) {
    console.log(`${status.padEnd(8)} ${name.padEnd(width)}  ${detail}${fix ? `\n\n    ${fix}\n` : ''}`);
  }
  if (findings.some(({ status }) => status === 'problem')) process.exitCode = 1;
}

type Verdict = string | { warning: string };

/** A probe returns what it found, or throws what is wrong. */
async function check(name: string, probe: () => Verdict | Promise<Verdict>): Promise<Finding> {
  try {
    const verdict = await probe();
    if (typeof verdict === 'string') return { name, status: 'ok', detail: verdict, fix: null };
    return { name, status: 'warning', detail: verdict.warning, fix: null };
  } catch (error) {
    return { name, status: 'problem', detail: messageOf(error), fix: null };
  }
}

function checkNode(): Verdict {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major * 1000 + minor < 20_019) throw new Error(`${process.version} is too old. Install 20.19 or later.`);
  return process.version;
}

function checkWebApp(): Verdict {
  if (!existsSync(packagePath('dist', 'web', 'index.html'))) throw new Error('It is not built. Run `npm run build`.');
  return 'built';
}

async function checkReader(): Promise<Verdict> {
  const readers = createReaderPool();
  const bytes = Buffer.from('Date,Description,Amount\n2026-01-15,Deposit,1.00\n');
  const facts = await readers.read({ name: 'probe.csv', bytes }).finally(() => readers.close());
  if (facts.statements.length === 0) throw new Error(`A reader thread could not read a small file. ${facts.message}`);
  return 'working';
}

async function checkFonts(): Promise<Verdict> {
  const { length } = (await import('@napi-rs/canvas')).GlobalFonts.families;
  return length > 0
    ? `${length} families`
    : { warning: 'none, so Word pages come out blank. Install fonts-liberation' };
}

async function checkFolder(folder: string, variable: string): Promise<Verdict> {
  let existing = folder;
  while (!existsSync(existing)) existing = dirname(existing);
  await access(existing, constants.W_OK).catch(() => {
    throw new Error(`${existing} is not writable. Set ${variable} to another folder.`);
  });
  const { bavail, bsize } = await statfs(existing);
  const found = `${folder}, with ${((bavail * bsize) / GIGABYTE).toFixed(1)} GB free`;
  return bavail * bsize < GIGABYTE ? { warning: found } : found;
}

async function checkDatabase(config: Config): Promise<Verdict> {
  if (!config.databaseUrl) return 'SQLite, in the data folder';
  await (await openDatabase(config, quiet)).destroy();
  return 'PostgreSQL answers';
}

async function checkFiles(config: Config): Promise<Verdict> {
  if (!config.s3) return 'on disk, in the data folder';
  (await openBlobs(config)).close();
  return `the bucket ${config.s3.bucket} answers`;
}

async function checkQueue({ redisUrl, databaseUrl, s3 }: Config): Promise<Verdict> {
  if (!redisUrl) return 'in the server’s process';
  const { openRedis } = await import('../platform/redis.ts');
  (await openRedis(redisUrl, quiet)).disconnect();
  if (databaseUrl && s3) return 'Redis answers';
  return { warning: 'Redis answers, but without DATABASE_URL and S3_BUCKET every process must share one data folder' };
}

async function checkWorkers(config: Config): Promise<Verdict> {
  if (!config.redisUrl) return 'the server does its own work';
  const db = await openDatabase(config, quiet);
  // A database that no server has opened has neither the table nor workers.
  const namespace = await readRecord(db, 'id')
    .catch(() => undefined)
    .finally(() => db.destroy());
  const { openRedis } = await import('../platform/redis.ts');
  const { liveWorkers } = await import('../platform/jobs/bullmq.ts');
  const redis = await openRedis(config.redisUrl, quiet);
  const { length } = await liveWorkers(redis, namespace ?? '').finally(() => redis.disconnect());
  if (length > 0) return `${length} running`;
  return { warning: 'none is running, so documents and chats wait. Start one with `underwright worker`' };
}

function checkModel({ env }: Config): Verdict {
  const connection = environmentConnection(env);
  if (connection) return `${idOf(connection)}, from the environment; Settings → Models can test it`;
  return { warning: 'none in the environment. Chats need one: use Settings → Models, or set UNDERWRIGHT_MODEL' };
}
