import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, chownSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import pg from 'pg';
import { packagePath } from '../../src/platform/package-path.ts';
import { eventually } from './client.ts';

export const S3_CREDENTIALS = { accessKeyId: 'test', secretAccessKey: 'test-secret' };

/** Real PostgreSQL, Redis and SeaweedFS on loopback. `scripts/install-servers.sh` installs them. */
export async function startServers({ durable = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'underwright-servers-'));
  chmodSync(folder, 0o755);
  const starts = await Promise.allSettled([startPostgres(folder, durable), startRedis(folder), startS3(folder)]);
  const [postgres, redis, s3] = starts.map(({ value }) => value);
  const stop = async () => {
    await Promise.all([postgres?.stop(), redis?.stop(), s3?.stop()]);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  const failure = starts.find(({ status }) => status === 'rejected');
  if (failure) {
    await stop();
    throw new Error(`${failure.reason.message}. Run scripts/install-servers.sh.`);
  }
  return {
    postgres,
    redis,
    s3,
    env: { TEST_DATABASE_URL: postgres.url, TEST_REDIS_URL: redis.url, TEST_S3_URL: s3.url },
    stop,
  };
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export async function startService({ url, program, args, options = {}, signal, isUp }) {
  let child;
  let exited;
  const service = {
    url,
    async start() {
      child = spawn(program, args, { stdio: 'ignore', ...options });
      exited = once(child, 'exit');
      const died = exited.then(() => Promise.reject(new Error(`${program} ended as it started`)));
      await Promise.race([died, eventually(() => isUp().catch(() => false), { what: `${program} answering` })]);
    },
    /** Without warning, as in a crash. */
    async stop() {
      child.kill(signal);
      await exited;
    },
  };
  await service.start();
  return service;
}

async function startPostgres(folder, durable) {
  const versions = '/usr/lib/postgresql';
  const bin = existsSync(versions) ? join(versions, readdirSync(versions).sort().at(-1), 'bin') : '';
  const data = join(folder, 'postgres');
  mkdirSync(data);
  const options = asOwnerOf(data);
  execFileSync(
    join(bin, 'initdb'),
    ['-D', data, '-U', 'test', '-A', 'trust', '-E', 'UTF8', '--locale=C.UTF-8', '--no-sync'],
    options,
  );

  const port = await freePort();
  const url = `postgres://test@127.0.0.1:${port}/postgres`;
  return startService({
    url,
    program: join(bin, 'postgres'),
    args: ['-D', data, '-p', String(port), '-h', '127.0.0.1', '-k', data, '-c', `fsync=${durable}`],
    options,
    signal: 'SIGQUIT',
    isUp: () => answersSql(url),
  });
}

/** A real PgBouncer before a PostgreSQL server, which gives each transaction whichever connection is free. */
export async function startPgBouncer(postgresUrl) {
  const folder = mkdtempSync(join(tmpdir(), 'underwright-pgbouncer-'));
  const { hostname, port: postgresPort, username } = new URL(postgresUrl);
  const port = await freePort();
  const settings = [
    ...['[databases]', `* = host=${hostname} port=${postgresPort} user=${username}`],
    ...['[pgbouncer]', 'listen_addr = 127.0.0.1', `listen_port = ${port}`, 'unix_socket_dir ='],
    ...['auth_type = any', 'pool_mode = transaction', 'default_pool_size = 3'],
  ];
  writeFileSync(join(folder, 'pgbouncer.ini'), settings.join('\n'));
  const url = `postgres://${username}@127.0.0.1:${port}/postgres`;
  const service = await startService({
    url,
    program: existsSync('/usr/sbin/pgbouncer') ? '/usr/sbin/pgbouncer' : 'pgbouncer',
    args: [join(folder, 'pgbouncer.ini')],
    options: asOwnerOf(folder),
    signal: 'SIGKILL',
    isUp: () => answersSql(url),
  });
  return { url, stop: () => service.stop().finally(() => rmSync(folder, { recursive: true })) };
}

/** PostgreSQL and PgBouncer refuse to run as root. */
function asOwnerOf(folder) {
  if (process.getuid() !== 0) return {};
  const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, 'postgres'])));
  chownSync(folder, uid, gid);
  return { uid, gid, cwd: folder };
}

async function answersSql(url) {
  const client = new pg.Client(url);
  await client.connect();
  await client.end();
  return true;
}

async function startRedis(folder) {
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  return startService({
    url,
    program: 'redis-server',
    // It saves nothing, so a restart loses everything.
    args: ['--port', String(port), '--bind', '127.0.0.1', '--save', '', '--dir', folder],
    signal: 'SIGKILL',
    async isUp() {
      const redis = new Redis(url, { lazyConnect: true, retryStrategy: null }).on('error', () => undefined);
      await redis.connect();
      return redis.quit();
    },
  });
}

async function startS3(folder) {
  const data = join(folder, 's3');
  mkdirSync(data);
  const credentials = [{ accessKey: S3_CREDENTIALS.accessKeyId, secretKey: S3_CREDENTIALS.secretAccessKey }];
  const identities = [{ name: 'test', credentials, actions: ['Admin', 'Read', 'Write', 'List'] }];
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities }));

  const ports = {};
  for (const part of ['master', 'volume', 'filer', 's3']) {
    for (const flag of [`-${part}.port`, `-${part}.port.grpc`]) ports[flag] = await freePort();
  }
  const url = `http://127.0.0.1:${ports['-s3.port']}`;
  const { S3 } = await import('@aws-sdk/client-s3');
  const client = new S3({
    endpoint: url,
    region: 'us-east-1',
    forcePathStyle: true,
    credentials: S3_CREDENTIALS,
    maxAttempts: 1,
  });
  const installed = packagePath('.cache/seaweedfs/bin/weed');
  return startService({
    url,
    program: existsSync(installed) ? installed : 'weed',
    args: [
      ...['server', `-dir=${data}`, '-ip=127.0.0.1', '-ip.bind=127.0.0.1', '-s3', `-s3.config=${folder}/s3.json`],
      // Each bucket takes volumes of its own, and each test installation takes a bucket.
      ...['-volume.max=5000', '-master.volumeSizeLimitMB=256', '-master.telemetry=false', '-s3.port.iceberg=0'],
      ...Object.entries(ports).map(([flag, port]) => `${flag}=${port}`),
    ],
    options: { cwd: data, env: { ...process.env, WEED_MASTER_VOLUME_GROWTH_COPY_1: '1' } },
    signal: 'SIGKILL',
    async isUp() {
      await client.headBucket({ Bucket: 'probe' }).catch(() => client.createBucket({ Bucket: 'probe' }));
      return client.putObject({ Bucket: 'probe', Key: 'probe', Body: 'x'.repeat(10_000) });
    },
  });
}
