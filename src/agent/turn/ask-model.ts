import { setTimeout as sleep } from 'node:timers/promises';
import type { LanguageModelV3CallOptions, LanguageModelV3Message } from '@ai-sdk/provider';
import { AppError } from '../../platform/errors.ts';
import { explainFailure, type ModelFailure } from '../../platform/models/failures.ts';
import { learnLimits } from '../../platform/models/models.ts';
import { formatWait } from '../../platform/models/patience.ts';
import { SECOND } from '../../platform/time.ts';
import type { MessageEntry, Positioned } from '../history/entries.ts';
import { entriesToSend, fitHistory, replyTokens, roomFor } from '../history/fit.ts';
import { toMessages } from '../history/to-messages.ts';
import { imagesOf, tokensOf } from '../history/visible.ts';
import { prefixFor } from '../prompt/prefix.ts';
import type { Reply } from '../reply/reply.ts';
import { type Answer, readAnswer } from './read-answer.ts';
import { summarise } from './summarise.ts';
import { historyOf, type Turn } from './turn.ts';
import { warmUp } from './warm-up.ts';

const MAX_ATTEMPTS = 5;
const FIRST_BACKOFF_MS = SECOND / 2;
const WAIT_SHOWN_EVERY_MS = 5 * SECOND;
const SMALLEST_REAL_WINDOW = 2000;
const SMALLEST_GUESSED_WINDOW = 16_000;
const CACHE_UP_TO_HERE = { anthropic: { cacheControl: { type: 'ephemeral' } } };

/** One round: the history that fits goes to the model, and its answer is streamed and added to the transcript. */
export async function askModel(turn: Turn): Promise<Answer> {
  const { model, signal } = turn.situation;
  let room = roomFor(historyOf(turn));
  for (let attempt = 1; ; attempt++) {
    signal.throwIfAborted();
    await fitHistory(historyOf(turn), room, (oldest, options) => summarise(turn, oldest, options));
    const entries = entriesToSend(historyOf(turn));
    const request = await requestFor(turn, entries);
    const firstPart = turn.reply.parts.length;
    try {
      const answer = await streamAnswer(turn, request);
      keepAnswer(turn, answer);
      warnIfPromptWasCut(turn, answer, entries);
      return answer;
    } catch (error) {
      signal.throwIfAborted();
      const failure = explainFailure(error, model.connection);
      const mayGoOn = attempt < MAX_ATTEMPTS && (await remedy(turn, failure, entries, attempt));
      if (!mayGoOn) throw new AppError('upstream_failed', failure.message, { cause: error });
      turn.reply.withdraw(firstPart);
      if (failure.kind === 'passing') await backOff(turn, failure, attempt);
      // The provider counts more tokens than we do, or has a smaller window than we were told.
      if (failure.kind === 'too_long') room = Math.min(roomFor(historyOf(turn)), shrunk(tokensOf(entries)));
    }
  }
}

async function streamAnswer(turn: Turn, request: LanguageModelV3CallOptions): Promise<Answer> {
  const { reply, prefix, situation } = turn;
  const { model, signal } = situation;
  const firstPart = reply.parts.length;
  const hasBegun = (): boolean => reply.parts.length > firstPart + 1;
  const waiting = showWait(reply, hasBegun);
  let contentType: string | undefined;
  try {
    const { stream, response } = await model.language.doStream(request);
    contentType = response?.headers?.['content-type'];
    const { prices } = model.connection;
    const answer = await readAnswer(stream.pipeThrough(warmUp(turn)), { reply, tools: prefix.tools, prices });
    signal.throwIfAborted();
    // As when Gemini garbles a call, which it rarely does twice.
    if (answer.finish === 'broken' && answer.blocks.length === 0) throw new Error('Its reply was empty');
    return answer;
  } catch (error) {
    const type = /html|json/.exec(contentType ?? '')?.[0];
    if (!type || hasBegun()) throw error;
    const cause = `${model.id} answered with ${type.toUpperCase()} and not with a stream.`;
    throw new AppError(
      'upstream_failed',
      `${cause} Check that its address is that of the API, such as one ending in /v1.`,
    );
  } finally {
    clearInterval(waiting);
  }
}

/** A local server is silent while it reads the prompt, which can take many minutes. */
function showWait(reply: Reply, hasBegun: () => boolean): NodeJS.Timeout {
  const askedAt = Date.now();
  return setInterval(() => {
    if (!hasBegun()) reply.status(`Waiting for the model to begin (${formatWait(Date.now() - askedAt)})`);
  }, WAIT_SHOWN_EVERY_MS);
}

function shrunk(tokens: number): number {
  return Math.max(1000, Math.floor(tokens * 0.6));
}

async function requestFor(turn: Turn, entries: Positioned<MessageEntry>[]): Promise<LanguageModelV3CallOptions> {
  const { platform, model, signal } = turn.situation;
  const keys = new Set(entries.flatMap(imagesOf).map(({ key }) => key));
  const loaded = [...keys].map(async (key) => [key, (await platform.blobs.get(key)).toString('base64')] as const);
  const images = new Map(await Promise.all(loaded));

  const { system: content, definitions: tools } = turn.prefix;
  const system: LanguageModelV3Message = { role: 'system', content, providerOptions: CACHE_UP_TO_HERE };
  const messages = toMessages(entries, ({ key }) => images.get(key) ?? '');
  Object.assign(messages.at(-1) ?? {}, { providerOptions: CACHE_UP_TO_HERE });
  return { prompt: [system, ...messages], tools, maxOutputTokens: replyTokens(model), abortSignal: signal };
}

function keepAnswer({ transcript, reply, prefix }: Turn, answer: Answer): void {
  if (answer.blocks.length > 0) transcript.add({ kind: 'assistant', prefix: prefix.id, blocks: answer.blocks });
  reply.closeTexts();
  reply.outcome.rounds++;
  reply.count(answer.usage);
}

/** Some local servers drop what exceeds their window and say nothing. Only their count of tokens shows it. */
function warnIfPromptWasCut({ situation, prefix, reply }: Turn, { usage }: Answer, entries: MessageEntry[]): void {
  const read = usage.input_tokens;
  const sent = prefix.tokens + tokensOf(entries);
  if (situation.model.connection.provider !== 'compatible' || read < SMALLEST_REAL_WINDOW || read > sent / 2) return;
  reply.notice(
    'The model’s server seems to drop part of each request, so the agent may lose track. Raise its context length (for Ollama, OLLAMA_CONTEXT_LENGTH).',
  );
}

/** Does what may let the next attempt pass. False when nothing can. */
async function remedy(turn: Turn, failure: ModelFailure, sent: MessageEntry[], attempt: number): Promise<boolean> {
  const { situation, transcript, reply } = turn;
  const { platform, model } = situation;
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
      turn.prefix = prefixFor(situation);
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
  const { platform, model } = turn.situation;
  const guessed = Math.max(SMALLEST_GUESSED_WINDOW, turn.prefix.tokens + tokensOf(sent));
  if (stated === undefined) model.window = Math.min(model.window, guessed);
  else if (stated < model.window) await learnLimits(platform, model, { window: stated });
}

async function backOff({ reply, situation }: Turn, failure: ModelFailure, attempt: number): Promise<void> {
  const waitMs = failure.retryAfterMs ?? FIRST_BACKOFF_MS * 2 ** (attempt - 1) * (0.75 + Math.random() / 2);
  reply.status(`The model is busy. Trying again in ${formatWait(waitMs)} (${attempt + 1} of ${MAX_ATTEMPTS})`);
  await sleep(waitMs, undefined, { signal: situation.signal });
}
