import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { apiQuery } from './queries.ts';
import type { Role, Session } from './types.ts';

/** Each can do all that those before it can. */
export const ROLES: Role[] = ['viewer', 'underwriter', 'admin'];

export function useSession(): UseQueryResult<Session> {
  return useQuery({ ...apiQuery('/api/session'), staleTime: 60_000 });
}

/** Whether to offer what needs this role. The server makes the real check. */
export function useHasRole(needed: Role): boolean {
  const held = useSession().data?.organisation?.role;
  return held !== undefined && ROLES.indexOf(held) >= ROLES.indexOf(needed);
}
