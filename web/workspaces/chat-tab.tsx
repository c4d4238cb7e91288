import type { ReactNode } from 'react';
import { ChatsPane } from '../chat/chats-pane.tsx';
import { usePlace, useWorkspace } from './workspace.ts';

export default function ChatTab(): ReactNode {
  const subject = { workspace_id: useWorkspace().id };
  const [place, go] = usePlace();
  return (
    <ChatsPane
      listed={subject}
      subject={subject}
      chatId={place.chat}
      onOpen={(chat, replace) => go({ tab: 'chat', chat }, replace)}
    />
  );
}
