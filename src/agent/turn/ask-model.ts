import { setTimeout as sleep } from 'node:timers/promises';
import type { LanguageModelV3CallOptions, LanguageModelV3Message } from '@ai-sdk/provider';
import { AppError } from '../../platform/errors.ts';
import { explainFailure, type ModelFailure } from '../../platform/models/failures.ts';
import { learnLimits } from '../../platform/models/models.ts';
import { MINUTE, SECOND } from '../../platform/time.ts';
import type { MessageEntry, Positioned } from '../history/entries.ts';
import { entriesToSend, fitHistory, MAX_REPLY_TOKENS, roomFor } from '../history/fit.ts';
import { toMessages } from '../history/to-messages.ts';
import { imagesOf, tokensOf } from '../history/visible.ts';
import { prefixFor } from '../prompt/prefix.ts';
import { verifyCitations } from './citations.ts';
import { type Answer, readAnswer } from './read-answer.ts';
import type { Reply } from './reply.ts';
import type { Turn } from './turn.ts';

const MAX_ATTEMPTS = 5;
const FIRST_BACKOFF_MS = SECOND / 2;
const SMALLEST_REAL_WINDOW = 2000;
const SMALLEST_GUESSED_WINDOW = 16_000;
const CACHE_UP_TO_HERE = { anthropic: { cacheControl: { type: 'ephemeral' } } };

/** One round: the history that fits goes to the model, and its answer is streamed and added to the transcript. */
export async function askModel(turn: Turn): Promise<Answer> {
  let room = roomFor(turn);
  for (let attempt = 1; ; attempt++) {
    turn.signal.throwIfAborted();
    await fitHistory(turn, room);
    const entries = entriesToSend(turn);
    const request = await requestFor(turn, entries);
    try {
      const answer = await streamAnswer(turn, request);
      keepAnswer(turn, answer);
      warnIfPromptWasCut(turn, answer, entries);
      return answer;
    } catch (error) {
      turn.signal.throwIfAborted();
      const failure = explainFailure(error, turn.model.connection);
      if (attempt === MAX_ATTEMPTS || !(await remedy(turn, failure, entries, attempt))) {
        throw new AppError('upstream_failed', failure.message, { cause: error });
      }
      abandonAttempt(turn.reply);
      if (failure.kind === 'passing') await backOff(turn, failure, attempt);
      // The provider counts more tokens than we do, or has a smaller window than we were told.
      if (failure.kind === 'too_long') room = Math.min(roomFor(turn), shrunk(tokensOf(entries)));
    }
  }
}

async function streamAnswer(turn: Turn, request: LanguageModelV3CallOptions): Promise<Answer> {
  const { stream, response } = await turn.model.language.doStream(request);
  const partsBefore = turn.reply.parts.length;
  try {
    const answer = await readAnswer(turn, stream);
    // As when Gemini garbles a call, which it rarely does twice.
    if (answer.finish === 'broken' && answer.blocks.length === 0) throw new Error('Its reply was empty');
    return answer;
  } catch (error) {
    const type = /html|json/.exec(response?.headers?.['content-type'] ?? '')?.[0];
    const shownSomething = turn.reply.parts.length > partsBefore + 1;
    if (!type || shownSomething) throw error;
    const cause = `${turn.model.id} answered with ${type.toUpperCase()} and not with a stream.`;
    throw new AppError(
      'upstream_failed',
      `${cause} Check that its address is that of the API, such as one ending in /v1.`,
    );
  }
}

function shrunk(tokens: number): number {
  return Math.max(1000, Math.floor(tokens * 0.6));
}

async function requestFor(turn: Turn, entries: Positioned<MessageEntry>[]): Promise<LanguageModelV3CallOptions> {
  const { platform, model, prefix, signal } = turn;
  const keys = new Set(entries.flatMap(imagesOf).map(({ key }) => key));
  const loaded = [...keys].map(async (key) => [key, (await platform.blobs.get(key)).toString('base64')] as const);
  const images = new Map(await Promise.all(loaded));

  const system: LanguageModelV3Message = { role: 'system', content: prefix.system, providerOptions: CACHE_UP_TO_HERE };
  const messages = toMessages(entries, ({ key }) => images.get(key) ?? '');
  Object.assign(messages.at(-1) ?? {}, { providerOptions: CACHE_UP_TO_HERE });
  return {
    prompt: [system, ...messages],
    tools: prefix.definitions,
    // Anthropic needs a number. The others refuse one above their own limit, and do well without.
    ...(model.connection.provider === 'anthropic' && {
      maxOutputTokens: Math.min(MAX_REPLY_TOKENS, Math.floor(model.window / 5)),
    }),
    abortSignal: signal,
  };
}

function keepAnswer({ transcript, reply, prefix, book }: Turn, answer: Answer): void {
  if (answer.blocks.length > 0) transcript.add({ kind: 'assistant', prefix: prefix.id, blocks: answer.blocks });
  reply.closeTexts();
  const citations = verifyCitations(answer.text, book?.data ?? null);
  if (citations.length > 0) reply.add({ type: 'data-citations', data: citations });
  reply.outcome.rounds++;
  reply.count(answer.usage);
}

/** Some local servers drop what exceeds their window and say nothing. Only their count of tokens shows it. */
function warnIfPromptWasCut({ model, prefix, reply }: Turn, { usage }: Answer, entries: MessageEntry[]): void {
  const read = usage.input_tokens;
  const sent = prefix.tokens + tokensOf(entries);
  if (model.connection.provider !== 'compatible' || read < SMALLEST_REAL_WINDOW || read > sent / 2) return;
  reply.notice(
    'The model’s server seems to drop part of each request, so the agent may lose track. Raise its context length (for Ollama, OLLAMA_CONTEXT_LENGTH) and enter it in Settings → Models.',
  );
}

/** Does what may let the next attempt pass. False when nothing can. */
async function remedy(turn: Turn, failure: ModelFailure, sent: MessageEntry[], attempt: number): Promise<boolean> {
  const { platform, model, transcript, reply } = turn;
  const hadImages = sent.some((entry) => imagesOf(entry).length > 0);
  switch (failure.kind) {
    case 'passing':
      return true;
    case 'too_long':
      await narrowWindow(turn, failure.window, sent);
      return true;
    case 'no_vision':
      if (!hadImages) return false;
      await learnLimits(platform, model, { vision: false });
      turn.prefix = prefixFor(turn);
      reply.notice(`${model.id} takes no images, so it reads files as text.`);
      return true;
    case 'image_refused':
      if (!hadImages) return false;
      transcript.addCheckpoint({ images_from: transcript.nextPosition });
      reply.notice('The model’s provider refused an image, so the agent goes on without the images so far.');
      return true;
    case 'stale_reasoning':
      if (attempt > 1) return false;
      transcript.addCheckpoint({});
      return true;
    case 'final':
      return false;
  }
}

/** A window that the provider stated is remembered. A guess holds for this turn only. */
async function narrowWindow(turn: Turn, stated: number | undefined, sent: MessageEntry[]): Promise<void> {
  const { platform, model, prefix } = turn;
  const guessed = Math.max(SMALLEST_GUESSED_WINDOW, prefix.tokens + tokensOf(sent));
  if (stated === undefined) model.window = Math.min(model.window, guessed);
  else if (stated < model.window) await learnLimits(platform, model, { window: stated });
  turn.prefix = prefixFor(turn);
}

/** People keep seeing what the failed attempt wrote. The model does not. */
function abandonAttempt(reply: Reply): void {
  if (reply.parts.some((part) => part.type === 'text' && part.state === 'streaming')) {
    reply.notice('The model broke off here and was asked again.');
  }
  reply.closeTexts();
  reply.failOpenCalls('The model broke off while writing this call, so it was not run.');
}

async function backOff({ reply, signal }: Turn, failure: ModelFailure, attempt: number): Promise<void> {
  reply.status(`The model is not answering. Trying again (${attempt + 1} of ${MAX_ATTEMPTS})`);
  const jittered = FIRST_BACKOFF_MS * 2 ** (attempt - 1) * (0.75 + Math.random() / 2);
  await sleep(Math.min(failure.retryAfterMs ?? jittered, MINUTE), undefined, { signal });
}
