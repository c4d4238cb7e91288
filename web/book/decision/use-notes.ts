import { useState } from 'react';
import { editBook, useStoredBook } from '../stored-book.ts';

export interface Notes {
  text: string;
  type(text: string): void;
  /** Stores this text, or else whatever has been typed. */
  save(text?: string): Promise<void>;
}

export function useNotes(): Notes {
  const { id, notes } = useStoredBook();
  // Null until something is typed, so that a colleague's notes show and are not written over.
  const [typed, setTyped] = useState<string | null>(null);
  return {
    text: typed ?? notes,
    type: setTyped,
    async save(given) {
      const text = given ?? typed;
      if (text === null) return;
      setTyped(text);
      await editBook(id, { notes: text.trim() });
      setTyped((latest) => (latest === text ? null : latest));
    },
  };
}
