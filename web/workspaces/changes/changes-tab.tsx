import { CircleCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../api/client.ts';
import { refresh, useAction, useApi } from '../../api/queries.ts';
import { useHasRole } from '../../api/session.ts';
import { Button } from '../../ui/button.tsx';
import { DialogButton, FormDialog } from '../../ui/dialog.tsx';
import { Checkbox, Input } from '../../ui/fields.tsx';
import { plural } from '../../ui/format.ts';
import { EmptyState, Loaded } from '../../ui/states.tsx';
import { Panes, Rows } from '../panes.tsx';
import { CHANGED, type StagedChange, usePlace, useWorkspace } from '../workspace.ts';
import { CHANGE_ROW_HEIGHT, ChangeRow, keyOfChange } from './change-row.tsx';
import { ChangeView } from './change-view.tsx';
import { ConflictNotice } from './conflict-notice.tsx';

export function ChangesTab(): ReactNode {
  const staged = useApi('/api/workspaces/{id}/staged', { params: { id: useWorkspace().id } });
  return (
    <Loaded query={staged}>
      {({ changes }) =>
        changes[0] ? (
          <Changes changes={changes} first={changes[0]} />
        ) : (
          <EmptyState icon={CircleCheck} title="Nothing is staged">
            Your uploads and the agent’s changes wait here, seen only by you, until you commit or discard them.
          </EmptyState>
        )
      }
    </Loaded>
  );
}

function Changes({ changes, first }: { changes: StagedChange[]; first: StagedChange }): ReactNode {
  const [place, go] = usePlace();
  const canEdit = useHasRole('underwriter');
  const [unticked, setUnticked] = useState(new Set<string>());
  const opened = changes.find(({ path }) => path === place.path);
  const shown = opened ?? first;
  const ticked = changes.filter(({ path }) => !unticked.has(path));
  function toggle(path: string): void {
    const next = new Set(unticked);
    if (!next.delete(path)) next.add(path);
    setUnticked(next);
  }

  const list = (
    <>
      <div className="border-b px-3.5 py-2.5 font-medium">
        <Checkbox
          label={`${ticked.length} of ${plural(changes.length, 'change')} selected`}
          checked={ticked.length === changes.length}
          onChange={({ target }) => setUnticked(new Set(target.checked ? [] : changes.map(({ path }) => path)))}
        />
      </div>
      <Rows label="Staged changes" items={changes} keyOf={keyOfChange} height={CHANGE_ROW_HEIGHT}>
        {(change) => (
          <ChangeRow
            change={change}
            chosen={change === shown}
            onChoose={() => go({ tab: 'changes', path: change.path })}
          >
            <input
              type="checkbox"
              aria-label={`Select ${change.path}`}
              checked={!unticked.has(change.path)}
              onChange={() => toggle(change.path)}
              className="size-4 shrink-0 accent-primary"
            />
          </ChangeRow>
        )}
      </Rows>
      {canEdit && <CommitForm changes={ticked} onDone={() => setUnticked(new Set())} />}
    </>
  );
  return (
    <Panes list={list} open={opened !== undefined} onBack={() => go({ tab: 'changes' })}>
      {shown.conflict && <ConflictNotice change={shown} />}
      <ChangeView key={keyOfChange(shown)} change={shown} labels={shown.conflict ? ['Theirs', 'Yours'] : undefined} />
    </Panes>
  );
}

/** It names its paths, so that what was staged a moment ago, unseen, is neither committed nor lost. */
function CommitForm({ changes, onDone }: { changes: StagedChange[]; onDone(): void }): ReactNode {
  const params = { id: useWorkspace().id };
  const [message, setMessage] = useState('');
  const paths = changes.map(({ path }) => path);
  const conflicts = changes.filter(({ conflict }) => conflict).length;
  const commit = useAction(
    async () => {
      try {
        await api.post('/api/workspaces/{id}/commit', { params, body: { paths, message } });
      } finally {
        await refresh(...CHANGED);
      }
      setMessage('');
      onDone();
    },
    { done: 'Committed. Everyone sees it now.' },
  );
  async function discard(): Promise<void> {
    await api.post('/api/workspaces/{id}/discard', { params, body: { paths } });
    await refresh(...CHANGED);
    onDone();
  }
  const confirmation = (close: () => void): ReactNode => (
    <FormDialog
      title={`Discard ${plural(paths.length, 'change')}?`}
      description="The shared files stay as they are. What you discard cannot be brought back."
      submitLabel="Discard"
      variant="danger"
      onSubmit={discard}
      onClose={close}
    />
  );

  return (
    <form
      className="flex flex-wrap gap-2 border-t p-3"
      onSubmit={(event) => {
        event.preventDefault();
        commit.mutate();
      }}
    >
      <Input
        aria-label="Message"
        placeholder="What changed, and why (optional)"
        maxLength={2000}
        value={message}
        onChange={({ target }) => setMessage(target.value)}
        className="w-full"
      />
      {conflicts > 0 && (
        <p className="w-full text-xs text-danger">Resolve or deselect {plural(conflicts, 'conflict')} to commit.</p>
      )}
      <Button
        type="submit"
        variant="primary"
        className="flex-1"
        busy={commit.isPending}
        disabled={paths.length === 0 || conflicts > 0}
      >
        Commit {plural(paths.length, 'change')}
      </Button>
      <DialogButton disabled={paths.length === 0} dialog={confirmation}>
        Discard
      </DialogButton>
    </form>
  );
}
