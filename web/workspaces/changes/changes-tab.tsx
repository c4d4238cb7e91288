import { CircleCheck } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useApi } from '../../api/queries.ts';
import { useHasRole } from '../../api/session.ts';
import { useDraft } from '../../ui/draft.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { plural } from '../../ui/format.ts';
import { Segments } from '../../ui/layout.tsx';
import { EmptyState, Loaded } from '../../ui/states.tsx';
import { Panes, Rows } from '../panes.tsx';
import { type Change, type StagedChange, usePlace, useWorkspace } from '../workspace.ts';
import { AgentReview, CommitForm } from './change-actions.tsx';
import { CHANGE_ROW_HEIGHT, ChangeRow, keyOfChange } from './change-row.tsx';
import { ChangeView } from './change-view.tsx';
import { ConflictNotice } from './conflict-notice.tsx';

const ALL = 'All changes';
const AGENTS = 'The agent’s';

export function ChangesTab(): ReactNode {
  const staged = useApi('/api/workspaces/{id}/staged', { params: { id: useWorkspace().id } });
  const [place, go] = usePlace();
  return (
    <Loaded query={staged}>
      {({ changes, agent_changes }) => {
        // Where the agent worked on something that was not committed, the list of all changes hides what it did.
        const shared = new Map(changes.map(({ path, before }) => [path, before?.sha256 ?? null]));
        const isHidden = agent_changes.some(({ path, before }) => shared.get(path) !== (before?.sha256 ?? null));
        const isMixed = agent_changes.length > 0 && (isHidden || changes.some(({ by_agent }) => !by_agent));
        const byAgent = isMixed && (changes.length === 0 || (place.by ? place.by === 'agent' : isHidden));
        const listed = byAgent ? agent_changes : changes;
        if (!listed[0]) {
          return (
            <EmptyState icon={CircleCheck} title="Nothing is staged">
              Your uploads and the agent’s changes wait here, seen only by you, until you commit or discard them.
            </EmptyState>
          );
        }
        return (
          <Changes key={String(byAgent)} changes={listed} first={listed[0]} byAgent={byAgent}>
            {isMixed && changes.length > 0 && (
              <Segments
                label="Whose changes"
                options={[AGENTS, ALL]}
                value={byAgent ? AGENTS : ALL}
                onChange={(chosen) => go({ tab: 'changes', by: chosen === ALL ? 'all' : 'agent' })}
              />
            )}
          </Changes>
        );
      }}
    </Loaded>
  );
}

type Listed = Change & Partial<StagedChange>;

interface ChangesProps {
  changes: Listed[];
  first: Listed;
  /** They are the agent's changes to what the person had staged. */
  byAgent: boolean;
  /** Above the list. */
  children: ReactNode;
}

function Changes({ changes, first, byAgent, children }: ChangesProps): ReactNode {
  const [{ path: openPath, by }, go] = usePlace();
  const canEdit = useHasRole('underwriter');
  const draft = useDraft<string[]>(`unticked ${useWorkspace().id} ${byAgent}`, []);
  const unticked = new Set(draft.value);
  const opened = changes.find(({ path }) => path === openPath);
  const shown = opened ?? first;
  const ticked = changes.filter(({ path }) => !unticked.has(path));
  const asSeen = useContentAsSeen(shown);
  const files = Object.fromEntries(
    ticked.filter(({ kind }) => kind === 'file').map((each) => [each.path, asSeen(each)]),
  );
  const toggle = (path: string): void =>
    draft.set(unticked.has(path) ? draft.value.filter((other) => other !== path) : [...draft.value, path]);
  const Actions = byAgent ? AgentReview : CommitForm;

  const list = (
    <>
      <div className="flex flex-col items-start gap-2 border-b px-3.5 py-2.5 font-medium">
        {children}
        <Checkbox
          label={`${ticked.length} of ${plural(changes.length, 'change')} selected`}
          checked={ticked.length === changes.length}
          onChange={({ target }) => draft.set(target.checked ? [] : changes.map(({ path }) => path))}
        />
      </div>
      <Rows label="Staged changes" items={changes} keyOf={keyOfChange} height={CHANGE_ROW_HEIGHT}>
        {(change) => (
          <ChangeRow
            change={change}
            chosen={change === shown}
            changedAgain={change.kind === 'file' && asSeen(change) !== contentOf(change)}
            onChoose={() => go({ tab: 'changes', by, path: change.path })}
          >
            <input
              type="checkbox"
              aria-label={`Select ${change.path}`}
              checked={!unticked.has(change.path)}
              onChange={() => toggle(change.path)}
              className="size-4 shrink-0 accent-primary"
            />
          </ChangeRow>
        )}
      </Rows>
      {canEdit && <Actions changes={ticked} seen={{ files }} onDone={draft.discard} />}
    </>
  );
  return (
    <Panes list={list} open={opened !== undefined} onBack={() => go({ tab: 'changes', by })}>
      {shown.conflict && <ConflictNotice change={shown} />}
      <ChangeView
        key={keyOfChange(shown)}
        change={shown}
        byAgent={byAgent}
        labels={shown.conflict ? ['Theirs', 'Yours'] : undefined}
      />
    </Panes>
  );
}

const contentOf = ({ after }: Change): string | null => after?.sha256 ?? null;

/** Each file's content as it was when the person last had it open. */
function useContentAsSeen(shown: Change): (change: Change) => string | null {
  const [seen, setSeen] = useState(new Map<string, string | null>());
  const [key, content] = [keyOfChange(shown), contentOf(shown)];
  useEffect(() => setSeen((earlier) => new Map(earlier).set(key, content)), [key, content]);
  return (change) =>
    change !== shown && seen.has(keyOfChange(change)) ? (seen.get(keyOfChange(change)) ?? null) : contentOf(change);
}
