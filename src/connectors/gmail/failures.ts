import { z } from 'zod';
import { AppError, codeOf } from '../../platform/errors.ts';
import { SECOND } from '../../platform/time.ts';

export const RECONNECT = 'Google has ended this Gmail connection. Reconnect it in Settings, under Connectors.';

export interface GoogleFailure {
  /** 0 when Google was not reached. */
  status: number;
  /** Such as `rateLimitExceeded`, OAuth's `invalid_grant`, or the network's error code. */
  reason: string;
  message: string;
  retryAfterMs: number | null;
}

const apiErrorSchema = z.object({
  message: z.string().default(''),
  errors: z.array(z.object({ reason: z.string() })).catch([]),
});
const failedCallSchema = z.object({
  response: z.object({
    status: z.number(),
    headers: z.custom<Headers>(),
    data: z.object({ error: z.union([z.string(), apiErrorSchema]) }).catch({ error: '' }),
  }),
});

export function failureOf(thrown: unknown): GoogleFailure {
  const response = failedCallSchema.safeParse(thrown).data?.response;
  if (!response) return { status: 0, reason: codeOf(thrown) ?? 'no answer', message: '', retryAfterMs: null };
  const { error } = response.data;
  const retryAfter = Number(response.headers.get('retry-after') ?? Number.NaN);
  return {
    status: response.status,
    reason: typeof error === 'string' ? error : (error.errors[0]?.reason ?? ''),
    message: typeof error === 'string' ? error : error.message.slice(0, 200),
    retryAfterMs: Number.isFinite(retryAfter) ? retryAfter * SECOND : null,
  };
}

/** Throttling also comes as 403, where it looks like a lack of permission. */
function isThrottled({ status, reason }: GoogleFailure): boolean {
  return status === 429 || reason === 'rateLimitExceeded' || reason === 'userRateLimitExceeded';
}

export function isPassing(failure: GoogleFailure): boolean {
  return isThrottled(failure) || failure.status === 0 || failure.status >= 500;
}

const BAD_CLIENT = 'Google does not accept the OAuth client. An admin can check its id and secret in Settings.';
const BY_REASON = new Map([
  [
    'dailyLimitExceeded',
    'The Google project has used up its Gmail quota for today. It resets at midnight Pacific time.',
  ],
  ['domainPolicy', 'The administrator of this Google Workspace does not let this app read Gmail.'],
  ['accessNotConfigured', 'The Gmail API is off in the Google project. An admin can enable it in Google Cloud.'],
  ['invalid_client', BAD_CLIENT],
  ['deleted_client', BAD_CLIENT],
]);

export function explainFailure(failure: GoogleFailure): AppError {
  const { status, reason, message } = failure;
  const known = BY_REASON.get(reason);
  if (known) return new AppError('upstream_failed', known);
  if (isThrottled(failure)) {
    return new AppError('rate_limited', 'Gmail is limiting requests to this mailbox. Try again in a minute.');
  }
  if (status === 404) return new AppError('not_found', 'The mailbox has no such mail. It may have been deleted.');
  if (status === 0) return new AppError('upstream_failed', `Google could not be reached (${reason}). Try again.`);
  return new AppError('upstream_failed', `Google answered ${status}${message ? `: ${message}` : '.'}`);
}
