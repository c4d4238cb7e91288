import type { Platform } from '../../platform/platform.ts';
import { SECOND } from '../../platform/time.ts';
import type { Part, Progress } from '../messages.ts';

/** Each says where it belongs, so a reader can take one twice, or miss one and catch up from the database. */
export type FeedEvent =
  { at: number; part: Part } | { at: number; offset: number; text: string } | { progress: Progress } | { ended: true };

const KEPT_AFTER_END_MS = 2 * SECOND;
const OUTPUT_INTERVAL_MS = 100;
const OUTPUT_TAIL_LENGTH = 4000;

export function feedName(turnId: string): string {
  return `turn:${turnId}`;
}

/** Sends a turn's events in order. A turn never waits for its feed, and never fails with it. */
export class FeedWriter {
  readonly #platform: Platform;
  readonly #name: string;
  #waiting: string[] = [];
  #sending = Promise.resolve();
  #output: { tool_call_id: string; text: string } | null = null;

  constructor(platform: Platform, turnId: string) {
    this.#platform = platform;
    this.#name = feedName(turnId);
  }

  send(event: FeedEvent): void {
    if (this.#waiting.push(JSON.stringify(event)) > 1) return;
    this.#then(() => this.#platform.live.append(this.#name, this.#waiting.splice(0)));
  }

  /** What a running command prints. Of a flood only the latest lines are sent; the call's result has the rest. */
  print(callId: string, text: string): void {
    if (this.#output?.tool_call_id !== callId) {
      const output = { tool_call_id: callId, text: '' };
      this.#output = output;
      setTimeout(() => {
        if (this.#output !== output) return;
        this.#output = null;
        this.send({ progress: { type: 'data-output', data: output } });
      }, OUTPUT_INTERVAL_MS);
    }
    this.#output.text = (this.#output.text + text).slice(-OUTPUT_TAIL_LENGTH);
  }

  end(): void {
    this.#output = null;
    this.send({ ended: true });
    this.#then(() => this.#platform.live.expire(this.#name, KEPT_AFTER_END_MS));
  }

  #then(step: () => Promise<void>): void {
    this.#sending = this.#sending
      .then(step)
      .catch((error: unknown) => this.#platform.log.debug({ error }, 'live events were lost'));
  }
}
