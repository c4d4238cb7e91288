import { MINUTE, SECOND } from '../time.ts';
import type { Connection } from './connections.ts';

/** A server of one's own may read a long prompt on a CPU, and sends nothing until it has. */
const LOCAL_MINUTES = 30;
const HOSTED_MINUTES = 10;

class SilentModel extends Error {}

const fetchers = new Map<number, Promise<typeof fetch>>();

/** How long a model may send nothing, before its reply or within it. */
export function patienceMs({ provider, timeout_minutes }: Connection): number {
  return Math.round((timeout_minutes ?? (provider === 'compatible' ? LOCAL_MINUTES : HOSTED_MINUTES)) * MINUTE);
}

/** Node's own fetch hangs up after five silent minutes, and has no option for it. */
export function patientFetch(connection: Connection): Promise<typeof fetch> {
  const timeout = patienceMs(connection);
  const fetcher =
    fetchers.get(timeout) ??
    import('undici').then((undici) => {
      const dispatcher = new undici.Agent({ headersTimeout: timeout, bodyTimeout: timeout });
      const patient: typeof undici.fetch = (url, init) =>
        undici.fetch(url, { ...init, dispatcher }).catch((error: unknown) => {
          // The AI SDK takes a failed fetch for a broken connection, and would wait twice more.
          throw ranOutOfPatience(error) ? new SilentModel() : error;
        });
      return patient as unknown as typeof fetch;
    });
  fetchers.set(timeout, fetcher);
  return fetcher;
}

/** Whether this error, or one that caused it, is that time-out. */
export function ranOutOfPatience(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  if (error instanceof SilentModel) return true;
  return ['HeadersTimeoutError', 'BodyTimeoutError'].includes(error.name) || ranOutOfPatience(error.cause);
}

export function formatWait(ms: number): string {
  const seconds = Math.max(1, Math.round(ms / SECOND));
  const [minutes, rest] = [Math.floor(seconds / 60), seconds % 60];
  return [minutes > 0 && `${minutes} min`, rest > 0 && `${rest} s`].filter(Boolean).join(' ');
}
