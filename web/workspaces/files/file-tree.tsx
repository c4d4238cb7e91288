import clsx from 'clsx';
import { ChevronRight, Download, FileText, Folder, FolderInput, History, Pencil, Trash2 } from 'lucide-react';
import { type DragEvent, type ReactNode, useMemo, useState } from 'react';
import { api } from '../../api/client.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { saveFile } from '../../ui/files.tsx';
import { MenuItem, MenuSeparator, MoreMenu } from '../../ui/menu.tsx';
import { ChangeBadge } from '../changes/change-row.tsx';
import { Rows, rowClass } from '../panes.tsx';
import {
  CHANGED,
  downloadUrl,
  type Entry,
  folderOf,
  nameOf,
  pathIn,
  type StagedChange,
  usePlace,
  useWorkspace,
  versionIn,
} from '../workspace.ts';
import type { Edit } from './edit-dialog.tsx';

interface FileTreeProps {
  entries: Entry[];
  /** Without it the tree is read-only. */
  onEdit?(edit: Edit): void;
}

const DRAGGED_PATH = 'application/x-workspace-path';
const INDENT_PX = 16;
const collator = new Intl.Collator(undefined, { numeric: true });

export function FileTree({ entries, onEdit }: FileTreeProps): ReactNode {
  const { id } = useWorkspace();
  const [place, go] = usePlace();
  const [toggled, setToggled] = useState(new Map<string, boolean>());
  const staged = useApi('/api/workspaces/{id}/staged', { params: { id } }).data?.changes;
  const changes = useMemo(() => new Map(staged?.map((change) => [change.path, change])), [staged]);
  const children = useMemo(() => childrenByFolder(entries), [entries]);
  const move = useAction(
    (body: { from: string; to: string }) => api.post('/api/workspaces/{id}/move', { params: { id }, body }),
    { refresh: CHANGED },
  );

  const isOpen = (path: string): boolean => toggled.get(path) ?? `${place.path}/`.startsWith(`${path}/`);
  const below = (folder: string): Entry[] =>
    (children.get(folder) ?? []).flatMap((entry) => (isOpen(entry.path) ? [entry, ...below(entry.path)] : entry));
  const visible = below('');

  function choose({ path, kind }: Entry): void {
    // Folders that are open only because the chosen file lies in them stay open.
    const open = visible.filter((entry) => entry.kind === 'folder' && isOpen(entry.path));
    const next = new Map([...toggled, ...open.map((entry) => [entry.path, true] as const)]);
    setToggled(kind === 'folder' ? next.set(path, !isOpen(path)) : next);
    const closes = kind === 'folder' && isOpen(path);
    void go({ ...place, path: closes ? folderOf(path) : path, page: undefined });
  }

  function drop(event: DragEvent, { path, kind }: Entry): void {
    const from = event.dataTransfer.getData(DRAGGED_PATH);
    const to = pathIn(kind === 'folder' ? path : folderOf(path), nameOf(from));
    if (from && from !== to && from !== path) move.mutate({ from, to });
  }

  return (
    <Rows
      label="Files"
      items={visible}
      keyOf={({ path }) => path}
      height={32}
      shown={visible.findIndex(({ path }) => path === place.path)}
    >
      {(entry) => (
        <div className={clsx(rowClass(entry.path === place.path), 'pr-0.5')}>
          <button
            type="button"
            title={entry.path}
            aria-current={entry.path === place.path}
            aria-expanded={entry.kind === 'folder' ? isOpen(entry.path) : undefined}
            draggable={Boolean(onEdit)}
            onClick={() => choose(entry)}
            onDragStart={({ dataTransfer }) => dataTransfer.setData(DRAGGED_PATH, entry.path)}
            onDragOver={(event) => event.dataTransfer.types.includes(DRAGGED_PATH) && event.preventDefault()}
            onDrop={(event) => drop(event, entry)}
            className="flex h-full min-w-0 flex-1 items-center gap-1.5 rounded-md text-left -outline-offset-2"
            style={{ paddingLeft: (entry.path.split('/').length - 0.75) * INDENT_PX }}
          >
            <EntryLabel
              entry={entry}
              open={isOpen(entry.path)}
              change={place.version ? undefined : changes.get(entry.path)}
            />
          </button>
          <EntryMenu entry={entry} onEdit={onEdit} />
        </div>
      )}
    </Rows>
  );
}

/** Folders first, and numbers in their natural order. */
function childrenByFolder(entries: Entry[]): Map<string, Entry[]> {
  const children = new Map<string, Entry[]>();
  const sorted = entries.toSorted(
    (a, b) => Number(a.kind === 'file') - Number(b.kind === 'file') || collator.compare(a.path, b.path),
  );
  for (const entry of sorted) {
    const siblings = children.get(folderOf(entry.path)) ?? [];
    siblings.push(entry);
    children.set(folderOf(entry.path), siblings);
  }
  return children;
}

function EntryLabel({ entry, open, change }: { entry: Entry; open: boolean; change?: StagedChange }): ReactNode {
  const isFolder = entry.kind === 'folder';
  const Icon = isFolder ? Folder : FileText;
  return (
    <>
      <ChevronRight
        className={clsx('size-3.5 shrink-0 text-muted-foreground', open && 'rotate-90', !isFolder && 'invisible')}
      />
      <Icon className={clsx('size-4 shrink-0', isFolder ? 'text-primary' : 'text-muted-foreground')} />
      <span className="mr-auto truncate">{nameOf(entry.path)}</span>
      {change && change.change !== 'deleted' && <ChangeBadge change={change} />}
    </>
  );
}

function EntryMenu({ entry, onEdit }: { entry: Entry } & Pick<FileTreeProps, 'onEdit'>): ReactNode {
  const { id } = useWorkspace();
  const [place, go] = usePlace();
  const { path } = entry;
  return (
    <MoreMenu label={`More for ${path}`}>
      <MenuItem icon={Download} onSelect={() => saveFile(downloadUrl(id, entry, versionIn(place)))}>
        Download
      </MenuItem>
      {entry.kind === 'file' && (
        <MenuItem icon={History} onSelect={() => go({ tab: 'history', file: path })}>
          History
        </MenuItem>
      )}
      {onEdit && (
        <>
          <MenuItem icon={Pencil} onSelect={() => onEdit({ action: 'rename', path })}>
            Rename
          </MenuItem>
          <MenuItem icon={FolderInput} onSelect={() => onEdit({ action: 'move', path })}>
            Move
          </MenuItem>
          <MenuSeparator />
          <MenuItem icon={Trash2} danger onSelect={() => onEdit({ action: 'delete', path })}>
            Delete
          </MenuItem>
        </>
      )}
    </MoreMenu>
  );
}
