import { AppError } from '../../platform/errors.ts';
import type { Turn } from '../turn/turn.ts';
import type { Checkpoint, MessageEntry, Positioned } from './entries.ts';
import { summarise } from './summarise.ts';
import { imagesOf, tokensOf, visibleEntries } from './visible.ts';

export const MAX_REPLY_TOKENS = 32_000;
const MIN_ROOM = 500;
const MIN_TEXT_LENGTH = 100;

// Within what every provider takes in one request.
const MAX_IMAGES = 40;
const MAX_IMAGE_BYTES = 14_000_000;

// Each checkpoint costs the prompt cache, so it frees much more than the next round needs.
const SHARE_AFTER_TRIMMING = 0.6;
const SHARE_KEPT_UNSUMMARISED = 0.3;

type Changes = Partial<Checkpoint>;

/** The tokens that history may take: the window, less the fixed prefix and the reply. */
export function roomFor({ model, prefix }: Pick<Turn, 'model' | 'prefix'>): number {
  return model.window - Math.min(MAX_REPLY_TOKENS, Math.floor(model.window / 5)) - prefix.tokens;
}

export function entriesToSend(turn: Turn, changes?: Changes): Positioned<MessageEntry>[] {
  const { entries, checkpoint, nextPosition } = turn.transcript;
  const tried = changes ? { ...checkpoint, ...changes, position: nextPosition } : checkpoint;
  return visibleEntries(entries, tried, { prefix: turn.prefix.id, vision: turn.model.vision });
}

/** Makes history fit: old tool output and images go first, then old exchanges are summarised, then all text is cut. */
export async function fitHistory(turn: Turn, room: number): Promise<void> {
  if (room < MIN_ROOM) {
    throw new AppError(
      'invalid_input',
      `The context window of ${turn.model.id} (${turn.model.window} tokens) is too small for the agent. Give it 32,000 or more, or choose another model.`,
    );
  }
  if (fits(entriesToSend(turn), room)) return;

  const latest = exchangeStarts(turn).at(-1) ?? 0;
  const images_from = Math.max(latest, turn.transcript.checkpoint.images_from);
  let changes: Changes = { trim_before: latest, images_from, max_length: null };
  if (!fits(entriesToSend(turn, changes), room * SHARE_AFTER_TRIMMING)) {
    changes = { ...changes, ...(await summaryOfTheOldest(turn, changes, room)) };
  }
  turn.transcript.addCheckpoint(cutToFit(turn, changes, room));
}

function fits(entries: MessageEntry[], room: number): boolean {
  const images = entries.flatMap(imagesOf);
  const bytes = images.reduce((sum, image) => sum + image.bytes, 0);
  return tokensOf(entries) <= room && images.length <= MAX_IMAGES && bytes <= MAX_IMAGE_BYTES;
}

/** Where history may be cut: anywhere but between a call and its results. */
function exchangeStarts({ transcript }: Turn): number[] {
  return transcript.entries.filter(({ kind }) => kind !== 'result').map(({ position }) => position);
}

async function summaryOfTheOldest(turn: Turn, changes: Changes, room: number): Promise<Changes> {
  const entries = entriesToSend(turn, { ...changes, summary: null });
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
  return { keep_from, summary: await summarise(turn, entries.slice(0, first), { room, requestIsKept }) };
}

/** Needs no model, so that nothing can leave a chat too long to go on. */
function cutToFit(turn: Turn, changes: Changes, room: number): Changes {
  if (fits(entriesToSend(turn, changes), room)) return changes;
  const cut = { ...changes, images_from: turn.transcript.nextPosition, max_length: room * 4 };
  while (cut.max_length > MIN_TEXT_LENGTH && !fits(entriesToSend(turn, cut), room)) {
    cut.max_length = Math.floor(cut.max_length * 0.7);
  }
  return cut;
}
