import { Link, useNavigate } from '@tanstack/react-router';
import { Download, MessagesSquare, Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client.ts';
import { refresh } from '../api/queries.ts';
import { useHasRole } from '../api/session.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Field, Input } from '../ui/fields.tsx';
import { saveFile } from '../ui/files.tsx';
import { TAB_CLASS } from '../ui/layout.tsx';
import { MenuItem, MenuSeparator, MoreMenu } from '../ui/menu.tsx';
import { downloadUrl, usePlace, useWorkspace } from './workspace.ts';

const TABS = { files: 'Files', changes: 'Changes', history: 'History', chat: 'Chats' };

export function WorkspaceHeader(): ReactNode {
  const { name, staged_count } = useWorkspace();
  const [place, go] = usePlace();
  const canEdit = useHasRole('underwriter');
  const current = place.tab && place.tab in TABS ? place.tab : 'files';
  return (
    <div className="shrink-0 border-b bg-card px-4 pt-3 sm:px-6">
      <div className="flex items-center gap-2">
        <Link to="/workspaces" className="text-muted-foreground hover:text-foreground max-sm:hidden">
          Workspaces /
        </Link>
        <h1 className="mr-auto truncate text-lg font-semibold tracking-tight">{name}</h1>
        {canEdit && (
          <Button icon={MessagesSquare} aria-label="Chat with this workspace" onClick={() => go({ tab: 'chat' })}>
            <span className="max-sm:hidden">Chat with this workspace</span>
          </Button>
        )}
        <WorkspaceMenu canEdit={canEdit} />
      </div>
      <nav aria-label="Workspace" className="mt-1 -ml-2.5 flex">
        {Object.entries(TABS).map(([tab, label]) => (
          <button
            key={tab}
            type="button"
            aria-current={tab === current ? 'page' : undefined}
            onClick={() => go(tab === 'files' ? {} : { tab })}
            className={TAB_CLASS}
          >
            {label}
            {tab === 'changes' && staged_count > 0 && <Badge tone="info">{staged_count}</Badge>}
          </button>
        ))}
      </nav>
    </div>
  );
}

function WorkspaceMenu({ canEdit }: { canEdit: boolean }): ReactNode {
  const { id, name } = useWorkspace();
  const navigate = useNavigate();
  const [dialog, setDialog] = useState<'rename' | 'delete' | null>(null);
  const close = (): void => setDialog(null);
  async function rename(to: string, seen?: object): Promise<void> {
    await api.patch('/api/workspaces/{id}', { params: { id }, body: { name: to }, seen });
    await refresh('/api/workspaces/{id}');
  }
  async function remove(): Promise<void> {
    await api.delete('/api/workspaces/{id}', { params: { id } });
    await navigate({ to: '/workspaces' });
  }
  return (
    <>
      <MoreMenu label="More for this workspace">
        <MenuItem icon={Download} onSelect={() => saveFile(downloadUrl(id, { path: '', kind: 'folder' }))}>
          Download as ZIP
        </MenuItem>
        {canEdit && (
          <>
            <MenuItem icon={Pencil} onSelect={() => setDialog('rename')}>
              Rename workspace
            </MenuItem>
            <MenuSeparator />
            <MenuItem icon={Trash2} danger onSelect={() => setDialog('delete')}>
              Delete workspace
            </MenuItem>
          </>
        )}
      </MoreMenu>
      {dialog === 'rename' && (
        <FormDialog
          title="Rename workspace"
          submitLabel="Rename"
          draft={`name of ${id}`}
          saved={{ name }}
          onSubmit={(form) => rename(form.text('name'), form.seen)}
          onClose={close}
        >
          <Field label="Name">
            <Input name="name" required maxLength={200} defaultValue={name} />
          </Field>
        </FormDialog>
      )}
      {dialog === 'delete' && (
        <FormDialog
          title={`Delete ${name}?`}
          description="Its files, every version, everyone’s staged changes and its chats are deleted. A chat that also has a Book is kept. This cannot be undone."
          submitLabel="Delete workspace"
          variant="danger"
          onSubmit={remove}
          onClose={close}
        />
      )}
    </>
  );
}
