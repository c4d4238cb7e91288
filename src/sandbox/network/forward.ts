import { once } from 'node:events';
import { type IncomingHttpHeaders, type IncomingMessage, type OutgoingHttpHeaders, request } from 'node:http';
import type { Duplex, Readable } from 'node:stream';

const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*|te|trailer|upgrade)$/;

export function endToEndHeaders(headers: IncomingHttpHeaders): OutgoingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name)));
}

export interface Forwarded {
  method: string | undefined;
  url: URL;
  headers: OutgoingHttpHeaders;
  body?: Readable;
  /** Closes the connection when the sandbox has lost interest. */
  signal: AbortSignal;
}

/** Sends one request over a connection that is already open and checked. */
export async function forward(
  socket: Duplex,
  { method, url, headers, body, signal }: Forwarded,
): Promise<IncomingMessage> {
  const path = url.pathname + url.search;
  const sent = request({
    method,
    path,
    headers: { ...headers, host: url.host },
    signal,
    createConnection: () => socket,
  });
  // After the reply has begun, a failure shows on the reply.
  sent.on('error', () => socket.destroy());
  if (body) body.pipe(sent);
  else sent.end();
  const [reply] = await once(sent, 'response');
  return reply;
}
