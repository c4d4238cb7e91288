import type { ReactNode } from 'react';
import { type ApiBody, api } from '../../api/client.ts';
import { refresh, useAction } from '../../api/queries.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/states.tsx';
import { CHANGED, type Change, useWorkspace } from '../workspace.ts';
import { isPlainText } from './change-view.tsx';

type Keep = ApiBody<'POST', '/api/workspaces/{id}/resolve'>['keep'];

export function ConflictNotice({ change }: { change: Change }): ReactNode {
  const { path, before, after } = change;
  const params = { id: useWorkspace().id };
  const resolve = useAction((keep: Keep) =>
    api
      .post('/api/workspaces/{id}/resolve', { params, body: { path, keep, theirs: before?.sha256 } })
      .finally(() => refresh(...CHANGED)),
  );
  const choice = (keep: Keep, label: string): ReactNode => (
    <Button size="sm" disabled={resolve.isPending} onClick={() => resolve.mutate(keep)}>
      {label}
    </Button>
  );
  const title = before
    ? 'Someone else changed this file meanwhile.'
    : 'Someone else deleted or replaced this meanwhile.';
  return (
    <Notice tone="danger" title={title} className="rounded-none">
      Choose what to keep. The result stays staged until you commit.
      <div className="mt-2 flex flex-wrap gap-1.5">
        {before && after && isPlainText(path) && choice('merged', 'Merge the two')}
        {choice('mine', after ? 'Keep mine' : 'Delete it anyway')}
        {choice('theirs', 'Keep theirs, discard mine')}
        {after && choice('both', 'Keep mine under a new name')}
      </div>
    </Notice>
  );
}
