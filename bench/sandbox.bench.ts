import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { newId } from '../src/platform/ids.ts';
import type { Lease, Sandboxes } from '../src/sandbox/sandbox.ts';
import { createSandboxes } from '../src/sandbox/sandboxes.ts';
import { openTestPlatform } from '../tests/support/platform.ts';
import { elapsedMs, type Measurement, median } from './measure.ts';
import { containers, jupyterKernel, sandboxRuntime } from './sandbox/peers.ts';

const CHART = `import json
import pandas as pd
import matplotlib.pyplot as plt
rows = pd.DataFrame(json.load(open("rows.json")))
rows["month"] = pd.to_datetime(rows["date"]).dt.strftime("%Y-%m")
totals = rows.groupby("month")["amount"].sum()
figure, axes = plt.subplots()
axes.bar(totals.index, totals.values)
axes.set_title("Deposits by month")
figure.savefig("chart.png")
plt.close(figure)
print(totals.sum())`;

const ROWS = JSON.stringify(
  Array.from({ length: 5000 }, (_, index) => ({
    date: new Date(Date.UTC(2025, 0, 1 + (index % 365))).toISOString().slice(0, 10),
    description: `DEPOSIT ${index}`,
    amount: ((index * 7919) % 100_000) / 100,
  })),
);

interface Bench {
  sandboxes: Sandboxes;
  folder: string;
  cacheDir: string;
  acquire(chatId?: string): Promise<Lease>;
  close(): Promise<void>;
}

export default async function sandboxBenchmarks(): Promise<Measurement[]> {
  const measurements: Measurement[] = [];
  for (const measure of [creation, trivialCommand, chart, idleMemory]) {
    const bench = await openBench({});
    measurements.push(...(await measure(bench).finally(bench.close)));
  }
  return measurements;
}

async function openBench(env: Record<string, string>): Promise<Bench> {
  const { platform, organisationId, close } = await openTestPlatform({ UNDERWRIGHT_SANDBOX: 'bubblewrap', ...env });
  const sandboxes = createSandboxes(platform);
  await sandboxes.prepare(null);
  const folder = await mkdtemp(join(tmpdir(), 'underwright-bench-'));
  return {
    sandboxes,
    folder,
    cacheDir: platform.config.cacheDir,
    acquire: (chatId = newId('chat')) =>
      sandboxes.acquire({ chatId, organisationId, network: { sensitive: true, opened: false } }),
    async close() {
      await sandboxes.close();
      await Promise.all([close(), rm(folder, { recursive: true })]);
    },
  };
}

async function succeed({ sandbox }: Lease, request: { command: string } | { python: string }): Promise<void> {
  const { exitCode, stderr } = await sandbox.run({ ...request, timeoutSeconds: 120 });
  if (exitCode !== 0) throw new Error(`The command failed: ${stderr.text}`);
}

/** Medians, in turns. The pause keeps what one contender leaves running out of the next one's time. */
async function inTurns(rounds: number, pauseMs: number, contenders: (() => Promise<unknown>)[]): Promise<number[]> {
  const times = contenders.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, work] of contenders.entries()) {
      await sleep(pauseMs);
      times[index]?.push(await elapsedMs(work));
    }
  }
  return times.map(median);
}

function speedUp(name: string, atLeast?: number, ours = Number.NaN, theirs = Number.NaN): Measurement {
  const detail = `${ours.toFixed(1)} ms against ${theirs.toFixed(1)} ms`;
  return { name, value: theirs / ours, unit: 'times as fast', atLeast, detail };
}

/** The first sandbox of a server at rest, and any in a burst, find no standby. That figure is shown too. */
async function creation(bench: Bench): Promise<Measurement[]> {
  const [peer, plain] = await Promise.all([containers(), openBench({ UNDERWRIGHT_SANDBOX_STANDBY: 'false' })]);
  const creating =
    ({ acquire }: Bench) =>
    async (): Promise<void> =>
      succeed(await acquire(), { command: 'echo ok' });
  const contenders = [creating(bench), creating(plain), () => peer.run('echo ok')];
  const [ours, fromNothing, theirs] = await inTurns(21, 300, contenders).finally(() =>
    Promise.all([peer.close(), plain.close()]),
  );
  return [
    speedUp('create to first result, against podman over the Docker API', 4, ours, theirs),
    speedUp('the same with no standby sandbox', undefined, fromNothing, theirs),
  ];
}

async function trivialCommand({ acquire, folder }: Bench): Promise<Measurement[]> {
  const [lease, peer] = await Promise.all([acquire(), sandboxRuntime(folder)]);
  const contenders = [() => succeed(lease, { command: 'true' }), () => peer.run('true')];
  const [ours, theirs] = await inTurns(101, 10, contenders).finally(peer.close);
  return [speedUp('a trivial command, against @anthropic-ai/sandbox-runtime', 10, ours, theirs)];
}

async function chart({ acquire, sandboxes, folder, cacheDir }: Bench): Promise<Measurement[]> {
  const warmChat = newId('chat');
  const [warm, cold, kernel] = await Promise.all([acquire(warmChat), acquire(), jupyterKernel(cacheDir, folder)]);
  await Promise.all([warm, cold].map(({ sandbox }) => sandbox.writeFile('rows.json', ROWS)));
  await writeFile(join(folder, 'rows.json'), ROWS);
  sandboxes.warm(warmChat);
  await succeed(warm, { command: 'until [ -S /run/underwright/python.sock ]; do sleep 0.1; done' });
  await kernel.run(CHART);
  const heredoc = { command: `python3 - <<'EOF'\n${CHART}\nEOF` };
  const [byTool, coldMs, byHeredoc, jupyter] = await inTurns(21, 400, [
    () => succeed(warm, { python: CHART }),
    () => succeed(cold, heredoc),
    () => succeed(warm, heredoc),
    () => kernel.run(CHART),
  ]).finally(kernel.close);
  return [
    speedUp('a chart by the python tool, against cold Python', 4, byTool, coldMs),
    speedUp('a chart by a heredoc, against cold Python', 4, byHeredoc, coldMs),
    speedUp('a chart by the python tool, against a warm Jupyter kernel', 1, byTool, jupyter),
    speedUp('a chart by a heredoc, against a warm Jupyter kernel', 1, byHeredoc, jupyter),
  ];
}

async function idleMemory({ acquire }: Bench): Promise<Measurement[]> {
  const count = 100;
  const before = await proportionalMegabytes(process.pid);
  const startOne = async (): Promise<void> => {
    const lease = await acquire();
    await succeed(lease, { command: 'echo ok' });
    await lease.release();
  };
  const startMs = await elapsedMs(() => Promise.all(Array.from({ length: count }, startOne)));
  const value = ((await proportionalMegabytes(process.pid)) - before) / count;
  const detail = `PSS of their processes and the server's growth; all ${count} started and answered in ${Math.round(startMs)} ms`;
  return [{ name: `each of ${count} idle sandboxes`, value, unit: 'MB', atMost: 10, detail }];
}

/** Of a process and all below it. */
async function proportionalMegabytes(pid: number | string): Promise<number> {
  const own = /^Pss:\s+(\d+)/m.exec(await readFile(`/proc/${pid}/smaps_rollup`, 'utf8'))?.[1];
  const children = (await readFile(`/proc/${pid}/task/${pid}/children`, 'utf8')).split(' ').filter(Boolean);
  const below = await Promise.all(children.map(proportionalMegabytes));
  return below.reduce((sum, megabytes) => sum + megabytes, Number(own) / 1024);
}
