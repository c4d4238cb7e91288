import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { apiQuery } from '../api/queries.ts';
import { Notice } from '../ui/states.tsx';

const POLL_MS = 15_000;

/** Says on every screen why the server cannot do its work. */
export function ServerNotice(): ReactNode {
  const status = useQuery({ ...apiQuery('/api/status'), refetchInterval: POLL_MS }).data;
  const className = 'shrink-0 rounded-none px-4 sm:px-6';
  if (status?.disk_full) {
    return (
      <Notice tone="warning" title="The server’s disk is full." className={className}>
        You can read and delete, but nothing new can be stored. Delete Books that you no longer need, or ask whoever
        runs the server to free some space.
      </Notice>
    );
  }
  if (status?.workers !== 0) return null;
  return (
    <Notice tone="warning" title="No worker is running." className={className}>
      Documents and chats will wait, and nothing is lost. Ask whoever runs the server to start{' '}
      <code>underwright worker</code>.
    </Notice>
  );
}
