import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { type ApiBody, ApiError, request } from '../api/client.ts';
import { apiQuery, refresh } from '../api/queries.ts';
import type { LiveReply } from './follow-reply.ts';
import type { ChatState, Message } from './types.ts';

const POLL_MS = 2500;
const REJOIN_MS = 1000;

export type NewMessage = ApiBody<'POST', '/api/chats/{id}/messages'>;

export interface Chat {
  state: ChatState | undefined;
  messages: Message[] | undefined;
  /** The turn being answered. */
  turnId: string | undefined;
  live: LiveReply | null;
  error: Error | null;
}

export function refreshChats(): Promise<void> {
  return refresh('/api/chats/{id}', '/api/chats/{id}/state', '/api/chats', '/api/notifications', '/api/workspaces');
}

/** Resolves once the message is stored and shown. Its reply is followed like any other, so the stream is let go. */
export async function sendMessage(chatId: string, message: NewMessage): Promise<void> {
  const json = { body: JSON.stringify(message), headers: { 'content-type': 'application/json' } };
  const response = await request(`/api/chats/${chatId}/messages`, { method: 'POST', ...json });
  await response.body?.cancel();
  await refreshChats();
}

/** A chat as the server has it. A turn begun in another tab, or by a colleague, shows up and streams here too. */
export function useChat(id: string | undefined): Chat {
  const call = { params: { id: id ?? '' } };
  const enabled = id !== undefined;
  const whole = useQuery({ ...apiQuery('/api/chats/{id}', call), enabled, refetchOnWindowFocus: false });
  const polled = useQuery({ ...apiQuery('/api/chats/{id}/state', call), enabled, refetchInterval: POLL_MS });

  const newest = polled.data && versionOf(polled.data);
  const behind = whole.data !== undefined && newest !== versionOf(whole.data) ? newest : undefined;
  useEffect(() => {
    if (behind) void refreshChats();
  }, [behind]);

  const deleted = polled.error instanceof ApiError && polled.error.status === 404;
  const turnId = deleted ? undefined : whole.data?.unfinished[0];
  const live = useLiveReply(id, turnId);
  if (deleted) return { state: undefined, messages: undefined, turnId, live, error: polled.error };
  return {
    state: polled.data ?? whole.data,
    messages: whole.data?.messages,
    turnId,
    live,
    error: whole.error ?? polled.error,
  };
}

function versionOf({ updated_at, unfinished }: ChatState): string {
  return [updated_at, ...unfinished].join();
}

function useLiveReply(chatId: string | undefined, turnId: string | undefined): LiveReply | null {
  const [live, setLive] = useState<LiveReply | null>(null);
  useEffect(() => {
    if (!chatId || !turnId) return;
    const leaving = new AbortController();
    let frame = 0;
    const showSoon = (reply: LiveReply): void => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => setLive(reply));
    };
    void keepFollowing(chatId, leaving.signal, showSoon);
    return () => {
      leaving.abort();
      cancelAnimationFrame(frame);
    };
  }, [chatId, turnId]);
  return turnId && live?.id.startsWith(turnId) ? live : null;
}

/** Until the turn is known to have ended. That outlasts a lost connection and a restart of the server. */
async function keepFollowing(chatId: string, signal: AbortSignal, show: (reply: LiveReply) => void): Promise<void> {
  while (!signal.aborted) {
    await import('./follow-reply.ts')
      .then(({ followReply }) => followReply(chatId, signal, show))
      .catch(() => undefined);
    if (!signal.aborted) await refreshChats();
    await new Promise((resolve) => setTimeout(resolve, REJOIN_MS));
  }
}
