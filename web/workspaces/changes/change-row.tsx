import { Folder, Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../../ui/badge.tsx';
import { labelOf } from '../../ui/format.ts';
import { rowClass } from '../panes.tsx';
import { type Change, folderOf, nameOf, type StagedChange } from '../workspace.ts';

type AnyChange = Change & Partial<StagedChange>;

export const CHANGE_ROW_HEIGHT = 44;
const TONES = { added: 'positive', modified: 'info', deleted: 'neutral' } as const;

/** A file and an empty folder can change at one path. */
export function keyOfChange({ kind, path }: Change): string {
  return `${kind} ${path}`;
}

export function ChangeBadge({ change }: { change: AnyChange }): ReactNode {
  if (change.conflict) return <Badge tone="danger">Conflict</Badge>;
  return <Badge tone={TONES[change.change]}>{labelOf(change.change)}</Badge>;
}

interface ChangeRowProps {
  change: AnyChange;
  chosen: boolean;
  /** It is no longer what the person looked at. */
  changedAgain?: boolean;
  onChoose(): void;
  /** At the start of the row. */
  children?: ReactNode;
}

export function ChangeRow({ change, chosen, changedAgain, onChoose, children }: ChangeRowProps): ReactNode {
  const { path, kind, by_agent } = change;
  return (
    <div className={`${rowClass(chosen)} px-2`}>
      {children}
      <button
        type="button"
        title={path}
        aria-current={chosen}
        onClick={onChoose}
        className="flex h-full min-w-0 flex-1 items-center gap-1.5 text-left -outline-offset-2"
      >
        {kind === 'folder' && <Folder role="img" aria-label="Folder" className="size-4 shrink-0 text-primary" />}
        <span className="mr-auto min-w-0">
          <span className="block truncate font-medium">{nameOf(path)}</span>
          <span className="block truncate text-xs text-muted-foreground">{folderOf(path)}</span>
        </span>
        {by_agent && (
          <Sparkles role="img" aria-label="By the agent" className="size-3.5 shrink-0 text-muted-foreground" />
        )}
        {changedAgain ? <Badge tone="warning">Changed again</Badge> : <ChangeBadge change={change} />}
      </button>
    </div>
  );
}
