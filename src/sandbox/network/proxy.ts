import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { codeOf, messageOf } from '../../platform/errors.ts';
import { type Destination, destinationOf } from '../../platform/network/addresses.ts';
import { Forbidden } from './dialer.ts';
import { endToEndHeaders, forward } from './forward.ts';
import type { Network } from './network.ts';
import { type Access, refusalOf } from './policy.ts';

/** One sandbox's HTTP proxy. It listens nowhere: its connections arrive through the supervisor. */
export interface SandboxProxy {
  accept(connection: Duplex): void;
  /** Cuts the open connections. New ones are judged afresh. */
  disconnect(): void;
}

export interface ProxyRules {
  /** Asked for every request, so that a new policy applies to running sandboxes. */
  access(): Promise<Access>;
  onVisit(destination: Destination, allowed: boolean): void;
}

const MAX_HOST_LENGTH = 253;

export function createProxy({ dialer, pip }: Network, rules: ProxyRules): SandboxProxy {
  const connections = new Set<Duplex>();

  async function logged<Result>(url: URL, work: () => Promise<Result>): Promise<Result> {
    let allowed = true;
    try {
      return await work();
    } catch (error) {
      allowed = !(error instanceof Forbidden);
      throw error;
    } finally {
      if (url.hostname) rules.onVisit(destinationOf(url), allowed);
    }
  }

  function open(url: URL): Promise<Duplex> {
    return logged(url, async () => {
      const access = await rules.access();
      const isIndex = pip.isSource(url);
      const refusal = isIndex && access.mode === 'allowlist' ? null : refusalOf(access, destinationOf(url).host);
      if (refusal) throw new Forbidden(refusal);
      return isIndex ? dialer.toTrusted(url) : dialer.toPublic(url);
    });
  }

  async function onRequest(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = parseTarget(request.url);
    const interest = new AbortController();
    response.on('close', () => interest.abort());
    const source = pip.sourceBehind(url.hostname);
    if (source) {
      return logged(source, async () => {
        const access = await rules.access();
        if (access.mode === 'off') throw new Forbidden(refusalOf(access, url.hostname) ?? '');
        await pip.serve(source, url, request, response, interest.signal);
      });
    }
    const asked = { method: request.method, url, headers: endToEndHeaders(request.headers), body: request };
    const reply = await forward(dialer.secured(await open(url), url), { ...asked, signal: interest.signal });
    response.writeHead(reply.statusCode ?? 502, endToEndHeaders(reply.headers));
    await pipeline(reply, response);
  }

  async function onConnect(request: IncomingMessage, client: Duplex, early: Buffer): Promise<void> {
    const remote = await open(parseTarget(`https://${request.url}`));
    if (client.destroyed) return void remote.destroy();
    client.write('HTTP/1.1 200 Connection established\r\n\r\n');
    remote.write(early);
    // Not a pipeline: when the remote end closes, what it has already sent must still be delivered.
    remote.on('error', () => undefined).on('close', () => client.end());
    client.on('close', () => remote.destroy());
    client.pipe(remote).pipe(client);
  }

  const server = createServer((request, response) => {
    onRequest(request, response).catch((error: unknown) => {
      const { status, reason } = describeFailure(error);
      if (response.headersSent) response.destroy();
      else response.writeHead(status, reason, { 'content-type': 'text/plain' }).end(`${reason}\n`);
    });
  });
  server.on('connect', (request: IncomingMessage, client: Duplex, early: Buffer) => {
    onConnect(request, client, early).catch((error: unknown) => {
      // Clients show only the status line of a refused tunnel, so the reason goes there.
      const { status, reason } = describeFailure(error);
      client.end(`HTTP/1.1 ${status} ${reason}\r\ncontent-length: 0\r\n\r\n`);
    });
  });

  return {
    accept(connection) {
      connections.add(connection);
      connection.on('error', () => undefined).on('close', () => connections.delete(connection));
      server.emit('connection', connection);
    },
    disconnect() {
      for (const connection of connections) connection.destroy();
    },
  };
}

function parseTarget(text = ''): URL {
  const url = /^https?:\/\//.test(text) && URL.canParse(text) ? new URL(text) : null;
  if (!url || url.hostname.length > MAX_HOST_LENGTH)
    throw new Forbidden('The proxy takes only http and https addresses.');
  return url;
}

function describeFailure(error: unknown): { status: number; reason: string } {
  const forbidden = error instanceof Forbidden;
  const reason = forbidden ? error.message : `Could not connect: ${codeOf(error) ?? messageOf(error)}`;
  return { status: forbidden ? 403 : 502, reason: reason.replace(/[^ -~]/g, '?') };
}
