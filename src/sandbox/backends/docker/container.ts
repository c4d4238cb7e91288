import { once } from 'node:events';
import { posix } from 'node:path';
import { type Duplex, PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type Docker from 'dockerode';
import { pack } from 'tar-stream';
import { GUEST, PARSED, SUPERVISOR_ARGUMENTS } from '../../layout.ts';
import { keepEnd, type Machine } from '../backend.ts';
import { isMissing } from './engine.ts';

const LABEL = 'underwright.sandbox';

/** An open stdin is the container's lifeline: when the server goes, it closes and the supervisor exits. */
const SUPERVISED: Docker.ContainerCreateOptions = {
  Entrypoint: ['python3', ...SUPERVISOR_ARGUMENTS],
  Cmd: [],
  Env: ['LANG=C.UTF-8'],
  Hostname: 'sandbox',
  WorkingDir: '/',
  Labels: { [LABEL]: 'true' },
  OpenStdin: true,
  StdinOnce: true,
  AttachStdin: true,
  AttachStdout: true,
  AttachStderr: true,
};

/** Mounts nothing of the server's, so the engine may be on another machine. */
export async function startContainer(
  engine: Docker,
  options: Docker.ContainerCreateOptions,
  guest: Buffer,
): Promise<{ machine: Machine; container: Docker.Container }> {
  const container = await engine.createContainer({ ...SUPERVISED, ...options });
  let input: Duplex | undefined;
  try {
    await container.putArchive(guest, { path: GUEST });
    // A broken connection also closes, and that is what ends the machine.
    input = (await attach(engine, container)).on('error', () => undefined);
    await container.start();
    return { machine: machineOf(engine, container, input), container };
  } catch (error) {
    input?.destroy();
    await remove(container);
    throw error;
  }
}

/** The client's own `attach` sends its options as a body, which an engine can take for the start of stdin. */
function attach(engine: Docker, container: Docker.Container): Promise<Duplex> {
  const request = {
    method: 'POST',
    path: `/containers/${container.id}/attach?`,
    options: { stream: true, stdin: true, stdout: true, stderr: true },
    file: Buffer.alloc(0),
    isStream: true,
    hijack: true,
    statusCodes: { 200: true, 404: 'no such container', 500: 'server error' },
  };
  return new Promise((resolve, reject) => {
    engine.modem.dial(request, (error, stream) => (error ? reject(error) : resolve(stream as Duplex)));
  });
}

function machineOf(engine: Docker, container: Docker.Container, input: Duplex): Machine {
  const [output, errors] = [new PassThrough(), new PassThrough()];
  const stderr = keepEnd(errors);
  engine.modem.demuxStream(input, output, errors);
  const exited = new Promise<string>((resolve) => {
    input.on('end', () => resolve(stderr())).on('close', () => resolve(stderr()));
  });
  return {
    input,
    output,
    exited,
    // The engine writes these as root, and commands run as another user.
    async writeParsed(path, content) {
      await container.putArchive(await archiveOf(new Map([[path, content]])), { path: PARSED });
    },
    async removeParsed(path) {
      const command = ['/bin/rm', '-f', '--', `${PARSED}/${path}`];
      const exec = await container.exec({ Cmd: command, User: '0', AttachStdout: true });
      await once((await exec.start({})).resume(), 'end');
    },
    lend: async () => false,
    async destroy() {
      await remove(container).finally(() => input.destroy());
    },
  };
}

/** The engine may already be removing a container that has exited. */
async function remove(container: Docker.Container): Promise<void> {
  await container.kill().catch(() => undefined);
  await container.remove({ force: true, v: true }).catch(async (error: unknown) => {
    if (!isMissing(error)) await container.wait({ condition: 'removed' }).catch(() => undefined);
  });
}

export function archiveOf(files: Map<string, Uint8Array>): Promise<Buffer> {
  const archive = pack();
  const folders = new Set([...files.keys()].flatMap(foldersAbove));
  for (const name of folders) archive.entry({ name, type: 'directory', mode: 0o755 });
  for (const [name, content] of files) archive.entry({ name, mode: 0o644 }, Buffer.from(content));
  archive.finalize();
  return buffer(archive);
}

function foldersAbove(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === '.' ? [] : [...foldersAbove(parent), parent];
}
