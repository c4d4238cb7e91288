import type { Config } from '../../platform/config.ts';
import type { SandboxOptions } from '../options.ts';
import type { Backend } from './backend.ts';
import { openBubblewrap } from './bubblewrap/bubblewrap.ts';
import { SetupProblem } from './setup-problem.ts';

/** bubblewrap where it runs, and Docker otherwise. There is no third choice without a sandbox. */
export async function chooseBackend(config: Config, options: SandboxOptions): Promise<Backend> {
  if (options.backend === 'bubblewrap') return openBubblewrap(config, options.limits);
  if (options.backend === 'docker' || process.platform !== 'linux') return openDocker(config, options);
  // If neither works, bubblewrap's problem is the easier to fix.
  return openBubblewrap(config, options.limits).catch((problem: unknown) =>
    openDocker(config, options).catch(() => Promise.reject(problem)),
  );
}

async function openDocker(config: Config, options: SandboxOptions): Promise<Backend> {
  const backend = await (await import('./docker/docker.ts')).openDocker(config, options);
  if (backend) return backend;
  throw new SetupProblem(
    'No Docker engine was found. Start Docker Desktop, Colima or podman, or set DOCKER_HOST.',
    null,
  );
}
