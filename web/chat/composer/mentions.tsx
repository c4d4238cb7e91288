import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { FileText, Folder } from 'lucide-react';
import { type ComponentProps, type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { flushSync } from 'react-dom';
import { apiQuery } from '../../api/queries.ts';

const BEING_TYPED = /(?<=^|\s)@([^\s@"]{0,200})$/;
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

/** Offers the workspace's files after an @. */
export function useMentions({ workspaceId, field, text, setText }: MentionOptions): Mentions {
  const listId = useId();
  const [caret, setCaret] = useState<number | null>(null);
  const [moves, setMoves] = useState(0);
  const typed = workspaceId === null || caret === null ? null : BEING_TYPED.exec(text.slice(0, caret));
  const call = { params: { id: workspaceId ?? '' }, query: { q: typed?.[1] ?? '' } };
  const found = useQuery({
    ...apiQuery('/api/workspaces/{id}/paths', call),
    enabled: typed !== null,
    placeholderData: keepPreviousData,
  });
  const entries = typed ? (found.data?.entries.slice(0, LISTED) ?? []) : [];
  const active = ((moves % entries.length) + entries.length) % entries.length;

  function choose(path: string | undefined): void {
    if (!typed || path === undefined) return;
    const before = `${text.slice(0, typed.index)}@${/\s/.test(path) ? `"${path}"` : path} `;
    flushSync(() => setText(before + text.slice(typed.index + typed[0].length)));
    field.current?.setSelectionRange(before.length, before.length);
    setCaret(null);
  }

  const keys: Record<string, () => void> = {
    ArrowDown: () => setMoves(moves + 1),
    ArrowUp: () => setMoves(moves - 1),
    Enter: () => choose(entries[active]?.path),
    Tab: () => choose(entries[active]?.path),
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
        aria-label="Workspace files"
        className="absolute inset-x-0 bottom-full mb-1 rounded-xl border bg-card p-1 shadow-lg"
      >
        {entries.map(({ path, kind }, index) => (
          <div
            key={path}
            id={`${listId}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onMouseDown={(event) => {
              // The focus stays in the message.
              event.preventDefault();
              choose(path);
            }}
            className="flex cursor-pointer items-center gap-2 rounded-lg px-2 py-1.5 hover:bg-background aria-selected:bg-muted [&_svg]:size-4 [&_svg]:shrink-0"
          >
            {kind === 'folder' ? <Folder /> : <FileText />}
            <span className="truncate">{path}</span>
          </div>
        ))}
      </div>
    ),
  };
}
