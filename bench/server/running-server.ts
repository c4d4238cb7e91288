import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { newEnvironment } from '../../tests/support/environment.ts';
import { API_KEY, spawnProgram } from '../../tests/support/server.ts';
import { elapsedMs, percentile } from '../measure.ts';

export type Server = Awaited<ReturnType<typeof spawnProgram>>;

/** The built program on an empty installation, as a process of its own. */
export async function withServer<Result>(variables: object, use: (server: Server) => Promise<Result>): Promise<Result> {
  const { env, remove } = await newEnvironment({ UNDERWRIGHT_API_KEY: API_KEY, ...variables });
  const server = await spawnProgram(env);
  try {
    return await use(server);
  } finally {
    await server.stop();
    await remove();
  }
}

/** Times `probe`, called twenty times a second, for as long as `work` runs. */
export async function whileProbing<Result>(
  probe: () => Promise<unknown>,
  work: () => Promise<Result>,
): Promise<{ result: Result; ms: number; p95: number; slowest: number }> {
  const times: number[] = [];
  const start = performance.now();
  let done = false;
  const working = work().finally(() => {
    done = true;
  });
  const probing = async (): Promise<void> => {
    while (!done) {
      times.push(await elapsedMs(probe));
      await sleep(50);
    }
  };
  const [result] = await Promise.all([working, probing()]);
  return { result, ms: performance.now() - start, p95: percentile(times, 95), slowest: Math.max(...times) };
}

export function peakMegabytes(server: Server): number {
  return megabytesOf(server, 'VmHWM');
}

export function megabytesInUse(server: Server): number {
  return megabytesOf(server, 'VmRSS');
}

function megabytesOf({ child }: Server, figure: string): number {
  const status = readFileSync(`/proc/${child.pid}/status`, 'utf8');
  return Number(new RegExp(`${figure}:\\s+(\\d+)`).exec(status)?.[1]) / 1024;
}
