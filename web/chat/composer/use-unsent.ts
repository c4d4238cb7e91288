import { useDraft } from '../../ui/draft.tsx';
import type { Attachment } from '../types.ts';

/** A message that has been typed, or attached to, and not sent. */
export interface Unsent {
  text: string;
  attachments: Attachment[];
}

export interface UnsentMessages {
  of(key: string): Unsent;
  change(key: string, change: (unsent: Unsent) => Partial<Unsent>): void;
  /** For when a new chat gets its id. */
  move(from: string, to: string): void;
}

const NOTHING: Unsent = { text: '', attachments: [] };

/** Each chat's unsent message, kept through a reload or a visit to another screen or site. */
export function useUnsent(): UnsentMessages {
  const { value, set } = useDraft<Record<string, Unsent>>('chat messages', {});
  return {
    of: (key) => value[key] ?? NOTHING,
    change: (key, change) =>
      set(({ [key]: before = NOTHING, ...others }) => {
        const unsent = { ...before, ...change(before) };
        return unsent.text || unsent.attachments.length > 0 ? { ...others, [key]: unsent } : others;
      }),
    move: (from, to) => set(({ [from]: unsent, ...others }) => (unsent ? { ...others, [to]: unsent } : others)),
  };
}
