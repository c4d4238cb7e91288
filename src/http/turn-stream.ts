import { followTurn } from '../agent/reply/follow.ts';
import type { Platform } from '../platform/platform.ts';
import { SECOND } from '../platform/time.ts';

const HEARTBEAT_MS = 3 * SECOND;

const HEADERS = {
  'content-type': 'text/event-stream',
  'cache-control': 'no-store, no-transform',
  'x-accel-buffering': 'no',
  'x-vercel-ai-ui-message-stream': 'v1',
};

/** A turn as the AI SDK's UI message stream. Closing it only stops the watching: the turn goes on. */
export function turnStream(platform: Platform, turnId: string): Response {
  const closed = new AbortController();
  const batches = followTurn(platform, turnId, closed.signal);
  const send = (controller: ReadableStreamDefaultController, text: string): void =>
    controller.enqueue(Buffer.from(text));

  const body = new ReadableStream({
    async pull(controller) {
      const heartbeatAt = Date.now() + HEARTBEAT_MS;
      while (Date.now() < heartbeatAt) {
        const { done, value: chunks } = await batches.next();
        if (closed.signal.aborted) return;
        if (done) {
          send(controller, 'data: [DONE]\n\n');
          return controller.close();
        }
        if (chunks.length > 0)
          return send(controller, chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join(''));
      }
      // Proxies cut a connection that stays silent through a long command.
      send(controller, ': heartbeat\n\n');
    },
    async cancel() {
      closed.abort();
      await batches.return(undefined);
    },
  });
  return new Response(body, { headers: HEADERS });
}
