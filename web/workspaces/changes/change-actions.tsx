import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { refresh, useAction } from '../../api/queries.ts';
import { Button } from '../../ui/button.tsx';
import { confirmFirst } from '../../ui/confirm.tsx';
import { useDraft } from '../../ui/draft.tsx';
import { Input } from '../../ui/fields.tsx';
import { plural } from '../../ui/format.ts';
import { CHANGED, type Change, type StagedChange, useWorkspace } from '../workspace.ts';

interface ActionsProps {
  /** The ticked ones. They are named in each request, so that what was staged a moment ago is left alone. */
  changes: (Change & Partial<StagedChange>)[];
  seen: object;
  onDone(): void;
}

const thenRefresh = <Reply,>(write: Promise<Reply>): Promise<Reply> => write.finally(() => refresh(...CHANGED));

export function CommitForm({ changes, seen, onDone }: ActionsProps): ReactNode {
  const params = { id: useWorkspace().id };
  const message = useDraft(`commit message ${params.id}`, '');
  const paths = changes.map(({ path }) => path);
  const conflicts = changes.filter(({ conflict }) => conflict).length;
  const commit = useAction(
    async () => {
      await thenRefresh(
        api.post('/api/workspaces/{id}/commit', { params, body: { paths, message: message.value }, seen }),
      );
      message.discard();
      onDone();
    },
    { done: 'Committed. Everyone sees it now.' },
  );
  const discard = (): void =>
    confirmFirst({
      title: `Discard ${plural(paths.length, 'change')}?`,
      description:
        'Your own uploads and edits of these files go too, and cannot be brought back. The shared files stay as they are.',
      submitLabel: 'Discard',
      onSubmit: () =>
        thenRefresh(api.post('/api/workspaces/{id}/discard', { params, body: { paths }, seen })).then(onDone),
    });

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
        value={message.value}
        onChange={({ target }) => message.set(target.value)}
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
      <Button disabled={paths.length === 0} onClick={discard}>
        Discard
      </Button>
    </form>
  );
}

export function AgentReview({ changes, seen, onDone }: ActionsProps): ReactNode {
  const params = { id: useWorkspace().id };
  const paths = changes.map(({ path }) => path);
  const review = (verdict: 'keep' | 'undo'): Promise<void> =>
    thenRefresh(api.post('/api/workspaces/{id}/agent-changes', { params, body: { paths, verdict }, seen })).then(
      onDone,
    );
  const keep = useAction(() => review('keep'), { done: 'Kept. They are staged until you commit.' });
  const undo = (): void =>
    confirmFirst({
      title: `Undo ${plural(paths.length, 'change')} by the agent?`,
      description: 'These files go back to how you had them, with what you had uploaded or edited.',
      submitLabel: 'Undo',
      onSubmit: () => review('undo'),
    });
  return (
    <div className="flex flex-wrap gap-2 border-t p-3">
      <p className="w-full text-xs text-muted-foreground">Compared with the files as you had staged them.</p>
      <Button
        variant="primary"
        className="flex-1"
        busy={keep.isPending}
        disabled={paths.length === 0}
        onClick={() => keep.mutate()}
      >
        Keep {plural(paths.length, 'change')}
      </Button>
      <Button disabled={paths.length === 0} onClick={undo}>
        Undo
      </Button>
    </div>
  );
}
