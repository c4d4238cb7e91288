import { z } from 'zod';
import { type Config, parseEnv } from '../platform/config.ts';
import { MEGABYTE } from '../platform/memory.ts';
import { SECOND } from '../platform/time.ts';

/** The largest file that is saved or hashed. It passes through the server's memory whole. */
export const MAX_FILE_BYTES = 200 * MEGABYTE;
export const MAX_OUTPUT_BYTES = 32 * MEGABYTE;
export const MAX_TIMEOUT_SECONDS = 600;

const wholeNumber = (least: number, fallback: number): z.ZodType<number> =>
  z.coerce.number().int().min(least).default(fallback);

const envSchema = z.object({
  UNDERWRIGHT_SANDBOX: z.enum(['auto', 'bubblewrap', 'docker']).default('auto'),
  UNDERWRIGHT_SANDBOX_MAX: wholeNumber(1, 100),
  UNDERWRIGHT_SANDBOX_WARM: wholeNumber(0, 8),
  UNDERWRIGHT_SANDBOX_STANDBY: z.stringbool().default(true),
  UNDERWRIGHT_SANDBOX_IDLE_SECONDS: z.coerce.number().min(0).max(86_400).default(900),
  UNDERWRIGHT_SANDBOX_MEMORY_MB: wholeNumber(256, 2048),
  UNDERWRIGHT_SANDBOX_DISK_MB: wholeNumber(16, 4096),
  UNDERWRIGHT_SANDBOX_PROCESSES: wholeNumber(16, 256),
  UNDERWRIGHT_SANDBOX_IMAGE: z.string().default('docker.io/library/python:3.12-bookworm'),
  UNDERWRIGHT_SANDBOX_RUNTIME: z.string().optional(),
});

export interface Limits {
  memoryBytes: number;
  diskBytes: number;
  /** Threads count too. */
  processes: number;
}

/** Against the 100 of the server and of any other program. It counts only while they compete for the processor. */
export const CPU_WEIGHT = 25;

/** Above the limit, since our own processes count too, and the supervisor's way of ending a command is gentler. */
export function kernelMemoryCap({ memoryBytes }: Limits): number {
  return Math.round(memoryBytes * 1.25);
}

export interface SandboxOptions {
  backend: 'auto' | 'bubblewrap' | 'docker';
  capacity: number;
  warmCapacity: number;
  standby: boolean;
  idleMs: number;
  limits: Limits;
  /** For the Docker back end: the image that snapshots are built on, and a runtime such as gVisor's. */
  image: string;
  runtime: string | undefined;
}

export function sandboxOptions(config: Config): SandboxOptions {
  const values = parseEnv(envSchema, config.env);
  return {
    backend: values.UNDERWRIGHT_SANDBOX,
    capacity: values.UNDERWRIGHT_SANDBOX_MAX,
    warmCapacity: values.UNDERWRIGHT_SANDBOX_WARM,
    standby: values.UNDERWRIGHT_SANDBOX_STANDBY,
    idleMs: values.UNDERWRIGHT_SANDBOX_IDLE_SECONDS * SECOND,
    limits: {
      memoryBytes: values.UNDERWRIGHT_SANDBOX_MEMORY_MB * MEGABYTE,
      diskBytes: values.UNDERWRIGHT_SANDBOX_DISK_MB * MEGABYTE,
      processes: values.UNDERWRIGHT_SANDBOX_PROCESSES,
    },
    image: values.UNDERWRIGHT_SANDBOX_IMAGE,
    runtime: values.UNDERWRIGHT_SANDBOX_RUNTIME,
  };
}
