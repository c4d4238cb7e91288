import { DISK_IS_FULL } from './disk-reserve.ts';
import { AppError, codeOf, isDiskFull, messageOf } from './errors.ts';
import { newId } from './ids.ts';
import type { Log } from './log.ts';

/** Of the network, and PostgreSQL's for a broken connection or a restart. Calls to other services name their own. */
const UNREACHABLE_CODE = /^(ECONN(REFUSED|RESET)|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ETIMEDOUT|08\w{3}|57P0[123])$/;
const UNREACHABLE_MESSAGE = /^Connection terminated|max retries per request/;

/** What to tell a person of any failure. One that nobody foresaw is logged, under a reference that they are given. */
export function reportFailure(log: Log, error: unknown, ids: Record<string, string>): AppError {
  if (error instanceof AppError) return error;
  if (isDiskFull(error)) return new AppError('storage_full', DISK_IS_FULL);
  const reference = newId('err');
  log.error({ error, reference, ...ids }, 'something failed');
  const next = `Try again; if it keeps failing, the log has the cause under ${reference}.`;
  return UNREACHABLE_CODE.test(codeOf(error) ?? '') || UNREACHABLE_MESSAGE.test(messageOf(error))
    ? new AppError('unavailable', `The server cannot reach its database, file store or Redis. ${next}`)
    : new AppError('internal', `The server failed. ${next}`);
}
