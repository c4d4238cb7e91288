import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { isIP } from 'node:net';
import { unescape as percentDecode } from 'node:querystring';
import type { Duplex } from 'node:stream';
import { connect as connectTls, createSecureContext, type SecureContext } from 'node:tls';
import { type Destination, destinationOf, isPublicAddress } from '../../platform/network/addresses.ts';
import type { HostSettings } from './host-settings.ts';
import { CONNECT_TIMEOUT_MS, type Internet } from './internet.ts';

/** A connection that the rules forbid. Its message is shown inside the sandbox. */
export class Forbidden extends Error {}

/** Opens connections from the server, through the host's own proxy if it has one. */
export class Dialer {
  readonly #internet: Internet;
  readonly #settings: HostSettings;
  #secureContext: SecureContext | undefined;

  constructor(internet: Internet, settings: HostSettings) {
    this.#internet = internet;
    this.#settings = settings;
  }

  /** Resolves once, checks every address and connects to a checked one, so a name cannot change its answer between. */
  async toPublic(url: URL): Promise<Duplex> {
    const { host, port } = destinationOf(url);
    const addresses = await this.#resolve(host);
    const own = this.#internet.ownAddresses();
    if (!addresses.every((address) => isPublicAddress(address, own))) {
      throw new Forbidden(`${host} is not a public address. Private networks and the server itself are out of reach.`);
    }
    const upstream = this.#upstreamFor(url);
    return firstToConnect(addresses, (address) =>
      upstream ? this.#through(upstream, { host: address, port }) : this.#internet.connect(address, port),
    );
  }

  /** For the pip index, which the operator chose and which may well be on a private network. */
  toTrusted(url: URL): Promise<Duplex> {
    const upstream = this.#upstreamFor(url);
    return upstream ? this.#through(upstream, destinationOf(url)) : this.#direct(url);
  }

  /** Adds TLS if the address calls for it. */
  secured(socket: Duplex, url: URL): Duplex {
    if (url.protocol !== 'https:') return socket;
    const { host } = destinationOf(url);
    this.#secureContext ??= createSecureContext({ ca: this.#settings.certificates });
    const unverified = [url.host, host].some((name) => this.#settings.trustedHosts.includes(name));
    const servername = isIP(host) ? undefined : host;
    return connectTls({
      socket,
      host,
      servername,
      secureContext: this.#secureContext,
      rejectUnauthorized: !unverified,
    });
  }

  async #direct(url: URL): Promise<Duplex> {
    const { host, port } = destinationOf(url);
    return firstToConnect(await this.#resolve(host), (address) => this.#internet.connect(address, port));
  }

  async #resolve(host: string): Promise<string[]> {
    return isIP(host) ? [host] : this.#internet.resolve(host);
  }

  #upstreamFor(url: URL): URL | null {
    const { host, port } = destinationOf(url);
    const exempt = this.#settings.notProxied.some(
      (name) => name === '*' || name === host || name === `${host}:${port}` || host.endsWith(`.${name}`),
    );
    return exempt ? null : this.#settings.proxies[url.protocol === 'https:' ? 'https' : 'http'];
  }

  async #through(upstream: URL, { host, port }: Destination): Promise<Duplex> {
    const socket = this.secured(await this.#direct(upstream), upstream);
    const target = `${isIP(host) === 6 ? `[${host}]` : host}:${port}`;
    const credentials = basicAuthorization(upstream);
    const headers = { host: target, ...(credentials && { 'proxy-authorization': credentials }) };
    const asked = request({ method: 'CONNECT', path: target, headers, createConnection: () => socket }).end();
    try {
      const signal = AbortSignal.timeout(CONNECT_TIMEOUT_MS);
      const [reply, , early] = (await once(asked, 'connect', { signal })) as [IncomingMessage, Duplex, Buffer];
      if (reply.statusCode !== 200) throw new Error(`the server's own proxy answered ${reply.statusCode}`);
      socket.unshift(early);
      return socket;
    } catch (error) {
      asked.on('error', () => undefined);
      socket.destroy();
      throw error;
    }
  }
}

export function basicAuthorization({ username, password }: URL): string | null {
  if (!username && !password) return null;
  return `Basic ${Buffer.from(`${percentDecode(username)}:${percentDecode(password)}`).toString('base64')}`;
}

async function firstToConnect(addresses: string[], open: (address: string) => Promise<Duplex>): Promise<Duplex> {
  let failure: unknown = new Error('the name has no address');
  for (const address of addresses.slice(0, 4)) {
    try {
      return await open(address);
    } catch (error) {
      failure = error;
    }
  }
  throw failure;
}
