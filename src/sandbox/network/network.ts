import type { Env } from '../../platform/config.ts';
import { Dialer } from './dialer.ts';
import { readHostSettings } from './host-settings.ts';
import type { Internet } from './internet.ts';
import { PipGateway } from './pip-gateway.ts';

/** What the proxies of all sandboxes share. */
export interface Network {
  dialer: Dialer;
  pip: PipGateway;
  /** The authorities that the host trusts, as PEM. */
  certificates: Buffer;
}

export async function openNetwork(env: Env, internet: Internet): Promise<Network> {
  const settings = await readHostSettings(env);
  const dialer = new Dialer(internet, settings);
  return { dialer, pip: new PipGateway(dialer, settings), certificates: Buffer.from(settings.certificates) };
}
