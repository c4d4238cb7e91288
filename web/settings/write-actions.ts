import { useQuery } from '@tanstack/react-query';
import { send } from '../api/client.ts';

type Paths = Record<string, Record<string, { operationId: string }>>;

/** The names under which the audit log records the routes that change something. */
export function useWriteActions(): string[] {
  const { data } = useQuery({
    queryKey: ['/api/openapi.json'],
    staleTime: Number.POSITIVE_INFINITY,
    queryFn: () => send<{ paths: Paths }>('GET', '/api/openapi.json'),
  });
  const operations = Object.values(data?.paths ?? {}).flatMap((methods) => Object.entries(methods));
  return operations.filter(([method]) => method !== 'get').map(([, { operationId }]) => operationId);
}
