import type { UIMessageChunk } from 'ai';
import type { Db } from '../../platform/database/tables.ts';
import type { Platform } from '../../platform/platform.ts';
import { SECOND } from '../../platform/time.ts';
import { type Outcome, replyIdOf } from '../messages.ts';
import { ChunkWriter } from './chunks.ts';
import { type FeedEvent, feedName } from './feed.ts';
import { storedParts } from './reply.ts';

const LOOK_INTERVAL_MS = SECOND;

/**
 * A turn's reply from its start, on any machine, until it ends or the signal aborts. The feed makes it quick; the
 * database is looked at every second too, so a lost feed only makes it coarser. Yields at least once a second.
 */
export async function* followTurn(
  { db, live }: Platform,
  turnId: string,
  signal: AbortSignal,
): AsyncGenerator<UIMessageChunk[]> {
  const feed = feedName(turnId);
  const writer = new ChunkWriter();
  const alarm = createAlarm(signal);
  const unsubscribe = await live.subscribe(feed, alarm.ring).catch(() => undefined);
  let eventsRead = 0;
  let nextLook = 0;
  try {
    yield [{ type: 'start', messageId: replyIdOf(turnId) }];
    while (!signal.aborted) {
      const lines = await live.read(feed, eventsRead).catch(() => []);
      const events: FeedEvent[] = lines.map((line) => JSON.parse(line));
      eventsRead += events.length;
      yield events.flatMap((event) => chunksOf(event, writer));

      if (Date.now() >= nextLook || events.some((event) => 'ended' in event)) {
        const { chunks, ended } = await lookAtRecord(db, turnId, writer);
        yield chunks;
        if (ended) return;
        nextLook = Date.now() + LOOK_INTERVAL_MS;
      }
      await alarm.wait(nextLook - Date.now());
    }
  } finally {
    unsubscribe?.();
    alarm.remove();
  }
}

/** Resolves once the turn has ended, or the signal aborts. */
export async function untilEnded(platform: Platform, turnId: string, signal: AbortSignal): Promise<void> {
  for await (const _ of followTurn(platform, turnId, signal));
}

function chunksOf(event: FeedEvent, writer: ChunkWriter): UIMessageChunk[] {
  if ('part' in event) return writer.part(event.at, event.part);
  if ('text' in event) return writer.delta(event.at, event.offset, event.text);
  return 'progress' in event ? [{ ...event.progress, transient: true }] : [];
}

async function lookAtRecord(
  db: Db,
  turnId: string,
  writer: ChunkWriter,
): Promise<{ chunks: UIMessageChunk[]; ended: boolean }> {
  // The row before the parts: if it says that the turn has ended, they are all there.
  const turn = await db
    .selectFrom('chat_turns')
    .select(['status', 'outcome'])
    .where('id', '=', turnId)
    .executeTakeFirst();
  const from = writer.firstOpen;
  const chunks = (await storedParts(db, turnId, from)).flatMap((part, index) => writer.part(from + index, part));
  if (turn?.status === 'queued' || turn?.status === 'running') return { chunks, ended: false };
  const outcome: Outcome | null = JSON.parse(turn?.outcome ?? 'null');
  return { chunks: [...chunks, ...writer.closeStep(), ...closingChunks(outcome)], ended: true };
}

function closingChunks(outcome: Outcome | null): UIMessageChunk[] {
  if (!outcome?.ending) return [{ type: 'abort', reason: 'The message was withdrawn, or its chat deleted.' }];
  const { reason, message } = outcome.ending;
  if (reason !== 'failed') {
    return [{ type: 'finish', finishReason: reason === 'answered' ? 'stop' : 'other', messageMetadata: outcome }];
  }
  // The SDK's client stops reading at an error, so the outcome goes before it.
  return [
    { type: 'message-metadata', messageMetadata: outcome },
    { type: 'error', errorText: message ?? '' },
    { type: 'finish', finishReason: 'error' },
  ];
}

/** A sleep that a ring ends early, also one that came before it. */
function createAlarm(signal: AbortSignal): { ring(): void; wait(ms: number): Promise<void>; remove(): void } {
  let rung = false;
  let wake = (): void => undefined;
  const ring = (): void => {
    rung = true;
    wake();
  };
  signal.addEventListener('abort', ring);
  return {
    ring,
    remove: () => signal.removeEventListener('abort', ring),
    async wait(ms) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        wake = resolve;
        timer = rung ? void resolve() : setTimeout(resolve, Math.max(0, ms));
      });
      clearTimeout(timer);
      rung = false;
    },
  };
}
