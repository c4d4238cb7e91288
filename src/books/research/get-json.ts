import { lookup } from 'node:dns';
import { get as httpGet, type IncomingMessage } from 'node:http';
import { get as httpsGet } from 'node:https';
import type { LookupFunction } from 'node:net';
import { AppError, messageOf } from '../../platform/errors.ts';
import { SECOND } from '../../platform/time.ts';
import { literalAddress, mayConnect } from './addresses.ts';

export interface JsonRequest {
  url: URL;
  headers?: Record<string, string>;
  allowPrivate: boolean;
  signal?: AbortSignal | undefined;
}

const TIMEOUT_MS = 20 * SECOND;
const MAX_BYTES = 4_000_000;

/** One GET that follows no redirect. The address is checked as it is connected to, so DNS cannot change it between. */
export async function getJson({
  url,
  headers,
  allowPrivate,
  signal,
}: JsonRequest): Promise<{ status: number; body: unknown }> {
  const literal = literalAddress(url);
  if (literal && !mayConnect(literal, allowPrivate)) throw refusal(url);
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  const options = {
    agent: false,
    headers: { accept: 'application/json', 'user-agent': 'Underwright', ...headers },
    lookup: checkedLookup(url, allowPrivate),
    signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
  };
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      (url.protocol === 'https:' ? httpsGet : httpGet)(url, options, resolve).on('error', reject);
    });
    return { status: response.statusCode ?? 0, body: await bodyOf(response) };
  } catch (error) {
    if (error instanceof AppError || signal?.aborted) throw error;
    const cause = timeout.aborted ? `no answer in ${TIMEOUT_MS / SECOND} seconds` : messageOf(error);
    throw new AppError('upstream_failed', `The search service at ${url.host} could not be reached (${cause}).`);
  }
}

function refusal({ host }: URL): AppError {
  const next = 'If it is your own SearXNG, an admin can allow a private address in Settings.';
  return new AppError('invalid_input', `${host} is not a public address. ${next}`);
}

function checkedLookup(url: URL, allowPrivate: boolean): LookupFunction {
  return (hostname, options, callback) =>
    lookup(hostname, options, (error, found, family) => {
      if (error) return callback(error, found, family);
      const addresses = typeof found === 'string' ? [found] : found.map(({ address }) => address);
      callback(addresses.every((address) => mayConnect(address, allowPrivate)) ? null : refusal(url), found, family);
    });
}

/** Null for a reply that is not JSON. */
async function bodyOf(response: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    length += chunk.length;
    if (length > MAX_BYTES) throw new AppError('upstream_failed', 'The search service sent a reply of more than 4 MB.');
    chunks.push(chunk);
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    return null;
  }
}
