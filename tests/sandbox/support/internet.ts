import { once } from 'node:events';
import { connect } from 'node:net';
import { onTestFinished } from 'vitest';

export async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return server.address().port;
}

/**
 * An internet made of the test's own loopback servers. `names` gives addresses, and `ports` the server that answers for
 * each port. Whatever address is asked for, only loopback is ever dialled.
 */
export function standInInternet(names, ports) {
  const [resolved, dialled] = [[], []];
  return {
    resolved,
    dialled,
    ownAddresses: () => ['93.184.216.99'],
    async resolve(host) {
      resolved.push(host);
      if (!names[host]) throw Object.assign(new Error('no such name'), { code: 'ENOTFOUND' });
      return names[host];
    },
    async connect(address, port) {
      dialled.push(`${address} ${port}`);
      if (!ports[port]) throw Object.assign(new Error('nothing listens'), { code: 'ECONNREFUSED' });
      const socket = connect(ports[port], '127.0.0.1');
      await once(socket, 'connect');
      return socket;
    },
  };
}
