import { z } from 'zod';
import { AppError, codeOf } from '../../platform/errors.ts';

const apiErrorSchema = z.object({ errorCode: z.string(), message: z.string() });
const thrownSchema = apiErrorSchema.extend({ data: z.unknown().optional() });

const PASSING = new Map([
  ['UNABLE_TO_LOCK_ROW', 'Something else in Salesforce is changing this record.'],
  ['REQUEST_LIMIT_EXCEEDED', 'The Salesforce org has used up its API calls for now.'],
  ['SERVER_UNAVAILABLE', 'Salesforce is not available.'],
  ['UNKNOWN_EXCEPTION', 'Salesforce failed with an error of its own.'],
]);
const GONE = 'Salesforce has no such record or object, or the app’s user may not see it.';
const NO_ACCESS = 'The app’s user may not change this record. A Salesforce admin can give it access.';
const FINAL = new Map([
  ['NOT_FOUND', GONE],
  ['INVALID_CROSS_REFERENCE_KEY', GONE],
  ['ENTITY_IS_DELETED', 'The record has been deleted in Salesforce. Restore it, or link another.'],
  ['INSUFFICIENT_ACCESS_OR_READONLY', NO_ACCESS],
  ['INSUFFICIENT_ACCESS_ON_CROSS_REFERENCE_ENTITY', NO_ACCESS],
  ['STORAGE_LIMIT_EXCEEDED', 'The Salesforce org has no file storage left.'],
]);

/** Salesforce's own code for a failure, such as `INVALID_SESSION_ID`. */
export function salesforceCode(error: unknown): string | undefined {
  return apiErrorSchema.safeParse(error).data?.errorCode;
}

/** Only one with the code `unavailable` is worth trying again. */
export function explainFailure(error: unknown): AppError {
  if (error instanceof AppError) return error;
  const thrown = thrownSchema.safeParse(error).data;
  if (!thrown) {
    const reason = codeOf(error instanceof Error ? (error.cause ?? error) : error) ?? 'no answer';
    return new AppError('unavailable', `Salesforce could not be reached (${reason}).`);
  }
  const all = z.array(apiErrorSchema).min(1).safeParse(thrown.data).data ?? [thrown];
  const code = all[0]?.errorCode ?? '';
  const status = Number(/^ERROR_HTTP_(\d+)$/.exec(code)?.[1]);
  if (status) return failureForStatus(status);
  const passing = PASSING.get(code);
  if (passing) return new AppError('unavailable', passing);
  const said = all.map(({ message }) => message).join(' ');
  return new AppError('upstream_failed', FINAL.get(code) ?? `Salesforce refused it: ${said.slice(0, 400)}`);
}

export function failureForStatus(status: number): AppError {
  // 420 is what an org answers while it is being moved.
  return status >= 500 || status === 429 || status === 420
    ? new AppError('unavailable', `Salesforce is not available (it answered ${status}).`)
    : new AppError('upstream_failed', `Salesforce answered ${status}. Check the org’s address in Settings.`);
}
