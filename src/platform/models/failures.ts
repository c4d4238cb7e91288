import { APICallError } from '@ai-sdk/provider';
import { z } from 'zod';
import { AppError, messageOf } from '../errors.ts';
import { MINUTE, SECOND } from '../time.ts';
import { type Connection, idOf, keyVariableOf } from './connections.ts';
import { formatWait, patienceMs, ranOutOfPatience } from './patience.ts';
import { addressOf } from './providers.ts';

export type FailureKind =
  /** Overload, a rate limit or a broken connection: the same request may pass later. */
  | 'passing'
  | 'too_long'
  | 'image_refused'
  | 'no_vision'
  /** Signed reasoning that no longer matches what precedes it. */
  | 'stale_reasoning'
  | 'final';

export interface ModelFailure {
  kind: FailureKind;
  /** For a person: the cause and the next step. It never holds the key. */
  message: string;
  retryAfterMs?: number;
  /** The window that a refusal for length stated. */
  window?: number;
}

const TOO_LONG =
  /context.(length|window|size)|prompt is too long|input is too long|token count.*exceeds|too many tokens|request.too.large/i;
const STATED_WINDOW =
  /"n_ctx":\s*(\d+)|(?:maximum context length is|context (?:size|window|length)(?: of| is)?|tokens allowed)\W{1,3}(\d{4,})|> (\d{4,}) maximum/i;
/** OpenAI's 429 for one request that exceeds a whole minute's tokens. No wait cures it. */
const OVER_A_MINUTES_TOKENS = /request too large.*?Limit:? (\d+)/i;
/** Gemini gives its wait in the body, as a `RetryInfo`. */
const RETRY_DELAY = /retryDelay\W+([\d.]+)s/;
const LONGEST_WAIT_MS = 5 * MINUTE;
const NO_VISION =
  /(not|n't) support\w*\W+(\w+\W+){0,3}(image|vision|multimodal)|image.*(not|only) supported|not a multimodal/i;
const OUT_OF_CREDIT = /insufficient_quota|credit balance|spend_limit/i;
const WRONG_KEY = /api.key.(not valid|invalid)|invalid.(x-)?api.key|authentication_error/i;
const NO_TOOLS = /not support (tools|tool use|function call)|tools param requires --jinja|enable-auto-tool-choice/i;
const UNUSABLE_ANSWER = /^AI_No(Object|Output)GeneratedError$/;
const REFUSED_IN_STREAM = /invalid_request|permission_error|not_found_error/;

/** Sorts whatever a call threw, or its stream reported, by what can be done about it. */
export function explainFailure(thrown: unknown, connection: Connection): ModelFailure {
  if (thrown instanceof AppError) return { kind: 'final', message: thrown.message };
  const { status, said, body, retryAfterMs } = detailsOf(thrown, connection);
  const name = idOf(connection);
  const failure = (kind: FailureKind, cause: string, step: string): ModelFailure => ({
    kind,
    message: `${cause} (${said}). ${step}`,
  });

  if (thrown instanceof Error && UNUSABLE_ANSWER.test(thrown.name)) {
    return {
      kind: 'final',
      message: `${name} answered, but not in the form asked for. Try again, or choose another model.`,
    };
  }
  if (ranOutOfPatience(thrown)) {
    const step = 'If it is only slow, raise its time-out in Settings → Models, or UNDERWRIGHT_MODEL_TIMEOUT_MINUTES.';
    return { kind: 'final', message: `${name} sent nothing for ${formatWait(patienceMs(connection))}. ${step}` };
  }
  if (status === 401 || status === 403 || WRONG_KEY.test(body)) {
    const step = `Check it in Settings → Models, or in ${keyVariableOf(connection.provider)}.`;
    return failure('final', `${name} refused the API key`, step);
  }
  if (OUT_OF_CREDIT.test(body))
    return failure('final', `The account for ${name} is out of credit`, 'Check its billing.');
  const tokensAMinute = OVER_A_MINUTES_TOKENS.exec(body)?.[1];
  if (tokensAMinute || (status !== 429 && (status === 413 || TOO_LONG.test(body)))) {
    const window = Number(tokensAMinute ?? STATED_WINDOW.exec(body)?.slice(1).find(Boolean)) || undefined;
    const step = 'Give it a larger context window, or choose another model.';
    return { ...failure('too_long', `The request is too long for ${name}`, step), window };
  }
  if (NO_TOOLS.test(body)) return failure('final', `${name} cannot call tools`, 'Chats need a model that can.');
  if (NO_VISION.test(body)) return failure('no_vision', `${name} takes no images`, 'Turn its vision off.');
  if (status === 404) return failure('final', `${name} was not found`, 'Check the model’s id and the address.');
  if (status === undefined && APICallError.isInstance(thrown)) {
    const { origin } = new URL(addressOf(connection));
    return failure('passing', `Cannot reach the model at ${origin}`, 'Check the address, and that it is running.');
  }
  const refused = status === undefined ? REFUSED_IN_STREAM.test(body) : status >= 400 && status < 500;
  if (retryAfterMs !== undefined && retryAfterMs > LONGEST_WAIT_MS) {
    return failure('final', `${name} is over its quota`, `It asks for a wait of ${formatWait(retryAfterMs)}.`);
  }
  if (!refused || status === 408 || status === 429) {
    return { ...failure('passing', `${name} is busy or down`, 'Try again shortly.'), retryAfterMs };
  }
  const kind = /image|media_processing/i.test(body)
    ? 'image_refused'
    : /thinking|signature|reasoning/i.test(body)
      ? 'stale_reasoning'
      : 'final';
  return failure(kind, `${name} refused the request`, 'Try again, or choose another model.');
}

interface Details {
  status: number | undefined;
  /** The provider's own words, shortened. */
  said: string;
  body: string;
  retryAfterMs: number | undefined;
}

/** An error within a stream. Gateways, having answered 200 already, give the real status as its code. */
const reportedSchema = z.object({ message: z.string(), code: z.int().min(400).max(599).optional().catch(undefined) });

function detailsOf(thrown: unknown, { api_key: key }: Connection): Details {
  // The SDK wraps the last of its own attempts, and a stream reports the provider's object as it came.
  const error = thrown instanceof Error && 'lastError' in thrown ? thrown.lastError : thrown;
  const call = APICallError.isInstance(error) ? error : undefined;
  const reported = reportedSchema.safeParse(error instanceof Error ? null : error).data;
  const whole = error instanceof Error || typeof error === 'string' ? messageOf(error) : JSON.stringify(error);
  const words = reported?.message ?? whole;
  const safe = key ? words.replaceAll(key, '…') : words;
  const body = `${whole} ${call?.responseBody ?? ''}`;
  return {
    status: call?.statusCode ?? reported?.code,
    said: safe.replace(/\s+/g, ' ').slice(0, 300).replace(/\.$/, '') || `HTTP ${call?.statusCode}`,
    body,
    retryAfterMs: Number(call?.responseHeaders?.['retry-after'] ?? RETRY_DELAY.exec(body)?.[1]) * SECOND || undefined,
  };
}
