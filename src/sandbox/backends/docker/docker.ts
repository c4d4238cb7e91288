import type Docker from 'dockerode';
import type { Config } from '../../../platform/config.ts';
import { messageOf } from '../../../platform/errors.ts';
import { MEGABYTE } from '../../../platform/memory.ts';
import { GUEST, PARSED, RUN, SANDBOX_USER } from '../../layout.ts';
import { CPU_WEIGHT, kernelMemoryCap, type SandboxOptions } from '../../options.ts';
import type { Backend } from '../backend.ts';
import { readGuestFiles } from '../guest-files.ts';
import { SetupProblem } from '../setup-problem.ts';
import { archiveOf, startContainer } from './container.ts';
import { findEngine, hasImage, pullIfMissing } from './engine.ts';

const REPOSITORY = 'localhost/underwright-snapshot';
const USER = `${SANDBOX_USER}:${SANDBOX_USER}`;

/** A container's volumes start as copies of these folders, owner included. */
const FINISH_IMAGE = [
  'cd /',
  'rm -rf /root /tmp',
  `mkdir -p /root /tmp ${PARSED}`,
  `chown ${USER} /root /tmp`,
  `echo 'agent:x:${USER}::/root:/bin/bash' >> /etc/passwd`,
  `echo 'agent:x:${SANDBOX_USER}:' >> /etc/group`,
].join(' && ');

interface EngineInfo {
  Architecture: string;
  MemoryLimit: boolean;
  PidsLimit: boolean;
  CPUShares: boolean;
}

/** Null if no engine is configured or found. Throws a `SetupProblem` if there is one that does not answer. */
export async function openDocker({ env }: Config, options: SandboxOptions): Promise<Backend | null> {
  const engine = await findEngine(env);
  if (!engine) return null;
  const info: EngineInfo = await engine.info().catch((error: unknown) => {
    throw new SetupProblem(
      `The Docker engine does not answer (${messageOf(error)}). Start it, or set DOCKER_HOST.`,
      null,
    );
  });
  const guest = await archiveOf(await readGuestFiles());
  const imageOf = (id: string): string => `${REPOSITORY}:${id}`;

  return {
    name: 'docker',
    interpreter: `${options.image} (${info.Architecture})`,
    processLimit: info.PidsLimit ? 'cgroup' : null,
    capsMemory: info.MemoryLimit,
    sharesCpu: info.CPUShares,
    start: async (id) => (await startContainer(engine, chatContainer(imageOf(id), options, info), guest)).machine,
    async listSnapshots() {
      const tags = (await engine.listImages()).flatMap((image) => image.RepoTags ?? []);
      return tags.filter((tag) => tag.startsWith(imageOf(''))).map((tag) => tag.slice(imageOf('').length));
    },
    // An image cannot change, only go.
    isIntact: (id) => hasImage(engine, imageOf(id)),
    async buildSnapshot(id, fill) {
      await pullIfMissing(engine, options.image);
      const build = { Image: options.image, User: '0', Volumes: { [GUEST]: {} }, HostConfig: isolation(options) };
      const { machine, container } = await startContainer(engine, build, guest);
      try {
        await fill(machine, FINISH_IMAGE);
        await container.commit({ repo: REPOSITORY, tag: id, pause: false });
      } finally {
        await machine.destroy();
      }
    },
    async removeSnapshot(id) {
      await engine.getImage(imageOf(id)).remove();
    },
    close: async () => undefined,
  };
}

function isolation({ runtime }: SandboxOptions): Docker.HostConfig {
  return {
    NetworkMode: 'none',
    Runtime: runtime,
    AutoRemove: true,
    // Where the engine would add its own init, the supervisor must still be process 1.
    Init: false,
    SecurityOpt: ['no-new-privileges'],
    // The supervisor's stdout carries borrowers' files, which must not reach the engine's logs.
    LogConfig: { Type: 'none', Config: {} },
    Tmpfs: { [RUN]: 'rw,exec,nosuid,size=4m,mode=1777' },
    ShmSize: 64 * MEGABYTE,
  };
}

function chatContainer(image: string, options: SandboxOptions, info: EngineInfo): Docker.ContainerCreateOptions {
  // A little above the watchdog's limit, which names the cause when it gets there first.
  const memory = kernelMemoryCap(options.limits);
  return {
    Image: image,
    User: USER,
    Volumes: { '/tmp': {}, '/root': {}, [PARSED]: {}, [GUEST]: {} },
    HostConfig: {
      ...isolation(options),
      ReadonlyRootfs: true,
      CapDrop: ['ALL'],
      ...(info.MemoryLimit && { Memory: memory, MemorySwap: memory }),
      // Docker counts 1024 where a cgroup counts 100.
      ...(info.CPUShares && { CpuShares: (CPU_WEIGHT * 1024) / 100 }),
      ...(info.PidsLimit && { PidsLimit: options.limits.processes }),
    },
  };
}
