import { Link, useNavigate, useParams } from '@tanstack/react-router';
import { FolderTree, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../api/client.ts';
import { useApi } from '../api/queries.ts';
import { useHasRole } from '../api/session.ts';
import { Badge } from '../ui/badge.tsx';
import { DialogButton, FormDialog } from '../ui/dialog.tsx';
import { Field, Input } from '../ui/fields.tsx';
import { formatAgo, plural } from '../ui/format.ts';
import { Page } from '../ui/layout.tsx';
import { EmptyState, Loaded } from '../ui/states.tsx';
import type { Workspace } from './workspace.ts';
import { WorkspacePage } from './workspace-page.tsx';

export default function WorkspacesPage(): ReactNode {
  const { id } = useParams({ strict: false });
  return id ? <WorkspacePage key={id} id={id} /> : <WorkspaceList />;
}

function WorkspaceList(): ReactNode {
  const list = useApi('/api/workspaces');
  const create = useHasRole('underwriter') && <NewWorkspaceButton />;
  return (
    <Page title="Workspaces" actions={list.data?.workspaces.length !== 0 && create}>
      <Loaded query={list}>
        {({ workspaces }) =>
          workspaces.length === 0 ? (
            <div className="rounded-xl border-2 border-dashed bg-card py-16">
              <EmptyState icon={FolderTree} title="No workspaces yet" action={create}>
                Keep your credit policy, templates, memos and portfolio tapes in one. The agent works on them, and you
                review what it changed before anyone else sees it.
              </EmptyState>
            </div>
          ) : (
            <ul className="grid grid-cols-[repeat(auto-fill,minmax(min(18rem,100%),1fr))] gap-3">
              {workspaces.map((workspace) => (
                <WorkspaceCard key={workspace.id} workspace={workspace} />
              ))}
            </ul>
          )
        }
      </Loaded>
    </Page>
  );
}

function WorkspaceCard({ workspace }: { workspace: Workspace }): ReactNode {
  const { id, name, file_count, staged_count, updated_at } = workspace;
  return (
    <li>
      <Link
        to="/workspaces/$id"
        params={{ id }}
        className="flex items-center gap-3 rounded-lg border bg-card p-4 hover:border-primary"
      >
        <FolderTree className="size-9 shrink-0 rounded-lg bg-primary-soft p-2 text-primary" />
        <span className="min-w-0 flex-1">
          <span className="block truncate font-semibold">{name}</span>
          <span className="text-xs text-muted-foreground">
            {plural(file_count, 'file')} · {formatAgo(updated_at)}
          </span>
        </span>
        {staged_count > 0 && <Badge tone="info">{staged_count} to review</Badge>}
      </Link>
    </li>
  );
}

function NewWorkspaceButton(): ReactNode {
  const navigate = useNavigate();
  async function create(name: string): Promise<void> {
    const { id } = await api.post('/api/workspaces', { body: { name } });
    await navigate({ to: '/workspaces/$id', params: { id } });
  }
  const dialog = (close: () => void): ReactNode => (
    <FormDialog
      title="New workspace"
      submitLabel="Create"
      onSubmit={(form) => create(form.text('name'))}
      onClose={close}
    >
      <Field label="Name">
        <Input name="name" required maxLength={200} placeholder="Credit team" />
      </Field>
    </FormDialog>
  );
  return (
    <DialogButton variant="primary" icon={Plus} dialog={dialog}>
      New workspace
    </DialogButton>
  );
}
