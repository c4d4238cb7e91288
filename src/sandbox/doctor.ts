import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Config } from '../platform/config.ts';
import { messageOf } from '../platform/errors.ts';
import type { Backend } from './backends/backend.ts';
import { chooseBackend } from './backends/choose-backend.ts';
import { SetupProblem } from './backends/setup-problem.ts';
import { superviseMachine } from './confinement/supervisor.ts';
import { realInternet } from './network/internet.ts';
import { openNetwork } from './network/network.ts';
import { createProxy } from './network/proxy.ts';
import { type Limits, sandboxOptions } from './options.ts';
import { runInSandbox } from './protocol/run.ts';
import { packageSet, snapshotKey } from './snapshots/recipe.ts';
import { builtAt, newestIntact } from './snapshots/snapshot.ts';
import { limitsInForce } from './status.ts';

export interface SandboxFinding {
  name: string;
  status: 'ok' | 'warning' | 'problem';
  detail: string;
  /** A command to paste. */
  fix: string | null;
}

const ENFORCEMENT = { kernel: 'kept by the kernel', watched: 'watched by polling' };

const NO_CGROUPS =
  'not in force, so limits are watched by polling. A service with Delegate=yes has them: see docs/sandbox.md';

/** Tries a real sandbox if there is a snapshot. It builds nothing, and needs neither the database nor the data folder. */
export async function checkSandbox(config: Config): Promise<SandboxFinding[]> {
  const dataDir = await mkdtemp(join(tmpdir(), 'underwright-doctor-'));
  let backend: Backend | undefined;
  try {
    const options = sandboxOptions(config);
    backend = await chooseBackend({ ...config, dataDir }, options);
    return [
      passed('Sandbox', `${backend.name}, with ${backend.interpreter}`),
      passed('Sandbox cgroups', backend.capsMemory ? 'in force' : NO_CGROUPS),
      await checkSnapshot(config, backend, options.limits),
      ...limitsInForce(backend, options.limits).map(({ name, limit, enforcement }) =>
        passed(`Sandbox ${name}`, `${limit} (${ENFORCEMENT[enforcement]})`),
      ),
    ];
  } catch (error) {
    const { problem, fix } = error instanceof SetupProblem ? error : { problem: messageOf(error), fix: null };
    return [{ name: 'Sandbox', status: 'problem', detail: problem, fix }];
  } finally {
    await backend?.close();
    await rm(dataDir, { recursive: true, force: true });
  }
}

async function checkSnapshot(config: Config, backend: Backend, limits: Limits): Promise<SandboxFinding> {
  const name = 'Sandbox packages';
  const id = await newestIntact(backend, snapshotKey(backend.interpreter, packageSet([])));
  if (!id)
    return { name, status: 'warning', detail: 'not installed yet; the server does that when it starts', fix: null };

  const network = await openNetwork(config.env, realInternet);
  const proxy = createProxy(network, {
    access: async () => ({ mode: 'off', allowedHosts: [] }),
    onVisit: () => undefined,
  });
  const machine = await backend.start(id);
  try {
    const channel = await superviseMachine({ backend, limits, network }, machine, proxy);
    const { exitCode, stderr } = await runInSandbox(channel, { python: 'import pandas', timeoutSeconds: 60 });
    if (exitCode === 0)
      return passed(name, `built on ${new Date(builtAt(id)).toISOString().slice(0, 10)}, and working`);
    return {
      name,
      status: 'problem',
      detail: `pandas does not load: ${stderr.text.trim().split('\n').at(-1)}`,
      fix: null,
    };
  } finally {
    await machine.destroy();
  }
}

function passed(name: string, detail: string): SandboxFinding {
  return { name, status: 'ok', detail, fix: null };
}
