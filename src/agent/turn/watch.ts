import type { Platform } from '../../platform/platform.ts';
import { stopChannel } from '../chats/turns.ts';
import type { Reply } from '../reply/reply.ts';

/** The most streamed text that a crash can lose. */
const INTERVAL_MS = 500;

export interface Watch {
  /** Aborts when someone stops the turn or deletes its chat. */
  stopped: AbortSignal;
  end(): void;
}

/** While a turn runs: saves its reply as it grows, and listens for Stop, both live and in the database. */
export async function watchTurn({ db, live, log }: Platform, turnId: string, reply: Reply): Promise<Watch> {
  const stop = new AbortController();
  const unsubscribe = await live.subscribe(stopChannel(turnId), () => stop.abort()).catch(() => undefined);
  let looking = false;

  async function look(): Promise<void> {
    if (looking) return;
    looking = true;
    try {
      const row = await db
        .selectFrom('chat_turns')
        .select('stop_requested')
        .where('id', '=', turnId)
        .executeTakeFirst();
      if (!row || row.stop_requested) stop.abort();
      if (row) await reply.save();
    } catch (error) {
      log.warn({ error, turn_id: turnId }, 'a running turn was not saved; trying again');
    } finally {
      looking = false;
    }
  }

  await look();
  const timer = setInterval(look, INTERVAL_MS);
  return {
    stopped: stop.signal,
    end() {
      clearInterval(timer);
      unsubscribe?.();
    },
  };
}
