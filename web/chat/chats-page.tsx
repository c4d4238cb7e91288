import { useNavigate, useParams, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { usePageTitle } from '../ui/layout.tsx';
import { ChatsPane } from './chats-pane.tsx';

export default function ChatsPage(): ReactNode {
  const { id } = useParams({ strict: false });
  const { workspace, portfolio } = useSearch({ strict: false });
  const navigate = useNavigate();
  usePageTitle('Chats');
  return (
    <>
      <h1 className="sr-only">Chats</h1>
      <ChatsPane
        listed={{}}
        subject={{ workspace_id: workspace, portfolio: portfolio === 'true' }}
        chatId={id}
        onOpen={(chosen, replace) => navigate({ href: chosen ? `/chats/${chosen}` : '/chats', replace })}
      />
    </>
  );
}
