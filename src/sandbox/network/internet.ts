import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { connect } from 'node:net';
import { networkInterfaces } from 'node:os';
import type { Duplex } from 'node:stream';
import { SECOND } from '../../platform/time.ts';

/** The only way out of the proxy. Tests put a stand-in here, so that they send nothing anywhere. */
export interface Internet {
  resolve(host: string): Promise<string[]>;
  connect(address: string, port: number): Promise<Duplex>;
  ownAddresses(): string[];
}

export const CONNECT_TIMEOUT_MS = 10 * SECOND;

export const realInternet: Internet = {
  resolve: async (host) => (await lookup(host, { all: true, verbatim: false })).map(({ address }) => address),

  async connect(address, port) {
    const socket = connect({ host: address, port, noDelay: true });
    try {
      await once(socket, 'connect', { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) });
      return socket;
    } catch (error) {
      socket.destroy();
      throw error;
    }
  },

  ownAddresses: () =>
    Object.values(networkInterfaces()).flatMap((entries = []) => entries.map(({ address }) => address)),
};
