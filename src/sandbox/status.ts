import { z } from 'zod';
import { MEGABYTE } from '../platform/memory.ts';
import type { Backend } from './backends/backend.ts';
import { type Limits, MAX_OUTPUT_BYTES, MAX_TIMEOUT_SECONDS } from './options.ts';

const limitInForceSchema = z.object({
  name: z.enum(['memory', 'processes', 'processor', 'disk', 'output', 'time']),
  limit: z.string(),
  enforcement: z
    .enum(['kernel', 'watched'])
    .describe('The kernel refuses at once. A watched limit can be overshot for a moment before the command is ended'),
});
export type LimitInForce = z.infer<typeof limitInForceSchema>;

export const sandboxStatusSchema = z.object({
  backend: z.enum(['bubblewrap', 'docker']).nullable(),
  problem: z.string().nullable().describe('Why no sandbox can start, and how to fix it'),
  snapshot: z.object({
    state: z.enum(['missing', 'building', 'ready', 'failed']),
    packages: z.array(z.string()),
    built_at: z.string().nullable(),
    message: z.string().nullable().describe('The latest step of a build, or why it failed'),
  }),
  running: z.int(),
  waiting: z.int(),
  capacity: z.int(),
  limits: z.array(limitInForceSchema),
});
export type SandboxStatus = z.infer<typeof sandboxStatusSchema>;

export function limitsInForce(backend: Backend, limits: Limits): LimitInForce[] {
  const megabytes = (bytes: number): string => `${(bytes / MEGABYTE).toLocaleString('en-US')} MB`;
  const memory = megabytes(limits.memoryBytes);
  return [
    { name: 'memory', limit: `${memory} for one process`, enforcement: 'kernel' },
    { name: 'memory', limit: `${memory} in all`, enforcement: backend.capsMemory ? 'kernel' : 'watched' },
    {
      name: 'processes',
      limit: `${limits.processes}, threads included`,
      enforcement: backend.processLimit ? 'kernel' : 'watched',
    },
    backend.sharesCpu
      ? { name: 'processor', limit: 'a quarter of the server’s share, when they compete', enforcement: 'kernel' }
      : {
          name: 'processor',
          limit: 'the lowest priority for a command that keeps every core busy',
          enforcement: 'watched',
        },
    { name: 'disk', limit: megabytes(limits.diskBytes), enforcement: 'watched' },
    { name: 'output', limit: `${megabytes(MAX_OUTPUT_BYTES)} a command`, enforcement: 'watched' },
    { name: 'time', limit: `up to ${MAX_TIMEOUT_SECONDS} seconds a command`, enforcement: 'watched' },
  ];
}
