import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { AppError } from './errors.ts';

export type Env = Record<string, string | undefined>;

/** Validates the variables that one feature reads. An empty variable counts as unset. */
export function parseEnv<Schema extends z.ZodType>(schema: Schema, env: Env): z.output<Schema> {
  const result = schema.safeParse(Object.fromEntries(Object.entries(env).filter(([, value]) => value)));
  if (result.success) return result.data;
  const faults = result.error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`);
  throw new AppError('invalid_input', `The environment is not valid.\n  ${faults.join('\n  ')}`);
}

const webAddress = z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// address' });
const portError = 'must be a whole number from 0 to 65535';

const envSchema = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: z.coerce.number(portError).int(portError).min(0, portError).max(65535, portError).default(3000),
  UNDERWRIGHT_URL: webAddress.optional(),
  UNDERWRIGHT_DATA_DIR: z.string().optional(),
  UNDERWRIGHT_CACHE_DIR: z.string().optional(),
  UNDERWRIGHT_API_KEY: z.string().optional(),
  UNDERWRIGHT_SECRET: z.string().min(32, 'must be at least 32 characters: try `openssl rand -hex 32`').optional(),
  UNDERWRIGHT_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
  UNDERWRIGHT_TRUST_PROXY: z.stringbool().default(false),
  UNDERWRIGHT_DRAIN_SECONDS: z.coerce.number().min(0).default(20),
  UNDERWRIGHT_UPLOADS_PER_MINUTE: z.coerce.number().int().min(1).default(6000),
  UNDERWRIGHT_WORK_MEMORY_MB: z.coerce.number().int().min(1).default(512),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must begin with postgres://')
    .optional(),
  REDIS_URL: z
    .string()
    .regex(/^rediss?:\/\//, 'must begin with redis:// or rediss://')
    .optional(),
  S3_BUCKET: z.string().optional(),
  S3_PUBLIC_URL: webAddress.optional(),
  AWS_ENDPOINT_URL: webAddress.optional(),
  AWS_ENDPOINT_URL_S3: webAddress.optional(),
  AWS_REGION: z.string().optional(),
  AWS_DEFAULT_REGION: z.string().default('us-east-1'),
  AWS_ACCESS_KEY_ID: z.string().optional(),
  AWS_SECRET_ACCESS_KEY: z.string().optional(),
  AWS_SESSION_TOKEN: z.string().optional(),
  XDG_DATA_HOME: z.string().default(join(homedir(), '.local', 'share')),
  XDG_CACHE_HOME: z.string().default(join(homedir(), '.cache')),
});

export interface S3Config {
  bucket: string;
  region: string;
  endpoint: string | undefined;
  /** The endpoint as browsers reach it, where that differs. */
  publicEndpoint: string | undefined;
  credentials: { accessKeyId: string; secretAccessKey: string; sessionToken?: string } | undefined;
}

export interface Config {
  host: string;
  port: number;
  /** The origin that people use, when the server stands behind a proxy or a name. */
  publicUrl: string | undefined;
  trustProxy: boolean;
  dataDir: string;
  cacheDir: string;
  apiKey: string | undefined;
  secret: string | undefined;
  logLevel: string;
  drainSeconds: number;
  uploadsPerMinute: number;
  workMemoryMb: number;
  databaseUrl: string | undefined;
  redisUrl: string | undefined;
  s3: S3Config | undefined;
  /** For features with variables of their own: see `parseEnv`. */
  env: Env;
}

export function loadConfig(env: Env = process.env): Config {
  const values = parseEnv(envSchema, env);
  return {
    host: values.HOST,
    port: values.PORT,
    publicUrl: values.UNDERWRIGHT_URL && new URL(values.UNDERWRIGHT_URL).origin,
    trustProxy: values.UNDERWRIGHT_TRUST_PROXY,
    dataDir: resolve(values.UNDERWRIGHT_DATA_DIR ?? join(values.XDG_DATA_HOME, 'underwright')),
    cacheDir: resolve(values.UNDERWRIGHT_CACHE_DIR ?? join(values.XDG_CACHE_HOME, 'underwright')),
    apiKey: values.UNDERWRIGHT_API_KEY,
    secret: values.UNDERWRIGHT_SECRET,
    logLevel: values.UNDERWRIGHT_LOG_LEVEL,
    drainSeconds: values.UNDERWRIGHT_DRAIN_SECONDS,
    uploadsPerMinute: values.UNDERWRIGHT_UPLOADS_PER_MINUTE,
    workMemoryMb: values.UNDERWRIGHT_WORK_MEMORY_MB,
    databaseUrl: values.DATABASE_URL,
    redisUrl: values.REDIS_URL,
    s3: s3Config(values),
    env,
  };
}

function s3Config(values: z.infer<typeof envSchema>): S3Config | undefined {
  if (!values.S3_BUCKET) return undefined;
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = values;
  return {
    bucket: values.S3_BUCKET,
    region: values.AWS_REGION ?? values.AWS_DEFAULT_REGION,
    endpoint: values.AWS_ENDPOINT_URL_S3 ?? values.AWS_ENDPOINT_URL,
    publicEndpoint: values.S3_PUBLIC_URL,
    credentials:
      accessKeyId && secretAccessKey
        ? { accessKeyId, secretAccessKey, sessionToken: values.AWS_SESSION_TOKEN }
        : undefined,
  };
}
