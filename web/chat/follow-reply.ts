import './without-eval.ts';
import type { Progress } from '@server/agent/messages';
import { DefaultChatTransport, readUIMessageStream, type UIMessageChunk } from 'ai';
import { request } from '../api/client.ts';
import { refresh } from '../api/queries.ts';
import type { Part } from './types.ts';

/** A reply while it is being written. */
export interface LiveReply {
  id: string;
  parts: Part[];
  /** What the turn is waiting for. */
  status: string | null;
  /** The latest lines of each running command, by its call's id. */
  printed: Record<string, string>;
}

const PRINTED_LENGTH = 6000;
const transport = new DefaultChatTransport({ api: '/api/chats', fetch: request as typeof fetch });

/** Replays the chat's running turn from its start, and follows it to its end. Rejects if the connection breaks. */
export async function followReply(
  chatId: string,
  abortSignal: AbortSignal,
  onChange: (reply: LiveReply) => void,
): Promise<void> {
  const chunks = await transport.reconnectToStream({ chatId, abortSignal });
  if (!chunks) return;
  let reply: LiveReply = { id: '', parts: [], status: null, printed: {} };
  const update = (changes: Partial<LiveReply>): void => {
    reply = { ...reply, ...changes };
    onChange(reply);
  };

  const tap = new TransformStream<UIMessageChunk, UIMessageChunk>({
    transform(chunk, controller) {
      if ('transient' in chunk && chunk.transient) return update(withProgress(reply, chunk as Progress));
      reply = { ...reply, status: null };
      // A tool may have changed the files or the whiteboard. A replay brings many at once, which share one request.
      if (chunk.type === 'tool-output-available') refreshStateSoon();
      controller.enqueue(chunk);
    },
  });
  for await (const { id, parts } of readUIMessageStream({ stream: chunks.pipeThrough(tap) })) {
    update({ id, parts: parts as Part[] });
  }
}

function withProgress({ printed }: LiveReply, progress: Progress): Partial<LiveReply> {
  if (progress.type === 'data-status') return { status: progress.data.message };
  const { tool_call_id: id, text } = progress.data;
  return { status: null, printed: { [id]: ((printed[id] ?? '') + text).slice(-PRINTED_LENGTH) } };
}

let refreshTimer: number | undefined;

function refreshStateSoon(): void {
  clearTimeout(refreshTimer);
  refreshTimer = window.setTimeout(refresh, 50, '/api/chats/{id}/state', '/api/notifications');
}
