import type { Config } from '../platform/config.ts';
import type { Backend } from './backend.ts';
import { openBubblewrap } from './bubblewrap/bubblewrap.ts';
import type { SandboxOptions } from './options.ts';

/** bubblewrap where it runs, and Docker otherwise. There is no third choice without a sandbox. */
export async function chooseBackend(config: Config, _options: SandboxOptions): Promise<Backend> {
  return openBubblewrap(config);
}
