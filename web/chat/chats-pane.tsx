import clsx from 'clsx';
import { type ReactNode, useState } from 'react';
import { ChatList } from './chat-list.tsx';
import { ChatView } from './chat-view.tsx';
import type { ChatSubject } from './types.ts';

interface ChatsPaneProps {
  listed: ChatSubject;
  /** Of a new chat. */
  subject: ChatSubject;
  /** Undefined for a chat that is not yet made. */
  chatId: string | undefined;
  onOpen(chatId: string | undefined, replace?: boolean): void;
}

/** The list of chats, and the open one. It fills its parent, a flex column. */
export function ChatsPane({ listed, subject, chatId, onOpen }: ChatsPaneProps): ReactNode {
  const [listOpen, setListOpen] = useState(false);
  // Each chat gets a fresh view, but a draft keeps its own when it becomes a chat: an upload may be under way.
  const [view, setView] = useState({ key: 0, chatId, madeId: '' });
  if (view.chatId !== chatId) setView({ key: view.key + Number(chatId !== view.madeId), chatId, madeId: '' });

  return (
    <div className="relative flex min-h-0 flex-1 bg-card">
      {listOpen && (
        <button
          type="button"
          aria-label="Close the list of chats"
          onClick={() => setListOpen(false)}
          className="absolute inset-0 z-20 bg-black/40 lg:hidden"
        />
      )}
      <div
        className={clsx(
          'z-20 flex w-64 shrink-0 flex-col border-r bg-background max-lg:absolute max-lg:inset-y-0',
          !listOpen && 'max-lg:hidden',
        )}
      >
        <ChatList
          listed={listed}
          chatId={chatId}
          onOpen={(id) => {
            setListOpen(false);
            onOpen(id);
          }}
        />
      </div>
      <ChatView
        key={view.key}
        id={chatId}
        subject={subject}
        onMade={(madeId) => {
          setView((current) => ({ ...current, madeId }));
          onOpen(madeId, true);
        }}
        onDeleted={() => onOpen(undefined, true)}
        onShowList={() => setListOpen(true)}
      />
    </div>
  );
}
