import { Link, useMatch } from '@tanstack/react-router';
import { BookOpen, Download, Files, Globe, NotebookPen, PanelLeft, Pencil, RotateCcw, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, apiUrl } from '../api/client.ts';
import { refresh, useAction } from '../api/queries.ts';
import { buttonClass, IconButton } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Field, Input } from '../ui/fields.tsx';
import { saveFile } from '../ui/files.tsx';
import { MenuItem, MenuSeparator, MoreMenu } from '../ui/menu.tsx';
import { type PanelView, useChatScope } from './chat-context.ts';
import type { ChatState } from './types.ts';
import { refreshChats } from './use-chat.ts';

const PANELS = [
  { tab: 'files', label: 'Files', icon: Files },
  { tab: 'whiteboard', label: 'Whiteboard', icon: NotebookPen },
  { tab: 'network', label: 'Network', icon: Globe },
] as const;

interface ChatHeaderProps {
  state: ChatState | undefined;
  panel: PanelView | null;
  onPanel(view: PanelView | null): void;
  onDeleted(): void;
  onShowList(): void;
}

export function ChatHeader({ state, panel, onPanel, onDeleted, onShowList }: ChatHeaderProps): ReactNode {
  const inBook = useMatch({ from: '/app/books/$id', shouldThrow: false }) !== undefined;
  return (
    <div className="flex h-11 shrink-0 items-center gap-1 px-2 sm:px-3">
      <IconButton icon={PanelLeft} label="Show chats" className="lg:hidden" onClick={onShowList} />
      <h2 className="min-w-0 flex-1 truncate px-1 font-medium">{state?.title ?? 'New chat'}</h2>
      {state?.book_id && !inBook && (
        <Link
          to="/books/$id"
          params={{ id: state.book_id }}
          className={`${buttonClass({ variant: 'ghost', size: 'sm' })} max-sm:hidden`}
        >
          <BookOpen />
          <span className="max-w-40 truncate">{state.book_name}</span>
        </Link>
      )}
      {state && (
        <>
          {PANELS.map(({ tab, label, icon }) => (
            <IconButton
              key={tab}
              icon={icon}
              label={label}
              aria-pressed={panel?.tab === tab}
              className="aria-pressed:bg-muted aria-pressed:text-foreground"
              onClick={() => onPanel(panel?.tab === tab ? null : { tab })}
            />
          ))}
          <ChatMenu state={state} onDeleted={onDeleted} />
        </>
      )}
    </div>
  );
}

function ChatMenu({ state, onDeleted }: { state: ChatState; onDeleted(): void }): ReactNode {
  const { canSend } = useChatScope();
  const [dialog, setDialog] = useState<'rename' | 'delete' | null>(null);
  const params = { id: state.id };
  const download = (format: 'md' | 'json'): void =>
    saveFile(apiUrl('/api/chats/{id}/export', { params, query: { format } }));
  const restart = useAction(() => api.delete('/api/chats/{id}/sandbox', { params }), {
    done: 'The sandbox was ended. Its files come back with the next message.',
  });

  return (
    <>
      <MoreMenu label="Chat actions">
        <MenuItem icon={Pencil} disabled={!canSend} onSelect={() => setDialog('rename')}>
          Rename
        </MenuItem>
        <MenuItem icon={Download} onSelect={() => download('md')}>
          Export as Markdown
        </MenuItem>
        <MenuItem icon={Download} onSelect={() => download('json')}>
          Export as JSON
        </MenuItem>
        <MenuItem icon={RotateCcw} disabled={!canSend} onSelect={restart.mutate}>
          Restart the sandbox
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={Trash2} danger disabled={!canSend} onSelect={() => setDialog('delete')}>
          Delete
        </MenuItem>
      </MoreMenu>
      {dialog === 'rename' && (
        <FormDialog
          title="Rename the chat"
          submitLabel="Rename"
          draft={`title ${params.id}`}
          saved={{ title: state.title }}
          onClose={() => setDialog(null)}
          onSubmit={({ text, seen }) =>
            api.patch('/api/chats/{id}', { params, body: { title: text('title') }, seen }).then(refreshChats)
          }
        >
          <Field label="Title">
            <Input name="title" required maxLength={200} defaultValue={state.title ?? ''} />
          </Field>
        </FormDialog>
      )}
      {dialog === 'delete' && (
        <FormDialog
          title="Delete this chat?"
          description="Its messages and files are deleted for everyone, and their links stop working."
          submitLabel="Delete"
          variant="danger"
          onClose={() => setDialog(null)}
          onSubmit={async () => {
            await api.delete('/api/chats/{id}', { params });
            onDeleted();
            await refresh('/api/chats', '/api/notifications');
          }}
        />
      )}
    </>
  );
}
