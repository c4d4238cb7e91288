import { isIP } from 'node:net';
import { getConnInfo } from '@hono/node-server/conninfo';
import type { Context, MiddlewareHandler } from 'hono';
import type { Config } from '../platform/config.ts';
import { AppError } from '../platform/errors.ts';

function isLoopback(host: string): boolean {
  return host === 'localhost' || host === '::1' || host === '[::1]' || (isIP(host) === 4 && host.startsWith('127.'));
}

/** Whether only this machine can reach the server, as far as its configuration tells. */
export function servesLoopbackOnly({ host, publicUrl }: Config): boolean {
  return isLoopback(host) && (!publicUrl || isLoopback(new URL(publicUrl).hostname));
}

export function originOf(http: Context, config: Config): string {
  return config.publicUrl ?? new URL(http.req.url).origin;
}

export function clientAddress(http: Context, config: Config): string {
  // Only the last entry is the proxy's own word; a client can write the rest.
  const forwarded = config.trustProxy ? http.req.header('x-forwarded-for')?.split(',').at(-1)?.trim() : undefined;
  return forwarded ?? getConnInfo(http).remote.address ?? 'unknown';
}

/** Refuses what another site's page could make a browser send. */
export function refuseOtherSites(config: Config): MiddlewareHandler {
  const publicHost = config.publicUrl && new URL(config.publicUrl).hostname;
  return async (http, next) => {
    const url = new URL(http.req.url);
    // A page whose own name resolves to 127.0.0.1 would otherwise count as this server's origin.
    if (isLoopback(config.host) && !isLoopback(url.hostname) && url.hostname !== publicHost) {
      throw new AppError('forbidden', 'This server does not answer to that name. Set UNDERWRIGHT_URL to its address.');
    }
    if (!['GET', 'HEAD'].includes(http.req.method) && isFromAnotherSite(http, url, config)) {
      throw new AppError('forbidden', 'Requests from other sites are refused.');
    }
    await next();
  };
}

function isFromAnotherSite(http: Context, url: URL, { publicUrl }: Config): boolean {
  const site = http.req.header('sec-fetch-site');
  if (site === 'cross-site' || site === 'same-site') return true;
  const origin = http.req.header('origin');
  return origin !== undefined && origin !== publicUrl && origin.replace(/^https?:\/\//, '') !== url.host;
}
