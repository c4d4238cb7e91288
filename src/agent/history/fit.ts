import { AppError } from '../../platform/errors.ts';
import type { Model } from '../../platform/models/models.ts';
import { MAX_PICTURE_BYTES_A_REQUEST } from '../../platform/models/pictures.ts';
import type { Checkpoint, MessageEntry, Positioned } from './entries.ts';
import type { Transcript } from './transcript.ts';
import { imagesOf, tokensOf, visibleEntries } from './visible.ts';

const MAX_REPLY_TOKENS = 32_000;
const MIN_ROOM = 500;
const MIN_TEXT_LENGTH = 100;

// Within what every provider takes in one request.
const MAX_IMAGES = 40;

// Each checkpoint costs the prompt cache, so it frees much more than the next round needs.
const SHARE_AFTER_TRIMMING = 0.6;
const SHARE_KEPT_UNSUMMARISED = 0.3;

type Changes = Partial<Checkpoint>;

/** A transcript, the model that reads it, and what precedes it in each request. */
export interface History {
  transcript: Transcript;
  model: Pick<Model, 'id' | 'window' | 'vision'>;
  prefix: { id: string; tokens: number };
}

/** Writes the message that stands in for these entries, and for any summary before them. */
export type Summarise = (entries: MessageEntry[], options: { room: number; requestIsKept: boolean }) => Promise<string>;

export function replyTokens({ window }: Pick<Model, 'window'>): number {
  return Math.min(MAX_REPLY_TOKENS, Math.floor(window / 5));
}

/** The tokens that history may take: the window, less the fixed prefix and the reply. */
export function roomFor({ model, prefix }: History): number {
  return model.window - replyTokens(model) - prefix.tokens;
}

export function entriesToSend(history: History, changes?: Changes): Positioned<MessageEntry>[] {
  const { entries, checkpoint, nextPosition } = history.transcript;
  const tried = changes ? { ...checkpoint, ...changes, position: nextPosition } : checkpoint;
  return visibleEntries(entries, tried, { prefix: history.prefix.id, vision: history.model.vision });
}

/** Makes history fit: old tool output and images go first, then old exchanges are summarised, then all text is cut. */
export async function fitHistory(history: History, room: number, summarise: Summarise): Promise<void> {
  if (room < MIN_ROOM) {
    throw new AppError(
      'invalid_input',
      `The context window of ${history.model.id} (${history.model.window} tokens) is too small for the agent. Give it 32,000 or more, or choose another model.`,
    );
  }
  if (fits(entriesToSend(history), room)) return;

  const latest = exchangeStarts(history).at(-1) ?? 0;
  const images_from = Math.max(latest, history.transcript.checkpoint.images_from);
  let changes: Changes = { trim_before: latest, images_from, max_length: null };
  if (!fits(entriesToSend(history, changes), room * SHARE_AFTER_TRIMMING)) {
    changes = { ...changes, ...(await summaryOfTheOldest(history, changes, room, summarise)) };
  }
  history.transcript.addCheckpoint(cutToFit(history, changes, room));
}

function fits(entries: MessageEntry[], room: number): boolean {
  const images = entries.flatMap(imagesOf);
  const bytes = images.reduce((sum, image) => sum + image.bytes, 0);
  return tokensOf(entries) <= room && images.length <= MAX_IMAGES && bytes <= MAX_PICTURE_BYTES_A_REQUEST;
}

/** Where history may be cut: anywhere but between a call and its results. */
function exchangeStarts({ transcript }: History): number[] {
  return transcript.entries.filter(({ kind }) => kind !== 'result').map(({ position }) => position);
}

async function summaryOfTheOldest(
  history: History,
  changes: Changes,
  room: number,
  summarise: Summarise,
): Promise<Changes> {
  const entries = entriesToSend(history, { ...changes, summary: null });
  let first = entries.findLastIndex(({ kind }) => kind !== 'result');
  let kept = tokensOf(entries.slice(first));
  for (let index = first - 1; index > 0; index--) {
    kept += tokensOf(entries.slice(index, index + 1));
    if (kept > room * SHARE_KEPT_UNSUMMARISED) break;
    if (entries[index]?.kind !== 'result') first = index;
  }
  const keep_from = entries[first]?.position;
  if (first <= 0 || keep_from === undefined) return {};
  const requestIsKept = entries.slice(first).some(({ kind }) => kind === 'user');
  return { keep_from, summary: await summarise(entries.slice(0, first), { room, requestIsKept }) };
}

/** Needs no model, so that nothing can leave a chat too long to go on. */
function cutToFit(history: History, changes: Changes, room: number): Changes {
  if (fits(entriesToSend(history, changes), room)) return changes;
  const cut = { ...changes, images_from: history.transcript.nextPosition, max_length: room * 4 };
  while (cut.max_length > MIN_TEXT_LENGTH && !fits(entriesToSend(history, cut), room)) {
    cut.max_length = Math.floor(cut.max_length * 0.7);
  }
  return cut;
}
