import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import Docker from 'dockerode';
import type { Env } from '../../../platform/config.ts';

/** Where Docker, Docker Desktop, Colima and podman put their sockets. */
function usualSockets(env: Env): string[] {
  const home = env.HOME ?? homedir();
  const session = env.XDG_RUNTIME_DIR;
  return [
    '/var/run/docker.sock',
    join(home, '.docker/run/docker.sock'),
    join(home, '.colima/default/docker.sock'),
    ...(session ? [join(session, 'docker.sock'), join(session, 'podman/podman.sock')] : []),
    '/run/podman/podman.sock',
  ];
}

/** A client for DOCKER_HOST or the first of the usual sockets. Null if there is neither. */
export async function findEngine(env: Env): Promise<Docker | null> {
  if (!env.DOCKER_HOST) {
    const socketPath = usualSockets(env).find((path) => existsSync(path));
    return socketPath ? new Docker({ socketPath }) : null;
  }
  const url = new URL(env.DOCKER_HOST);
  if (url.protocol === 'unix:') return new Docker({ socketPath: url.pathname, host: undefined });
  if (url.protocol === 'ssh:') {
    const sshOptions = { agent: env.SSH_AUTH_SOCK };
    return new Docker({
      protocol: 'ssh',
      host: url.hostname,
      port: url.port || 22,
      username: url.username,
      sshOptions,
    });
  }
  const folder = env.DOCKER_CERT_PATH;
  if (!folder) return new Docker({ protocol: 'http', host: url.hostname, port: url.port || 2375 });
  const [ca, cert, key] = await Promise.all(['ca', 'cert', 'key'].map((name) => readFile(join(folder, `${name}.pem`))));
  return new Docker({ protocol: 'https', host: url.hostname, port: url.port || 2376, ca, cert, key });
}

export function isMissing(error: unknown): boolean {
  return error instanceof Error && 'statusCode' in error && error.statusCode === 404;
}

export async function hasImage(engine: Docker, name: string): Promise<boolean> {
  try {
    await engine.getImage(name).inspect();
    return true;
  } catch (error) {
    if (isMissing(error)) return false;
    throw error;
  }
}

export async function pullIfMissing(engine: Docker, name: string): Promise<void> {
  if (await hasImage(engine, name)) return;
  const progress = await engine.pull(name);
  await new Promise((resolve, reject) => {
    engine.modem.followProgress(progress, (error, events) => {
      // A pull that fails part way still answers 200, with the error as its last event.
      const failure = error ?? events.find((event) => event.error)?.error;
      if (failure) reject(new Error(`The image ${name} could not be pulled: ${failure}`));
      else resolve(undefined);
    });
  });
}
