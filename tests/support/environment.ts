import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const onSeveralMachines = Boolean(process.env.TEST_SEVERAL_MACHINES);

const PRODUCT_VARIABLES = /^(UNDERWRIGHT_(?!CACHE_DIR)|DATABASE_URL|REDIS_URL|S3_|HOST$|PORT$)|_API_KEY$/;

/** The variables of a new, empty installation, and the way to remove it. */
export async function newEnvironment(overrides = {}, { several = onSeveralMachines } = {}) {
  const dataDir = await mkdtemp(join(tmpdir(), 'underwright-test-'));
  const servers = several ? await newServerSpace() : null;
  const inherited = Object.entries(process.env).filter(([name]) => !PRODUCT_VARIABLES.test(name));
  return {
    env: {
      ...Object.fromEntries(inherited),
      UNDERWRIGHT_DATA_DIR: dataDir,
      UNDERWRIGHT_LOG_LEVEL: process.env.TEST_LOG_LEVEL ?? 'error',
      UNDERWRIGHT_DRAIN_SECONDS: '0',
      PORT: '0',
      ...servers?.env,
      ...overrides,
    },
    async remove() {
      await servers?.remove();
      await rm(dataDir, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

async function newServerSpace() {
  const name = `test${randomBytes(6).toString('hex')}`;
  const { S3_CREDENTIALS: credentials } = await import('./servers.ts');
  const { S3 } = await import('@aws-sdk/client-s3');
  const s3 = new S3({ endpoint: process.env.TEST_S3_URL, region: 'us-east-1', forcePathStyle: true, credentials });
  await s3.createBucket({ Bucket: name });
  s3.destroy();
  await onPostgres(`create database ${name}`);
  return {
    env: {
      DATABASE_URL: new URL(name, process.env.TEST_DATABASE_URL).href,
      REDIS_URL: process.env.TEST_REDIS_URL,
      S3_BUCKET: name,
      AWS_ENDPOINT_URL: process.env.TEST_S3_URL,
      AWS_ACCESS_KEY_ID: credentials.accessKeyId,
      AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
      UNDERWRIGHT_SECRET: 'a secret that every test machine shares',
    },
    remove: () => onPostgres(`drop database ${name} with (force)`),
  };
}

async function onPostgres(statement) {
  const { default: pg } = await import('pg');
  const client = new pg.Client(process.env.TEST_DATABASE_URL);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}
