import { createReadStream, existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { createGunzip } from 'node:zlib';
import { destinationOf } from '../../platform/network/addresses.ts';
import { basicAuthorization, type Dialer, Forbidden } from './dialer.ts';
import { forward } from './forward.ts';
import type { HostSettings } from './host-settings.ts';

/** PyPI, and mirrors that pass its links on, keep the files here. */
const PYPI_FILES = new URL('https://files.pythonhosted.org');
const MAX_REDIRECTS = 5;
const REQUEST_HEADERS = ['accept', 'range', 'user-agent'];
const REPLY_HEADERS = ['content-type', 'content-length', 'content-range', 'content-encoding', 'accept-ranges'];

/**
 * Inside a sandbox pip sees each of the host's package sources as `source-N.pip.internal`, and the server fetches for
 * it. So credentials stay on the server, and a chat that reaches only pip can download but has no tunnel to send through.
 */
export class PipGateway {
  /** What tells pip about it. */
  readonly environment: Record<string, string>;
  readonly #dialer: Dialer;
  /** By alias: an origin with its credentials, or a folder. */
  readonly #sources = new Map<string, URL>();

  constructor(dialer: Dialer, { indexes, findLinks, timeoutSeconds }: HostSettings) {
    this.#dialer = dialer;
    const [index, ...extraIndexes] = indexes.map((url) => this.#register(url));
    const links = findLinks
      .filter((url) => url.protocol !== 'file:' || existsSync(url))
      .map((url) => this.#register(url));
    if (index) this.#register(PYPI_FILES);
    const variables = {
      PIP_INDEX_URL: index,
      PIP_NO_INDEX: index ? undefined : '1',
      PIP_EXTRA_INDEX_URL: extraIndexes.join(' '),
      PIP_FIND_LINKS: links.join(' '),
      PIP_TRUSTED_HOST: [...this.#sources.keys()].join(' '),
      PIP_DEFAULT_TIMEOUT: timeoutSeconds,
    };
    this.environment = Object.fromEntries(
      Object.entries(variables).flatMap(([name, value]) => (value ? [[name, value]] : [])),
    );
  }

  sourceBehind(alias: string): URL | undefined {
    return this.#sources.get(alias);
  }

  /** Whether an address names one of the sources by its real host and port. */
  isSource(url: URL): boolean {
    const { host, port } = destinationOf(url);
    return [...this.#sources.values()]
      .map(destinationOf)
      .some((source) => source.host === host && source.port === port);
  }

  async serve(
    source: URL,
    url: URL,
    request: IncomingMessage,
    response: ServerResponse,
    signal: AbortSignal,
  ): Promise<void> {
    if (request.method !== 'GET' && request.method !== 'HEAD') throw new Forbidden('The pip index is read-only.');
    if (source.protocol === 'file:') return serveFolder(fileURLToPath(source), url, response);
    const reply = await this.#fetch(new URL(source.origin + url.pathname + url.search), request, signal);
    const { location, 'content-type': type = '' } = reply.headers;
    response.statusCode = reply.statusCode ?? 502;
    if (location) response.setHeader('location', this.#withAliases(location));
    if (request.method === 'GET' && /html|json/.test(type)) {
      response.setHeader('content-type', type).end(this.#withAliases(await readPage(reply)));
      return;
    }
    for (const name of REPLY_HEADERS) if (reply.headers[name]) response.setHeader(name, reply.headers[name]);
    await pipeline(reply, response);
  }

  #register(url: URL): string {
    const isFolder = url.protocol === 'file:';
    const known = isFolder ? undefined : [...this.#sources].find(([, source]) => source.origin === url.origin);
    const alias = known?.[0] ?? `source-${this.#sources.size + 1}.pip.internal`;
    if (!known || (url.username && !known[1].username)) this.#sources.set(alias, url);
    return `http://${alias}${isFolder ? '/' : url.pathname}`;
  }

  /** Follows a redirect that leaves the sources, as to signed storage, without credentials and only to public hosts. */
  async #fetch(url: URL, request: IncomingMessage, signal: AbortSignal, redirects = 0): Promise<IncomingMessage> {
    const source = this.#sourceAt(url);
    const authorization = source && basicAuthorization(source);
    const headers = {
      ...Object.fromEntries(Object.entries(request.headers).filter(([name]) => REQUEST_HEADERS.includes(name))),
      ...(url.pathname.endsWith('/') && { 'accept-encoding': 'gzip' }),
      ...(authorization && { authorization }),
    };
    const socket = await (source ? this.#dialer.toTrusted(url) : this.#dialer.toPublic(url));
    const reply = await forward(this.#dialer.secured(socket, url), { method: request.method, url, headers, signal });
    const next = reply.headers.location && new URL(reply.headers.location, url);
    if (!next || this.#sourceAt(next)) return reply;
    reply.destroy();
    if (redirects === MAX_REDIRECTS) throw new Error('too many redirects');
    return this.#fetch(next, request, signal, redirects + 1);
  }

  #sourceAt(url: URL): URL | undefined {
    return [...this.#sources.values()].find((source) => source.protocol !== 'file:' && source.origin === url.origin);
  }

  /** Points links back at the gateway, dropping any credentials that the index wrote into them. */
  #withAliases(text: string): string {
    const aliases = new Map([...this.#sources].map(([alias, source]) => [source.origin, `http://${alias}`]));
    return text.replace(/(https?:\/\/)(?:[^\s/@"'<>]+@)?([^\s/"'<>]+)/g, (link, scheme: string, host: string) => {
      return aliases.get(scheme + host.replace(scheme === 'https://' ? /:443$/ : /:80$/, '')) ?? link;
    });
  }
}

async function readPage(reply: IncomingMessage): Promise<string> {
  const gzipped = reply.headers['content-encoding'] === 'gzip';
  return (await (gzipped ? pipeline(reply, createGunzip(), buffer) : buffer(reply))).toString();
}

/** A folder of wheels, or an index on disk. */
async function serveFolder(root: string, url: URL, response: ServerResponse): Promise<void> {
  const path = join(root, join('/', decodeURIComponent(url.pathname)));
  const found = await stat(path).catch(() => null);
  if (found?.isFile()) return pipeline(createReadStream(path), response.setHeader('content-length', found.size));
  const names = found?.isDirectory() ? await readdir(path) : [];
  const links = names.map(encodeURIComponent).map((name) => `<a href="${name}">${name}</a>`);
  response.writeHead(found ? 200 : 404, { 'content-type': 'text/html' }).end(`<!doctype html>${links.join('\n')}`);
}
