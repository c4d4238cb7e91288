import { replaceEqualDeep, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api } from '../api/client.ts';
import { queryClient } from '../api/queries.ts';
import type { Book, BookData, Transaction } from '../api/types.ts';

const WHILE_READING_MS = 700;
const FOR_OTHERS_CHANGES_MS = 15_000;

export interface OpenBook {
  book: Book;
  data: BookData;
  /** The transactions again, in runs by their digests. */
  parts: Map<string, Transaction[]>;
}

const keyOf = (id: string): string[] => ['/api/books/{id}', 'with its data', id];

/** The Book and its data arrive together, so whoever waits for a refresh has waited for the figures too. */
export function useOpenBook(id: string): UseQueryResult<OpenBook> {
  return useQuery({
    queryKey: keyOf(id),
    queryFn: ({ queryKey, signal }) => fetchBook(id, queryClient.getQueryData(queryKey), signal),
    refetchInterval: ({ state }) =>
      state.data?.book.status === 'processing' ? WHILE_READING_MS : FOR_OTHERS_CHANGES_MS,
    // A Book can hold 100,000 rows: keep one copy, and do not compare it with the last.
    structuralSharing: false,
    gcTime: 0,
  });
}

/** The ids of the corrections that the open Book's screens show. */
export function correctionsShown(id: string): string[] {
  return queryClient.getQueryData<OpenBook>(keyOf(id))?.data.parsed.corrections.map((each) => each.id) ?? [];
}

async function fetchBook(id: string, last: OpenBook | undefined, signal: AbortSignal): Promise<OpenBook> {
  const call = { params: { id }, signal };
  const book = replaceEqualDeep(last?.book, await api.get('/api/books/{id}', call));
  if (book.data_version === last?.book.data_version) return { ...last, book };

  const held = [...(last?.parts.keys() ?? [])].join();
  const { parsed, analytics, parts: sent } = await api.get('/api/books/{id}/data/parts', { ...call, query: { held } });
  const parts = new Map(
    sent.map(({ digest, transactions }) => [digest, transactions ?? last?.parts.get(digest) ?? []]),
  );
  return { book, parts, data: { parsed: { ...parsed, transactions: [...parts.values()].flat() }, analytics } };
}
