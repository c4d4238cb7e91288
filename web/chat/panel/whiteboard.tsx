import { NotebookPen, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../api/client.ts';
import { useAction } from '../../api/queries.ts';
import { Button } from '../../ui/button.tsx';
import { Textarea } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { ScrollRegion } from '../../ui/layout.tsx';
import { EmptyState, Notice } from '../../ui/states.tsx';
import { useChatScope } from '../chat-context.ts';
import { Markdown } from '../messages/markdown.tsx';
import type { ChatState } from '../types.ts';
import { refreshChats } from '../use-chat.ts';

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
  const { canSend } = useChatScope();
  const [edited, setEdited] = useState<Board | null>(null);
  const { content, notification, edited_by } = whiteboard;
  if (edited) return <Editor opened={edited} latest={whiteboard} onClose={() => setEdited(null)} />;

  const edit = canSend && (
    <Button size="sm" icon={Pencil} onClick={() => setEdited(whiteboard)}>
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
    <>
      <ScrollRegion label="Whiteboard text" className="flex flex-1 flex-col gap-4 p-4">
        {notification && <Update content={content} before={notification.content_before} />}
        <Markdown text={content} className="leading-6" />
      </ScrollRegion>
      <div className="flex items-center justify-between gap-2 border-t px-4 py-2 text-xs text-muted-foreground">
        Last written by {edited_by ?? 'the agent'}
        {edit}
      </div>
    </>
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
      <Markdown text={added.join('\n').trim() || 'No line was added.'} />
    </section>
  );
}

function Editor({ opened, latest, onClose }: { opened: Board; latest: Board; onClose(): void }): ReactNode {
  const { id } = useChatScope();
  // Once the person has been shown the newer text, saving replaces it knowingly.
  const overtaken = latest.revision !== opened.revision;
  return (
    <div className="overflow-y-auto p-4">
      <Form
        submitLabel={overtaken ? 'Replace it with mine' : 'Save'}
        actions={<Button onClick={onClose}>Cancel</Button>}
        onSubmit={async (values) => {
          const body = { content: values.raw('content'), revision: latest.revision };
          await api.put('/api/chats/{id}/whiteboard', { params: { id }, body }).finally(refreshChats);
          onClose();
        }}
      >
        <Textarea
          name="content"
          aria-label="Whiteboard text"
          rows={18}
          autoFocus
          defaultValue={opened.content}
          className="font-mono text-xs leading-5"
        />
        {overtaken && (
          <Notice tone="warning" title="It changed while you were editing, and now reads:">
            <span className="block whitespace-pre-wrap">{latest.content}</span>
          </Notice>
        )}
      </Form>
    </div>
  );
}
