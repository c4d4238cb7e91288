import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

/** A server on loopback. `answer` gets `{ method, url, headers, body }` and returns a `Response`, or null to hang up. */
export async function listen(answer) {
  const requests = [];
  const server = createServer(async (incoming, outgoing) => {
    const { method, headers } = incoming;
    const request = { method, headers, url: new URL(incoming.url, url), body: (await buffer(incoming)).toString() };
    requests.push(request);
    const response = await answer(request);
    if (!response) return outgoing.destroy();
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    outgoing.end(Buffer.from(await response.arrayBuffer()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    url,
    requests,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
