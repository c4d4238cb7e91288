import { createContext, use } from 'react';
import type { Citation, Figure } from './types.ts';

export type PanelView =
  | { tab: 'files'; url?: string }
  | { tab: 'whiteboard' }
  | { tab: 'network' }
  | { tab: 'source'; citation: Citation }
  | { tab: 'figure'; figure: Figure };

export interface ChatScope {
  id: string;
  bookId: string | null;
  portfolio: boolean;
  canSend: boolean;
  /** Opens something in the panel beside the chat. */
  show(view: PanelView): void;
}

export const ChatContext = createContext<ChatScope | null>(null);

export function useChatScope(): ChatScope {
  const scope = use(ChatContext);
  if (!scope) throw new Error('This belongs inside a chat');
  return scope;
}
