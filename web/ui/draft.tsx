import { hashKey } from '@tanstack/react-query';
import { type ReactNode, useMemo, useSyncExternalStore } from 'react';
import { apiQuery, queryClient } from '../api/queries.ts';
import { onRemember, recall, remember } from '../api/tab.ts';
import type { Session } from '../api/types.ts';
import { Button } from './button.tsx';
import { inWords, labelOf } from './format.ts';
import { Notice } from './states.tsx';

export interface Draft<Value> {
  /** What was typed, or else what is saved. */
  value: Value;
  /** What was saved when the typing began: send it as the write's `seen`. */
  seen: Value;
  /** What is saved now. */
  saved: Value;
  isEdited: boolean;
  /** Someone else has saved another value since the typing began. */
  isStale: boolean;
  set(value: Value | ((latest: Value) => Value)): void;
  discard(): void;
  /** Lets the draft replace what is saved now. */
  keepMine(): void;
  /** Runs the write, which should also refresh what is saved, and then drops the draft unless more was typed. */
  save(write: (value: Value, seen: Value) => Promise<unknown>): Promise<void>;
}

interface Kept<Value> {
  value: Value;
  seen: Value;
}

export const isSame = (a: unknown, b: unknown): boolean => hashKey([a]) === hashKey([b]);

/** Typed work, kept in this tab under `name` through Back, a reload and a change of screen. It must be JSON. */
export function useDraft<Value>(name: string, saved: Value): Draft<Value> {
  const session = queryClient.getQueryData<Session>(apiQuery('/api/session').queryKey);
  const key = `draft ${session?.user?.id} ${session?.organisation?.id} ${name}`;
  const stored = useSyncExternalStore(onRemember, () => recall(key));
  const kept = useMemo((): Kept<Value> | null => JSON.parse(stored ?? 'null'), [stored]);
  const latest = (): Kept<Value> => JSON.parse(recall(key) ?? 'null') ?? { value: saved, seen: saved };
  const keep = (next: Kept<Value>): void => remember(key, isSame(next.value, next.seen) ? null : JSON.stringify(next));
  const isEdited = kept !== null && !isSame(kept.value, saved);
  return {
    value: kept ? kept.value : saved,
    seen: kept ? kept.seen : saved,
    saved,
    isEdited,
    isStale: isEdited && !isSame(kept.seen, saved),
    set(change) {
      const { value, seen } = latest();
      keep({ value: change instanceof Function ? change(value) : change, seen: isSame(value, saved) ? saved : seen });
    },
    discard: () => remember(key, null),
    keepMine: () => keep({ ...latest(), seen: saved }),
    async save(write) {
      const { value, seen } = latest();
      await write(value, seen);
      if (recall(key) !== null) keep({ ...latest(), seen: value });
    },
  };
}

/** A line for each field that is no longer as it was `seen`. Of a list, it names what came and went. */
function describeChanges(seen: unknown, saved: unknown, field = ''): string[] {
  if (isSame(seen ?? null, saved ?? null) || /(^|[ _])id$/.test(field)) return [];
  const say = (value: unknown, verb = 'now'): string => `${labelOf(field)} ${verb}: ${inWords(value) || 'none'}`;
  if (Array.isArray(seen) && Array.isArray(saved)) {
    const [came, went] = [without(saved, seen), without(seen, saved)];
    if (came.length + went.length === 0) return [say(saved)];
    return [...came.map((item) => say(item, 'gained')), ...went.map((item) => say(item, 'lost'))];
  }
  if (!saved || typeof saved !== 'object') return [say(saved)];
  return Object.keys({ ...(seen as object), ...saved }).flatMap((name) =>
    describeChanges(Reflect.get(Object(seen), name), Reflect.get(saved, name), field ? `${field}, ${name}` : name),
  );
}

const without = (items: unknown[], others: unknown[]): unknown[] =>
  items.filter((item) => !others.some((other) => isSame(item, other)));

interface StaleNoticeProps {
  draft: Pick<Draft<unknown>, 'isStale' | 'seen' | 'saved' | 'discard' | 'keepMine'>;
  onChoose?(): void;
  /** What is saved now. By default, the fields that have changed. */
  children?: ReactNode;
}

/** Offers the choice between a draft and what someone else saved meanwhile. */
export function StaleNotice({ draft, onChoose, children }: StaleNoticeProps): ReactNode {
  if (!draft.isStale) return null;
  const choose = (choice: () => void) => (): void => {
    choice();
    onChoose?.();
  };
  return (
    <Notice tone="warning" title="Someone changed this while you were editing.">
      <div className="mt-1 max-h-48 overflow-y-auto whitespace-pre-wrap">
        {children ?? describeChanges(draft.seen, draft.saved).join('\n')}
      </div>
      <div className="mt-2 flex flex-wrap gap-2">
        <Button size="sm" onClick={choose(draft.discard)}>
          Use theirs
        </Button>
        <Button size="sm" onClick={choose(draft.keepMine)}>
          Keep mine
        </Button>
      </div>
    </Notice>
  );
}
