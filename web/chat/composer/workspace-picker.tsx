import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { FolderTree } from 'lucide-react';
import type { ReactNode } from 'react';
import { apiQuery } from '../../api/queries.ts';
import { Button, buttonClass } from '../../ui/button.tsx';
import { plural } from '../../ui/format.ts';
import { Menu, MenuChoice } from '../../ui/menu.tsx';

const LOOK = { variant: 'ghost', size: 'sm' } as const;
const NAME = 'max-w-32 truncate max-sm:sr-only';

/** A chat's workspace is chosen before its first message. After that this leads to it, and to the changes to review. */
export function WorkspacePicker({
  mayChange,
  value,
  onChange,
}: {
  mayChange: boolean;
  value: string | null;
  onChange(id: string | null): void;
}): ReactNode {
  const workspaces =
    useQuery({ ...apiQuery('/api/workspaces'), enabled: mayChange || value !== null }).data?.workspaces ?? [];
  const chosen = workspaces.find(({ id }) => id === value);
  if (mayChange && workspaces.length > 0) {
    const options = [{ value: '', label: 'None' }, ...workspaces.map(({ id, name }) => ({ value: id, label: name }))];
    const trigger = (
      <Button {...LOOK} icon={FolderTree}>
        <span className={NAME}>{chosen?.name ?? 'Add a workspace'}</span>
      </Button>
    );
    return (
      <Menu trigger={trigger}>
        <MenuChoice label="Workspace" value={value ?? ''} options={options} onChange={(id) => onChange(id || null)} />
      </Menu>
    );
  }
  if (!chosen) return null;
  const staged = chosen.staged_count;
  return (
    <Link
      to="/workspaces/$id"
      params={{ id: chosen.id }}
      search={staged > 0 ? { tab: 'changes' } : {}}
      className={buttonClass(LOOK)}
    >
      <FolderTree />
      <span className={NAME}>{chosen.name}</span>
      {staged > 0 && (
        <span className="rounded bg-primary-soft px-1.5 text-primary">Review {plural(staged, 'change')}</span>
      )}
    </Link>
  );
}
