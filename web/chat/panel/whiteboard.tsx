import { useQuery } from '@tanstack/react-query';
import { NotebookPen, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../api/client.ts';
import { useAction } from '../../api/queries.ts';
import { Button } from '../../ui/button.tsx';
import { type Draft, StaleNotice, useDraft } from '../../ui/draft.tsx';
import { Textarea } from '../../ui/fields.tsx';
import { ScrollRegion } from '../../ui/layout.tsx';
import { EmptyState, Notice } from '../../ui/states.tsx';
import { useChatScope } from '../chat-context.ts';
import { Markdown } from '../messages/markdown.tsx';
import { NO_VERDICTS, VerdictsContext } from '../messages/verdicts.tsx';
import type { ChatState } from '../types.ts';
import { refreshChats } from '../use-chat.ts';

const CITATIONS = '/api/chats/{id}/whiteboard/citations';

type Board = ChatState['whiteboard'];

export function WhiteboardNotice(): ReactNode {
  const { show } = useChatScope();
  const open = (
    <Button size="sm" onClick={() => show({ tab: 'whiteboard' })}>
      See the update
    </Button>
  );
  return (
    <div role="status">
      <Notice action={open}>The agent updated the whiteboard for you.</Notice>
    </div>
  );
}

export function Whiteboard({ whiteboard }: { whiteboard: Board }): ReactNode {
  const { id, canSend } = useChatScope();
  const { content, revision, notification, edited_by } = whiteboard;
  const draft = useDraft(`whiteboard ${id}`, content);
  const [editing, setEditing] = useState(draft.isEdited);
  const checked = useQuery({
    queryKey: [CITATIONS, id, revision],
    queryFn: () => api.get(CITATIONS, { params: { id } }),
    enabled: content.includes('#cite:'),
  });
  if (editing) {
    return (
      <div className="flex flex-col gap-4 overflow-y-auto p-4">
        <StaleNotice draft={draft}>{content}</StaleNotice>
        <Editor draft={draft} revision={revision} onClose={() => setEditing(false)} />
      </div>
    );
  }

  const edit = canSend && (
    <Button size="sm" icon={Pencil} onClick={() => setEditing(true)}>
      Edit
    </Button>
  );
  if (!content && !notification) {
    return (
      <EmptyState icon={NotebookPen} title="Nothing here yet" action={edit}>
        The agent keeps its plan and findings here. You can write on it too, and it lasts as long as the chat.
      </EmptyState>
    );
  }
  return (
    <VerdictsContext value={{ ...NO_VERDICTS, ...checked.data, pending: checked.isPending }}>
      <ScrollRegion label="Whiteboard text" className="flex flex-1 flex-col gap-4 p-4">
        {notification && <Update content={content} before={notification.content_before} />}
        <Markdown text={content} className="keeps-lines leading-6" />
      </ScrollRegion>
      <div className="flex items-center justify-between gap-2 border-t px-4 py-2 text-xs text-muted-foreground">
        Last written by {edited_by ?? 'the agent'}
        {edit}
      </div>
    </VerdictsContext>
  );
}

function Update({ content, before }: { content: string; before: string }): ReactNode {
  const { id, canSend } = useChatScope();
  const dismiss = useAction(() => api.delete('/api/chats/{id}/notification', { params: { id } }).then(refreshChats));
  const known = new Set(before.split('\n'));
  const added = content.split('\n').filter((line) => !line.trim() || !known.has(line));
  return (
    <section aria-label="Update" className="rounded-lg border border-primary/30 bg-primary-soft p-3">
      <div className="mb-1 flex items-center justify-between gap-2 text-xs font-medium text-primary">
        New from the agent
        {canSend && (
          <Button size="sm" className="text-foreground" busy={dismiss.isPending} onClick={() => dismiss.mutate()}>
            Mark as seen
          </Button>
        )}
      </div>
      <Markdown text={added.join('\n').trim() || 'No line was added.'} className="keeps-lines" />
    </section>
  );
}

function Editor({ draft, revision, onClose }: { draft: Draft<string>; revision: number; onClose(): void }): ReactNode {
  const { id } = useChatScope();
  const write = (content: string): Promise<unknown> =>
    api.put('/api/chats/{id}/whiteboard', { params: { id }, body: { content, revision } }).finally(refreshChats);
  const save = useAction(() => draft.save(write).then(onClose));
  return (
    <>
      <Textarea
        aria-label="Whiteboard text"
        rows={18}
        autoFocus
        value={draft.value}
        onChange={({ target }) => draft.set(target.value)}
        className="font-mono text-xs leading-5"
      />
      <div className="flex justify-end gap-2">
        <Button
          onClick={() => {
            draft.discard();
            onClose();
          }}
        >
          Cancel
        </Button>
        <Button variant="primary" disabled={draft.isStale} busy={save.isPending} onClick={() => save.mutate()}>
          Save
        </Button>
      </div>
    </>
  );
}
