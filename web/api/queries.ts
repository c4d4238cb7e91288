import {
  MutationCache,
  QueryCache,
  QueryClient,
  type QueryKey,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import { toast } from 'sonner';
import { ApiError, type ApiPath, type ApiReply, type CallArguments, isStale, send } from './client.ts';

const isRefusal = (error: Error): boolean => error instanceof ApiError && error.status >= 400 && error.status < 500;

/** If the session or the membership has ended, asking for the session again leads away from this page. */
function checkSession(error: Error): void {
  if (error instanceof ApiError && [401, 403].includes(error.status)) void refresh('/api/session');
}

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({
    onError: (error, { queryKey }) => queryKey[0] !== '/api/session' && checkSession(error),
  }),
  mutationCache: new MutationCache({
    // A stale write means that the page is out of date.
    onError: (error): unknown => (isStale(error) ? queryClient.invalidateQueries() : checkSession(error)),
  }),
  defaultOptions: {
    // A server on this machine answers whether or not the browser is online.
    queries: { networkMode: 'always', retry: (failures, error) => failures < 1 && !isRefusal(error) },
    mutations: { networkMode: 'always' },
  },
});

export interface ApiQueryOptions<Reply> {
  queryKey: QueryKey;
  gcTime?: number;
  queryFn(context: { signal: AbortSignal }): Promise<Reply>;
}

/** Options for `useQuery`, to spread and add to. The key is the path, then the call. */
export function apiQuery<Path extends ApiPath<'GET'>>(
  path: Path,
  ...[call]: CallArguments<'GET', Path>
): ApiQueryOptions<ApiReply<'GET', Path>> {
  return {
    queryKey: [path, call ?? {}],
    queryFn: ({ signal }) => send('GET', path, { ...(call as object), signal }),
    // A form starts from these, and should not show a remembered copy first.
    ...(path.startsWith('/api/settings/') && { gcTime: 0 }),
  };
}

export function useApi<Path extends ApiPath<'GET'>>(
  path: Path,
  ...call: CallArguments<'GET', Path>
): UseQueryResult<ApiReply<'GET', Path>> {
  return useQuery(apiQuery(path, ...call));
}

/** Fetches these routes again, whatever their parameters. */
export async function refresh(...paths: ApiPath<'GET'>[]): Promise<void> {
  await Promise.all(paths.map((path) => queryClient.invalidateQueries({ queryKey: [path] })));
}

interface ActionOptions {
  refresh?: ApiPath<'GET'>[];
  /** A toast for when it has worked. */
  done?: string;
}

/** A change made by a click. A failure shows as a toast. */
export function useAction<Input = void, Result = unknown>(
  run: (input: Input) => Promise<Result>,
  options: ActionOptions = {},
): UseMutationResult<Result, Error, Input> {
  return useMutation({
    mutationFn: run,
    async onSuccess() {
      await refresh(...(options.refresh ?? []));
      if (options.done) toast(options.done);
    },
    onError: (error) => toast.error(error.message),
  });
}
