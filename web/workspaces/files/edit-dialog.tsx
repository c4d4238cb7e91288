import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { refresh } from '../../api/queries.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { Field, Input, Select } from '../../ui/fields.tsx';
import { CHANGED, type Entry, folderOf, nameOf, pathIn, usePlace, useWorkspace } from '../workspace.ts';

/** For `create`, the path is that of the folder in which the new one goes. */
export interface Edit {
  action: 'create' | 'rename' | 'move' | 'delete';
  path: string;
}

interface EditDialogProps {
  edit: Edit;
  entries: Entry[];
  onClose(): void;
}

export function EditDialog({ edit: { action, path }, entries, onClose }: EditDialogProps): ReactNode {
  const params = { id: useWorkspace().id };
  const [, go] = usePlace();
  const name = nameOf(path);

  async function thenShow(shown: string, change: Promise<unknown>): Promise<void> {
    await change;
    await refresh(...CHANGED);
    await go({ path: shown }, true);
  }
  const create = (to: string): Promise<void> =>
    thenShow(to, api.post('/api/workspaces/{id}/folders', { params, body: { path: to } }));
  const remove = (): Promise<void> =>
    thenShow(folderOf(path), api.delete('/api/workspaces/{id}/files/{path*}', { params: { ...params, path } }));
  async function move(to: string): Promise<void> {
    if (to !== path) await thenShow(to, api.post('/api/workspaces/{id}/move', { params, body: { from: path, to } }));
  }

  if (action === 'create') {
    return (
      <FormDialog
        title={path ? `New folder in ${name}` : 'New folder'}
        submitLabel="Create"
        onSubmit={(form) => create(pathIn(path, form.text('name')))}
        onClose={onClose}
      >
        <Field label="Name">
          <Input name="name" required />
        </Field>
      </FormDialog>
    );
  }
  if (action === 'rename') {
    return (
      <FormDialog
        title={`Rename ${name}`}
        submitLabel="Rename"
        onSubmit={(form) => move(pathIn(folderOf(path), form.text('name')))}
        onClose={onClose}
      >
        <Field label="Name">
          <Input name="name" required defaultValue={name} />
        </Field>
      </FormDialog>
    );
  }
  if (action === 'move') {
    const folders = entries.filter((entry) => entry.kind === 'folder' && !`${entry.path}/`.startsWith(`${path}/`));
    return (
      <FormDialog
        title={`Move ${name}`}
        submitLabel="Move"
        onSubmit={(form) => move(pathIn(form.raw('folder'), name))}
        onClose={onClose}
      >
        <Field label="To folder">
          <Select name="folder" defaultValue={folderOf(path)}>
            <option value="">Top of the workspace</option>
            {folders.map((folder) => (
              <option key={folder.path} value={folder.path}>
                {folder.path}
              </option>
            ))}
          </Select>
        </Field>
      </FormDialog>
    );
  }
  return (
    <FormDialog
      title={`Delete ${name}?`}
      description="Others keep it until you commit, and committed versions stay in the history. What you have not committed is lost."
      submitLabel="Delete"
      variant="danger"
      onSubmit={remove}
      onClose={onClose}
    />
  );
}
