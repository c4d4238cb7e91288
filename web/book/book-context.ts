import { createContext, use } from 'react';
import type { BookData, Source } from '../api/types.ts';
import type { Change } from './corrections/under-way.ts';
import type { RowFilter } from './transactions/row-filter.ts';

/** What every part of a Book's screens draws from. The app and the embed each supply one. */
export interface BookScope {
  /** Null where there is only the data and no signed-in person, as in an embed: documents cannot be opened. */
  id: string | null;
  data: BookData;
  /** Of the headline figures. */
  currency: string;
  canEdit: boolean;
  /** While there are any, `data` is about to change. */
  underWay: Change[];
  /** Opens the transactions, filtered. */
  showRows(filter: RowFilter): void;
  /** Opens a document over the screen, with the place highlighted. */
  showSource(source: Source): void;
}

export const BookContext = createContext<BookScope | null>(null);

export function useBook(): BookScope {
  const scope = use(BookContext);
  if (!scope) throw new Error('This belongs inside a Book');
  return scope;
}

/** For the parts that exist only in the app. */
export function useBookId(): string {
  const { id } = useBook();
  if (id === null) throw new Error('This needs a signed-in person');
  return id;
}
