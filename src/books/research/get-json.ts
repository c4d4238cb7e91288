import type { IncomingMessage } from 'node:http';
import { AppError, messageOf } from '../../platform/errors.ts';
import { guardedRequest, RefusedAddress } from '../../platform/network/guarded-request.ts';
import { SECOND } from '../../platform/time.ts';

export interface JsonRequest {
  url: URL;
  headers?: Record<string, string>;
  allowPrivate: boolean;
  signal?: AbortSignal | undefined;
}

const TIMEOUT_MS = 20 * SECOND;
const MAX_BYTES = 4_000_000;

/** One GET to a search service. What goes wrong becomes an error that says what to do. */
export async function getJson(request: JsonRequest): Promise<{ status: number; body: unknown }> {
  const { url, allowPrivate } = request;
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  const signal = request.signal ? AbortSignal.any([request.signal, timeout]) : timeout;
  try {
    const headers = { accept: 'application/json', ...request.headers };
    const response = await guardedRequest({ url, headers, allowPrivate, signal });
    return { status: response.statusCode ?? 0, body: await bodyOf(response) };
  } catch (error) {
    if (error instanceof AppError || request.signal?.aborted) throw error;
    if (error instanceof RefusedAddress) {
      const next = 'If it is your own SearXNG, an admin can allow a private address in Settings.';
      throw new AppError('invalid_input', `${error.message} ${next}`);
    }
    const cause = timeout.aborted ? `no answer in ${TIMEOUT_MS / SECOND} seconds` : messageOf(error);
    throw new AppError('upstream_failed', `The search service at ${url.host} could not be reached (${cause}).`);
  }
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
