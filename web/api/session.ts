import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { apiQuery } from './queries.ts';
import type { Role, Session } from './types.ts';

const RANK: Record<Role, number> = { viewer: 0, underwriter: 1, admin: 2 };

export function useSession(): UseQueryResult<Session> {
  return useQuery({ ...apiQuery('/api/session'), staleTime: 60_000 });
}

/** Whether to offer what needs this role. The server makes the real check. */
export function useHasRole(needed: Role): boolean {
  const held = useSession().data?.organisation?.role;
  return held !== undefined && RANK[held] >= RANK[needed];
}
