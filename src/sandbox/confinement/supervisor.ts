import { messageOf } from '../../platform/errors.ts';
import type { Backend, Machine } from '../backends/backend.ts';
import { CERTIFICATES, ENVIRONMENT, PROXY_PORT } from '../layout.ts';
import type { Network } from '../network/network.ts';
import type { SandboxProxy } from '../network/proxy.ts';
import { acceptTunnels } from '../network/tunnels.ts';
import type { Limits } from '../options.ts';
import { Channel } from '../protocol/channel.ts';
import { SandboxError } from '../sandbox-error.ts';
import { seccompFilter } from './seccomp.ts';

/** What every sandbox of this server has in common. */
export interface Host {
  backend: Backend;
  limits: Limits;
  network: Network;
}

const FILTER = seccompFilter();

/** Confines a new machine and joins it to a proxy. Nothing untrusted may run before this resolves. */
export async function superviseMachine(
  { backend, limits, network }: Host,
  machine: Machine,
  proxy: SandboxProxy,
): Promise<Channel> {
  const channel = new Channel(machine);
  acceptTunnels(channel, proxy.accept);
  void channel.closed.then(proxy.disconnect);
  const variables = Object.entries({ ...ENVIRONMENT, ...network.pip.environment });
  const processRlimit = backend.processLimit === 'rlimit' ? limits.processes : 0;
  try {
    await Promise.all([
      channel.call(['confine', limits.memoryBytes, processRlimit], { body: FILTER }),
      channel.call(['limits', limits.memoryBytes, limits.diskBytes, limits.processes]),
      channel.call(['environment', ...variables.map(([name, value]) => `${name}=${value}`)]),
      channel.call(['write', CERTIFICATES], { body: network.certificates }),
      channel.call(['listen', PROXY_PORT]),
    ]);
    return channel;
  } catch (error) {
    channel.close('The sandbox did not start.');
    throw new SandboxError('unavailable', `The sandbox did not start: run \`underwright doctor\`. ${messageOf(error)}`);
  }
}
