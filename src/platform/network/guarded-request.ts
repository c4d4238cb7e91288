import { lookup } from 'node:dns';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import type { LookupFunction } from 'node:net';
import { literalAddress, mayConnect } from './addresses.ts';

export interface GuardedRequest {
  url: URL;
  method?: 'GET' | 'POST';
  headers?: Record<string, string>;
  body?: string;
  allowPrivate: boolean;
  /** Also ends the reading of the reply. */
  signal: AbortSignal;
}

export class RefusedAddress extends Error {
  constructor({ host }: URL) {
    super(`${host} is not a public address.`);
  }
}

/**
 * One request to an address that someone typed in. It follows no redirect, and the address is checked as it is
 * connected to, so DNS cannot change it between. The caller reads or destroys the reply.
 */
export async function guardedRequest(request: GuardedRequest): Promise<IncomingMessage> {
  const { url, method, headers, body, allowPrivate, signal } = request;
  const literal = literalAddress(url);
  if (literal && !mayConnect(literal, allowPrivate)) throw new RefusedAddress(url);
  const options = {
    method,
    agent: false,
    headers: { 'user-agent': 'Underwright', ...headers },
    lookup: checkedLookup(url, allowPrivate),
    signal,
  };
  const send = url.protocol === 'https:' ? httpsRequest : httpRequest;
  return new Promise((resolve, reject) => send(url, options, resolve).on('error', reject).end(body));
}

function checkedLookup(url: URL, allowPrivate: boolean): LookupFunction {
  return (hostname, options, callback) =>
    lookup(hostname, options, (error, found, family) => {
      if (error) return callback(error, found, family);
      const addresses = typeof found === 'string' ? [found] : found.map(({ address }) => address);
      const allowed = addresses.every((address) => mayConnect(address, allowPrivate));
      callback(allowed ? null : new RefusedAddress(url), found, family);
    });
}
