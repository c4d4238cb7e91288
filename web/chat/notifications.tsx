import { useQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { Bell, NotebookPen } from 'lucide-react';
import type { ReactNode } from 'react';
import { apiQuery } from '../api/queries.ts';
import { Button } from '../ui/button.tsx';
import { plural } from '../ui/format.ts';
import { Menu, MenuItem } from '../ui/menu.tsx';

const POLL_MS = 15_000;

/** The bell in the top bar. It is there while the agent has something for this person to see. */
export default function Notifications(): ReactNode {
  const navigate = useNavigate();
  const notifications = useQuery({ ...apiQuery('/api/notifications'), refetchInterval: POLL_MS }).data?.notifications;
  if (!notifications?.length) return null;
  const bell = (
    <Button variant="ghost" size="sm" icon={Bell} aria-label={plural(notifications.length, 'notification')}>
      <span className="min-w-4 rounded-full bg-primary px-1 text-primary-foreground">{notifications.length}</span>
    </Button>
  );
  return (
    <Menu trigger={bell}>
      {notifications.map(({ chat_id, title }) => (
        <MenuItem key={chat_id} icon={NotebookPen} onSelect={() => navigate({ href: `/chats/${chat_id}` })}>
          <span className="min-w-0">
            <span className="block truncate font-medium">{title}</span>
            <span className="text-xs text-muted-foreground">The agent updated the whiteboard</span>
          </span>
        </MenuItem>
      ))}
    </Menu>
  );
}
