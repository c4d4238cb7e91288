import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { FileText, Folder, ListChecks, type LucideIcon } from 'lucide-react';
import { type ComponentProps, type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { flushSync } from 'react-dom';
import { apiQuery } from '../../api/queries.ts';
import { useChatScope } from '../chat-context.ts';

const PLAYBOOK_BEING_TYPED = /^\/([\w-]*)$/;
const FILE_BEING_TYPED = /(?<=^|\s)@([^\s@"]{0,200})$/;
const LISTED = 8;

interface MentionOptions {
  workspaceId: string | null;
  field: { current: HTMLTextAreaElement | null };
  text: string;
  setText(text: string): void;
}

interface Mentions {
  list: ReactNode;
  fieldProps: ComponentProps<'textarea'>;
  /** True if the list used the key. */
  takesKey(event: KeyboardEvent): boolean;
}

interface Choice {
  icon: LucideIcon;
  label: string;
  hint?: string;
  /** Takes the place of what was typed. */
  text: string;
}

function useFileChoices(workspaceId: string | null, typed: string | undefined): Choice[] {
  const enabled = workspaceId !== null && typed !== undefined;
  const call = { params: { id: workspaceId ?? '' }, query: { q: typed ?? '' } };
  const found = useQuery({
    ...apiQuery('/api/workspaces/{id}/paths', call),
    enabled,
    placeholderData: keepPreviousData,
  });
  return (enabled ? (found.data?.entries ?? []) : []).map(({ path, kind }) => ({
    icon: kind === 'folder' ? Folder : FileText,
    label: path,
    text: `@${/\s/.test(path) ? `"${path}"` : path}`,
  }));
}

function usePlaybookChoices(workspaceId: string | null, typed: string | undefined): Choice[] {
  const { bookId, portfolio } = useChatScope();
  const query = {
    about: bookId ? 'book' : portfolio ? 'portfolio' : 'neither',
    workspace_id: workspaceId ?? undefined,
  } as const;
  const found = useQuery({ ...apiQuery('/api/playbooks', { query }), enabled: typed !== undefined });
  return (
    (found.data?.playbooks ?? [])
      // Once the whole name is typed, Enter sends it.
      .filter(({ name }) => typed !== undefined && name.startsWith(typed.toLowerCase()) && name !== typed)
      .map(({ name, description, problem }) => ({
        icon: ListChecks,
        label: `/${name}`,
        hint: problem ?? description,
        text: `/${name}`,
      }))
  );
}

/** Offers the workspace's files after an @, and playbooks after a / that begins the message. */
export function useMentions({ workspaceId, field, text, setText }: MentionOptions): Mentions {
  const listId = useId();
  const [caret, setCaret] = useState<number | null>(null);
  const [moves, setMoves] = useState(0);
  const beforeCaret = text.slice(0, caret ?? 0);
  const [file, playbook] = [FILE_BEING_TYPED.exec(beforeCaret), PLAYBOOK_BEING_TYPED.exec(beforeCaret)];
  const typed = file ?? playbook;
  const entries = [...useFileChoices(workspaceId, file?.[1]), ...usePlaybookChoices(workspaceId, playbook?.[1])].slice(
    0,
    LISTED,
  );
  const active = ((moves % entries.length) + entries.length) % entries.length;

  function choose(choice: Choice | undefined): void {
    if (!typed || !choice) return;
    const before = `${text.slice(0, typed.index)}${choice.text} `;
    flushSync(() => setText(before + text.slice(typed.index + typed[0].length)));
    field.current?.setSelectionRange(before.length, before.length);
    setCaret(null);
  }

  const keys: Record<string, () => void> = {
    ArrowDown: () => setMoves(moves + 1),
    ArrowUp: () => setMoves(moves - 1),
    Enter: () => choose(entries[active]),
    Tab: () => choose(entries[active]),
    Escape: () => setCaret(null),
  };

  return {
    takesKey(event) {
      const action = entries.length > 0 && !event.nativeEvent.isComposing && keys[event.key];
      if (!action) return false;
      event.preventDefault();
      action();
      return true;
    },
    fieldProps: {
      'aria-activedescendant': entries.length > 0 ? `${listId}-${active}` : undefined,
      'aria-controls': entries.length > 0 ? listId : undefined,
      onInput({ currentTarget }) {
        setCaret(currentTarget.selectionStart);
        setMoves(0);
      },
      onBlur: () => setCaret(null),
    },
    list: entries.length > 0 && (
      <div
        id={listId}
        role="listbox"
        aria-label={file ? 'Workspace files' : 'Playbooks'}
        className="absolute inset-x-0 bottom-full mb-1 rounded-xl border bg-card p-1 shadow-lg"
      >
        {entries.map(({ icon: Icon, label, hint }, index) => (
          <div
            key={label}
            id={`${listId}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onMouseDown={(event) => {
              // The focus stays in the message.
              event.preventDefault();
              choose(entries[index]);
            }}
            className="flex cursor-pointer items-center gap-2 rounded-lg px-2 py-1.5 hover:bg-background aria-selected:bg-muted [&_svg]:size-4 [&_svg]:shrink-0"
          >
            <Icon />
            <span className="truncate">{label}</span>
            {hint && <span className="min-w-0 flex-1 truncate text-muted-foreground">{hint}</span>}
          </div>
        ))}
      </div>
    ),
  };
}
