import { suiteInstallation } from '../support/fixture.ts';
import { commandTests } from './commands.ts';
import { containmentTests } from './containment.ts';
import { fileTests } from './files.ts';
import { lifecycleTests } from './lifecycle.ts';
import { networkTests } from './network.ts';
import { pythonTests } from './python.ts';

/** Set by `.ci/run`, which is root and has podman: the suite then also runs on Docker and as an ordinary user. */
export const onEveryBackend = Boolean(process.env.TEST_EVERY_SANDBOX);

/** What must hold on every back end. `backend()` gives the variables that choose one. */
export function sandboxSuite(backend) {
  const installation = suiteInstallation(backend);
  for (const tests of [commandTests, fileTests, lifecycleTests, containmentTests, pythonTests, networkTests]) {
    tests(installation);
  }
}
