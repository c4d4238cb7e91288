import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { SandboxManager } from '@anthropic-ai/sandbox-runtime';
import Docker from 'dockerode';
import { packagePath } from '../../src/platform/package-path.ts';
import { hostSnapshot } from '../../tests/sandbox/support/host-snapshot.ts';
import { startPodman } from '../../tests/sandbox/support/podman.ts';

const execute = promisify(execFile);

export interface Peer {
  run(source: string): Promise<void>;
  close(): Promise<void>;
}

function requirePrograms(programs: string[], packages: string): void {
  if (programs.every((name) => existsSync(`/usr/bin/${name}`))) return;
  throw new Error(`This needs: apt-get install -y ${packages}`);
}

/** Each run creates a container, starts it and executes a command in it. Removing them is not timed. */
export async function containers(): Promise<Peer> {
  requirePrograms(['podman', 'crun'], 'podman crun');
  if (process.getuid?.() !== 0) throw new Error('Run this as root, for podman.');
  const podman = await startPodman();
  const engine = new Docker({ socketPath: podman.socket, host: undefined });
  const made: Docker.Container[] = [];
  return {
    async run(command) {
      const options = { Image: podman.image, Cmd: ['sleep', '600'], HostConfig: { NetworkMode: 'none' } };
      const container = await engine.createContainer(options);
      made.push(container);
      await container.start();
      const exec = await container.exec({ Cmd: ['bash', '-c', command], AttachStdout: true });
      if (!(await text(await exec.start({})))) throw new Error('The container printed nothing.');
    },
    async close() {
      for (const container of made) await container.kill().then(() => container.remove({ force: true }));
      await podman.stop();
    },
  };
}

export async function sandboxRuntime(folder: string): Promise<Peer> {
  requirePrograms(['socat', 'rg'], 'socat ripgrep');
  // It searches the working folder before each command, so it is given an empty one.
  const startedIn = process.cwd();
  process.chdir(folder);
  await SandboxManager.initialize({
    network: { allowedDomains: [], deniedDomains: [] },
    filesystem: { denyRead: [], allowWrite: [folder], denyWrite: [] },
  });
  return {
    async run(command) {
      await execute('/bin/sh', ['-c', await SandboxManager.wrapWithSandbox(command)]);
    },
    async close() {
      await SandboxManager.reset();
      process.chdir(startedIn);
    },
  };
}

/** A kernel without any isolation, on the snapshot's own libraries and with the sandbox's chart style. */
export async function jupyterKernel(cacheDir: string, folder: string): Promise<Peer> {
  const venv = join(cacheDir, 'bench-jupyter');
  if (!existsSync(join(venv, 'bin/jupyter'))) {
    await execute('/usr/bin/python3', ['-m', 'venv', venv]);
    await execute(join(venv, 'bin/pip'), ['install', '--quiet', 'ipykernel']);
  }
  const [python = ''] = await readdir(join(venv, 'lib'));
  const packages = join('lib', python, 'site-packages');
  await writeFile(join(venv, packages, 'snapshot.pth'), join((await hostSnapshot(cacheDir)).folder, packages));
  const env = {
    HOME: folder,
    MPLBACKEND: 'Agg',
    OPENBLAS_NUM_THREADS: '1',
    PYTHONDONTWRITEBYTECODE: '1',
    MATPLOTLIBRC: packagePath('src/sandbox/guest/library/matplotlibrc'),
  };
  const script = packagePath('bench/sandbox/jupyter_driver.py');
  const driver = spawn(join(venv, 'bin/python'), [script], { env, cwd: folder, stdio: ['pipe', 'pipe', 'ignore'] });
  const replies = createInterface(driver.stdout)[Symbol.asyncIterator]();
  return {
    async run(code) {
      driver.stdin.write(`${JSON.stringify(code)}\n`);
      if ((await replies.next()).value !== 'ok') throw new Error('The Jupyter kernel failed.');
    },
    async close() {
      driver.stdin.end();
      await once(driver, 'exit');
    },
  };
}
