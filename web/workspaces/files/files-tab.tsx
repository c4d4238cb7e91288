import { FileUp, FolderOpen, FolderPlus, FolderUp, MousePointerClick } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useApi } from '../../api/queries.ts';
import { useHasRole } from '../../api/session.ts';
import { Button } from '../../ui/button.tsx';
import { SearchInput } from '../../ui/fields.tsx';
import { FileButton, WindowDrop } from '../../ui/files.tsx';
import { formatBytes, plural } from '../../ui/format.ts';
import { EmptyState, Loaded, Notice } from '../../ui/states.tsx';
import { FileViewer } from '../file-viewer.tsx';
import { Panes } from '../panes.tsx';
import { type Entry, folderOf, nameOf, usePlace, useWorkspace, versionIn } from '../workspace.ts';
import { type Edit, EditDialog } from './edit-dialog.tsx';
import { FileTree } from './file-tree.tsx';
import { SearchResults } from './search-results.tsx';
import type { Upload } from './upload.tsx';

export function FilesTab({ onUpload }: { onUpload: Upload['start'] }): ReactNode {
  const { id } = useWorkspace();
  const version = versionIn(usePlace()[0]);
  const listing = useApi('/api/workspaces/{id}/files', { params: { id }, query: { version } });
  return (
    <Loaded query={listing}>
      {({ entries }) => <Files entries={entries} version={version} onUpload={onUpload} />}
    </Loaded>
  );
}

interface FilesProps {
  entries: Entry[];
  version: number | undefined;
  onUpload: Upload['start'];
}

function Files({ entries, version, onUpload }: FilesProps): ReactNode {
  const [place, go] = usePlace();
  const [edit, setEdit] = useState<Edit | null>(null);
  const canEdit = useHasRole('underwriter') && version === undefined;
  const chosen = entries.find(({ path }) => path === place.path);
  const folder = chosen?.kind === 'folder' ? chosen.path : folderOf(chosen?.path ?? '');
  const add = (files: File[]): void => onUpload(folder, files);

  const actions = canEdit && (
    <>
      <FileButton size="sm" onFiles={add}>
        Upload
      </FileButton>
      <FileButton size="sm" icon={FolderUp} folder onFiles={add}>
        Upload folder
      </FileButton>
      <Button size="sm" icon={FolderPlus} onClick={() => setEdit({ action: 'create', path: folder })}>
        New folder
      </Button>
    </>
  );
  const list = (
    <>
      {version === undefined && (
        <div className="flex flex-wrap gap-1.5 border-b p-3">
          <SearchInput
            label="Search names and text"
            className="w-full"
            maxLength={300}
            value={place.q ?? ''}
            onSearch={(q) => go({ ...place, q }, true)}
          />
          {actions}
        </div>
      )}
      {place.q?.trim() ? (
        <SearchResults query={place.q} />
      ) : (
        <FileTree entries={entries} onEdit={canEdit ? setEdit : undefined} />
      )}
    </>
  );

  return (
    <>
      <Banner version={version} />
      {entries.length === 0 ? (
        <EmptyState icon={FileUp} title={canEdit ? 'Drop files or folders here' : 'No files'} action={actions}>
          {canEdit && 'They stay private to you until you commit them.'}
        </EmptyState>
      ) : (
        <Panes list={list} open={chosen?.kind === 'file'} onBack={() => go({ ...place, path: undefined })}>
          {chosen?.sha256 ? (
            <FileViewer
              path={chosen.path}
              sha256={chosen.sha256}
              size={chosen.size}
              version={version}
              page={Number(place.page) || 1}
            />
          ) : (
            <FolderSummary entries={entries} folder={folder} canEdit={canEdit} />
          )}
        </Panes>
      )}
      {canEdit && <WindowDrop label={`Drop to add to ${folder || 'this workspace'}`} onFiles={add} />}
      {edit && <EditDialog edit={edit} entries={entries} onClose={() => setEdit(null)} />}
    </>
  );
}

function Banner({ version }: { version: number | undefined }): ReactNode {
  const { staged_count } = useWorkspace();
  const [, go] = usePlace();
  if (version !== undefined) {
    const back = (
      <Button size="sm" onClick={() => go({})}>
        Back to the latest
      </Button>
    );
    return (
      <Notice tone="warning" action={back} className="rounded-none sm:px-6">
        These are the files as they were in version {version}.
      </Notice>
    );
  }
  if (staged_count === 0) return null;
  const review = (
    <Button size="sm" onClick={() => go({ tab: 'changes' })}>
      Review
    </Button>
  );
  return (
    <Notice action={review} className="rounded-none sm:px-6">
      You have {plural(staged_count, 'staged change')}, which nobody else sees until you commit.
    </Notice>
  );
}

function FolderSummary({
  entries,
  folder,
  canEdit,
}: {
  entries: Entry[];
  folder: string;
  canEdit: boolean;
}): ReactNode {
  const files = entries.filter(({ path, kind }) => kind === 'file' && (!folder || path.startsWith(`${folder}/`)));
  const bytes = files.reduce((total, { size }) => total + size, 0);
  return (
    <EmptyState icon={folder ? FolderOpen : MousePointerClick} title={nameOf(folder) || 'Choose a file to see it'}>
      {plural(files.length, 'file')}, {formatBytes(bytes)}.{canEdit && ' Drop files or folders to add them here.'}
    </EmptyState>
  );
}
