import { beforeAll, describe } from 'vitest';
import { onEveryBackend, sandboxSuite } from './suite/suite.ts';
import { startPodman } from './support/podman.ts';

describe.runIf(onEveryBackend)('the Docker Engine API', () => {
  let podman = null;
  beforeAll(async () => {
    podman = await startPodman();
    return podman.stop;
  });
  sandboxSuite(() => podman.env);
});
