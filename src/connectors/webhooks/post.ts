import { createHmac } from 'node:crypto';
import { codeOf } from '../../platform/errors.ts';
import { guardedRequest, RefusedAddress } from '../../platform/network/guarded-request.ts';
import { SECOND } from '../../platform/time.ts';
import { NEEDS_ALLOWANCE, SECRET_PREFIX, type Webhook } from './webhooks.ts';

const TIMEOUT_MS = 15 * SECOND;

export interface PostFailure {
  message: string;
  /** Trying again would not help. */
  final: boolean;
}

/** As the Standard Webhooks specification has it, so that its libraries can check it. */
export function signatureOf(secret: string, id: string, seconds: string, body: string): string {
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), 'base64');
  return `v1,${createHmac('sha256', key).update(`${id}.${seconds}.${body}`).digest('base64')}`;
}

/** Null when the receiver has taken it. Its reply is never read or shown. */
export async function postEvent(
  { url, allow_private, secret }: Webhook & { secret: string },
  event: { id: string; body: string },
  signal: AbortSignal,
): Promise<PostFailure | null> {
  const seconds = String(Math.floor(Date.now() / SECOND));
  const headers = {
    'content-type': 'application/json',
    'webhook-id': event.id,
    'webhook-timestamp': seconds,
    'webhook-signature': signatureOf(secret, event.id, seconds, event.body),
  };
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const request = { url: new URL(url), headers, body: event.body, allowPrivate: allow_private };
    const response = await guardedRequest({ ...request, method: 'POST', signal: AbortSignal.any([signal, timeout]) });
    response.destroy();
    return failureOf(response.statusCode ?? 0);
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof RefusedAddress) return { message: `${error.message} ${NEEDS_ALLOWANCE}`, final: true };
    const cause = timeout.aborted ? `no answer in ${TIMEOUT_MS / SECOND} seconds` : (codeOf(error) ?? 'no answer');
    return { message: `The receiver could not be reached (${cause}).`, final: false };
  }
}

function failureOf(status: number): PostFailure | null {
  if (status >= 200 && status < 300) return null;
  const isRedirect = status >= 300 && status < 400;
  const message = `The receiver answered ${status}.${isRedirect ? ' Redirects are not followed.' : ''}`;
  return { message, final: isRedirect || status === 410 };
}
