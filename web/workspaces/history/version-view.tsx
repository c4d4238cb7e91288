import { FolderOpen, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { api } from '../../api/client.ts';
import { refresh, useAction, useApi } from '../../api/queries.ts';
import { useHasRole } from '../../api/session.ts';
import { Button } from '../../ui/button.tsx';
import { formatInstant } from '../../ui/format.ts';
import { Loaded } from '../../ui/states.tsx';
import { CHANGE_ROW_HEIGHT, ChangeRow, keyOfChange } from '../changes/change-row.tsx';
import { ChangeView } from '../changes/change-view.tsx';
import { Rows } from '../panes.tsx';
import { CHANGED, type Change, usePlace, useWorkspace } from '../workspace.ts';

const ROWS_IN_SIGHT = 3.5;

export function VersionView({ number }: { number: number }): ReactNode {
  const { id } = useWorkspace();
  const [place, go] = usePlace();
  const canEdit = useHasRole('underwriter');
  const version = useApi('/api/workspaces/{id}/versions/{number}', { params: { id, number: String(number) } });
  const restore = useAction(async ({ from, paths }: { from: number; paths?: string[] }) => {
    const params = { id, number: String(from) };
    const { changes } = await api.post('/api/workspaces/{id}/versions/{number}/restore', { params, body: { paths } });
    if (changes.length === 0) return toast('Nothing to restore: that is how it is now.');
    await refresh(...CHANGED);
    return go({ tab: 'changes' });
  });
  // A deleted file comes back from the version before.
  const restoreFile = ({ path, after }: Change): void =>
    restore.mutate({ from: after ? number : number - 1, paths: [path] });

  return (
    <Loaded query={version}>
      {({ message, author, created_at, changes }) => {
        const shown = changes.find(({ path }) => path === (place.path ?? place.file)) ?? changes[0];
        return (
          <>
            <div className="flex flex-wrap items-center gap-2 border-b p-3">
              <div className="min-w-0 flex-1 basis-52">
                <h2 className="line-clamp-3 text-base font-semibold wrap-anywhere">{message}</h2>
                <p className="text-muted-foreground">
                  Version {number} · {author} · {formatInstant(created_at)}
                </p>
              </div>
              <Button icon={FolderOpen} onClick={() => go({ version: String(number) })}>
                Browse files
              </Button>
              {canEdit && (
                <Button icon={RotateCcw} disabled={restore.isPending} onClick={() => restore.mutate({ from: number })}>
                  Restore this version
                </Button>
              )}
            </div>
            <div
              className="flex shrink-0 flex-col border-b"
              style={{ height: Math.min(changes.length, ROWS_IN_SIGHT) * CHANGE_ROW_HEIGHT + 13 }}
            >
              <Rows
                label={`Changes in version ${number}`}
                items={changes}
                keyOf={keyOfChange}
                height={CHANGE_ROW_HEIGHT}
              >
                {(change) => (
                  <ChangeRow
                    change={change}
                    chosen={change === shown}
                    onChoose={() => go({ ...place, version: String(number), path: change.path })}
                  />
                )}
              </Rows>
            </div>
            {shown && (
              <ChangeView
                key={keyOfChange(shown)}
                change={shown}
                version={number}
                actions={
                  canEdit && (
                    <Button size="sm" icon={RotateCcw} disabled={restore.isPending} onClick={() => restoreFile(shown)}>
                      Restore this file
                    </Button>
                  )
                }
              />
            )}
          </>
        );
      }}
    </Loaded>
  );
}
