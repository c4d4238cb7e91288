import { Mail, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client.ts';
import { useAction, useApi } from '../api/queries.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Tooltip } from '../ui/tooltip.tsx';
import { GmailAccount, useReturnFromGoogle } from './gmail-account.tsx';

interface ChatConnectorsProps {
  enabled: string[];
  /** A draft becomes a chat here. */
  chatId(): Promise<string>;
}

export default function ChatConnectors({ enabled, chatId }: ChatConnectorsProps): ReactNode {
  const gmail = useApi('/api/gmail').data;
  const [explaining, setExplaining] = useState(false);
  const isOn = enabled.includes('gmail');
  const toggle = useAction(
    async (on: boolean) => {
      const params = { id: await chatId() };
      await api.put('/api/chats/{id}/connectors/gmail', { params, body: { enabled: on } });
    },
    { refresh: ['/api/chats/{id}/state', '/api/gmail'] },
  );
  const isConnected = gmail?.status === 'connected';
  const turn = (on: boolean): void => (isConnected ? toggle.mutate(on) : setExplaining(true));
  useReturnFromGoogle(gmail !== undefined, () => turn(true));
  if (!gmail) return null;

  const hint = isOn
    ? `The agent can read ${gmail.email} when you write. What it fetches stays in this chat, where colleagues can see it.`
    : 'Let the agent search and read your mail in this chat';
  return (
    <>
      <Tooltip content={gmail.status === 'reconnect' ? 'Gmail needs reconnecting' : hint}>
        <Button
          variant="ghost"
          size="sm"
          icon={gmail.status === 'reconnect' ? TriangleAlert : Mail}
          aria-pressed={isOn}
          busy={toggle.isPending}
          onClick={() => turn(!isOn)}
          className="aria-pressed:bg-primary-soft aria-pressed:text-primary"
        >
          Gmail
        </Button>
      </Tooltip>
      {explaining && (
        <Dialog
          title="Work with your mail"
          description="The agent can search your inbox, read threads and open attachments, in the chats where you turn it on."
          onClose={() => setExplaining(false)}
        >
          <GmailAccount gmail={gmail} />
        </Dialog>
      )}
    </>
  );
}
