import { useQuery } from '@tanstack/react-query';
import { lazy, type ReactNode, Suspense, useEffect, useRef } from 'react';
import { ApiError } from '../api/client.ts';
import { apiQuery, refresh } from '../api/queries.ts';
import { usePageTitle } from '../ui/layout.tsx';
import { NotFound } from '../ui/not-found.tsx';
import { Loaded, Loading, Notice } from '../ui/states.tsx';
import { ChangesTab } from './changes/changes-tab.tsx';
import { FilesTab } from './files/files-tab.tsx';
import { UploadStatus, useUpload } from './files/upload.tsx';
import { HistoryTab } from './history/history-tab.tsx';
import { CHANGED, usePlace, useWorkspace, WorkspaceContext } from './workspace.ts';
import { WorkspaceHeader } from './workspace-header.tsx';

const ChatTab = lazy(() => import('./chat-tab.tsx'));

const FOR_OTHERS_CHANGES_MS = 3000;

export function WorkspacePage({ id }: { id: string }): ReactNode {
  const workspace = useQuery({
    ...apiQuery('/api/workspaces/{id}', { params: { id } }),
    refetchInterval: FOR_OTHERS_CHANGES_MS,
    gcTime: 0,
  });
  if (workspace.error instanceof ApiError && workspace.error.status === 404) return <NotFound />;
  return (
    <Loaded query={workspace}>
      {(loaded) => (
        <WorkspaceContext value={loaded}>
          <WorkspaceHeader />
          {workspace.error && (
            <Notice tone="danger" title="These files may be out of date." className="rounded-none sm:px-6">
              {workspace.error.message}
            </Notice>
          )}
          <OpenTab />
        </WorkspaceContext>
      )}
    </Loaded>
  );
}

function OpenTab(): ReactNode {
  const { name, version, staged_digest } = useWorkspace();
  const [{ tab }] = usePlace();
  usePageTitle(name);
  useRefreshWhenChanged(`${version} ${staged_digest}`);
  // Kept here, so that an upload's progress and failures outlast a change of tab.
  const upload = useUpload();
  const tabs: Record<string, ReactNode> = { changes: <ChangesTab />, history: <HistoryTab />, chat: <ChatTab /> };
  return (
    <>
      <UploadStatus upload={upload} />
      <Suspense fallback={<Loading />}>{tabs[tab ?? ''] ?? <FilesTab onUpload={upload.start} />}</Suspense>
    </>
  );
}

/** Only the workspace's small summary is polled. The rest follows when a colleague or the agent has moved it. */
function useRefreshWhenChanged(state: string): void {
  const last = useRef(state);
  useEffect(() => {
    if (last.current !== state) void refresh(...CHANGED);
    last.current = state;
  }, [state]);
}
