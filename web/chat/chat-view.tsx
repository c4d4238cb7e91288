import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { api } from '../api/client.ts';
import { useHasRole } from '../api/session.ts';
import { Failure, Loading, Notice } from '../ui/states.tsx';
import { ChatContext, type ChatScope, type PanelView } from './chat-context.ts';
import { ChatHeader } from './chat-header.tsx';
import { Composer, type Settings } from './composer/composer.tsx';
import { useUnsent } from './composer/use-unsent.ts';
import { Conversation } from './messages/conversation.tsx';
import { SidePanel } from './panel/side-panel.tsx';
import { WhiteboardNotice } from './panel/whiteboard.tsx';
import type { ChatSubject } from './types.ts';
import { refreshChats, sendMessage, useChat } from './use-chat.ts';
import { Welcome } from './welcome.tsx';

interface ChatViewProps {
  id: string | undefined;
  subject: ChatSubject;
  onMade(id: string): void;
  onDeleted(): void;
  onShowList(): void;
}

export function ChatView({ id, subject, onMade, onDeleted, onShowList }: ChatViewProps): ReactNode {
  const chat = useChat(id);
  const { state, messages } = chat;
  const canSend = useHasRole('underwriter');
  const [panel, setPanel] = useState<PanelView | null>(null);
  const [draft, setDraft] = useState<Settings>({ model: null, workspace_id: subject.workspace_id ?? null });
  const bookId = state?.book_id ?? (id ? null : (subject.book_id ?? null));
  const portfolio = state?.portfolio ?? subject.portfolio ?? false;
  const scope = useMemo(
    (): ChatScope => ({ id: id ?? '', bookId, portfolio, canSend, show: setPanel }),
    [id, bookId, portfolio, canSend],
  );

  const isShown = useRef(false);
  useEffect(() => {
    isShown.current = true;
    return () => {
      isShown.current = false;
    };
  }, []);

  // A chat is made by the first thing that needs one, and only once.
  const unsent = useUnsent();
  const [madeId, setMadeId] = useState<string>();
  const draftKey = id ?? madeId ?? `new ${subject.book_id ?? ''}`;
  const making = useRef<Promise<string> | null>(null);
  async function ensureChat(): Promise<string> {
    if (id) return id;
    making.current ??= api.post('/api/chats', { body: { ...subject, ...draft } }).then((made) => {
      unsent.move(draftKey, made.id);
      setMadeId(made.id);
      if (isShown.current) onMade(made.id);
      return made.id;
    });
    return making.current.catch((error: unknown) => {
      making.current = null;
      throw error;
    });
  }

  async function changeSettings(changes: Partial<Settings>): Promise<void> {
    if (!id) return setDraft({ ...draft, ...changes });
    await api.patch('/api/chats/{id}', { params: { id }, body: changes });
    await refreshChats();
  }

  function body(): ReactNode {
    if (chat.error && !messages) return <Failure error={chat.error} />;
    if (id && !messages && !making.current) return <Loading />;
    if (messages?.length) return <Conversation chat={chat} messages={messages} />;
    return <Welcome onAsk={async (text) => sendMessage(await ensureChat(), { text })} />;
  }

  return (
    <ChatContext value={scope}>
      <div className="flex min-w-0 flex-1 flex-col">
        <ChatHeader state={state} panel={panel} onPanel={setPanel} onDeleted={onDeleted} onShowList={onShowList} />
        {body()}
        <div className="mx-auto flex w-full max-w-3xl flex-col gap-2 px-3 pb-3 sm:px-6 sm:pb-4">
          {chat.error && messages && (
            <Notice tone="danger" title="This chat may be out of date.">
              {chat.error.message}
            </Notice>
          )}
          {state?.whiteboard.notification && panel?.tab !== 'whiteboard' && <WhiteboardNotice />}
          {canSend ? (
            <Composer
              chat={chat}
              draftKey={draftKey}
              settings={state ?? draft}
              onSettings={changeSettings}
              ensureChat={ensureChat}
            />
          ) : (
            <p className="py-2 text-center text-muted-foreground">
              As a viewer you can read chats, but not send to them.
            </p>
          )}
        </div>
      </div>
      {panel && state && <SidePanel state={state} view={panel} onClose={() => setPanel(null)} />}
    </ChatContext>
  );
}
