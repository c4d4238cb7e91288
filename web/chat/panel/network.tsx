import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { apiQuery, useAction } from '../../api/queries.ts';
import { Badge } from '../../ui/badge.tsx';
import { Switch } from '../../ui/fields.tsx';
import { plural } from '../../ui/format.ts';
import { Loaded } from '../../ui/states.tsx';
import { useChatScope } from '../chat-context.ts';

const PATH = '/api/chats/{id}/network';
const POLL_MS = 3000;

const REACH = {
  open: 'The sandbox can reach the public internet, but not this server or a private network.',
  allowlist: 'The sandbox can reach the pip index and the hosts that an admin has allowed.',
  pip_only:
    'This chat holds mail, a tax return, a credit report or the portfolio, so its sandbox reaches only the pip index.',
  off: 'An admin has turned the network off for all sandboxes.',
};

export function Network(): ReactNode {
  const { id, canSend } = useChatScope();
  const params = { id };
  const query = useQuery({ ...apiQuery(PATH, { params }), refetchInterval: POLL_MS });
  const set = useAction((opened: boolean) => api.put(PATH, { params, body: { opened } }), { refresh: [PATH] });
  return (
    <Loaded query={query}>
      {({ mode, sensitive, opened, may_open, hosts }) => (
        <div className="flex flex-col gap-4 overflow-y-auto p-4">
          <p>{REACH[mode]}</p>
          {sensitive && mode !== 'off' && (
            <Switch
              label="Open the network for this chat"
              hint={
                may_open
                  ? 'Text planted in a document or mail could make the agent send private data away. Closing it again restarts the sandbox.'
                  : 'An admin has forbidden this.'
              }
              checked={opened && may_open}
              disabled={!canSend || !may_open || set.isPending}
              onCheckedChange={set.mutate}
            />
          )}
          <div className="flex flex-col gap-1.5">
            <h3 className="text-xs font-medium text-muted-foreground">Hosts that it asked for</h3>
            {hosts.length === 0 && <p className="text-muted-foreground">None so far.</p>}
            {hosts.map(({ host, port, allowed, requests }) => (
              <div key={`${host} ${port} ${allowed}`} className="flex items-center gap-2">
                <span className="flex-1 font-mono text-xs wrap-anywhere">{`${host}:${port}`}</span>
                {!allowed && <Badge tone="danger">Refused</Badge>}
                <span className="text-xs text-muted-foreground">{plural(requests, 'request')}</span>
              </div>
            ))}
          </div>
        </div>
      )}
    </Loaded>
  );
}
