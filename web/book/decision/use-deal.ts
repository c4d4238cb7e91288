import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { ApiReply } from '../../api/client.ts';
import { apiQuery, refresh } from '../../api/queries.ts';
import { refreshBook } from '../corrections/use-correct.ts';
import { useStoredBook } from '../stored-book.ts';

export type Deal = ApiReply<'GET', '/api/books/{id}/deal'>;
export type SavedOffer = Deal['offers'][number];
export type Decision = Deal['decisions'][number];

const FOR_OTHERS_CHANGES_MS = 15_000;

export function useDeal(): UseQueryResult<Deal> {
  const { id, data_version } = useStoredBook();
  const { queryKey, queryFn } = apiQuery('/api/books/{id}/deal', { params: { id } });
  return useQuery({
    queryKey: [...queryKey, data_version],
    queryFn,
    placeholderData: keepPreviousData,
    refetchInterval: FOR_OTHERS_CHANGES_MS,
    gcTime: 0,
  });
}

export async function refreshDeal(): Promise<void> {
  await refreshBook();
  await refresh('/api/books/{id}/deal');
}
