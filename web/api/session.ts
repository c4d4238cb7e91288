import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api } from './client.ts';
import { apiQuery } from './queries.ts';
import { setTabOrganisation, tabOrganisation } from './tab.ts';
import type { Role, Session } from './types.ts';

/** Each can do all that those before it can. */
export const ROLES: Role[] = ['viewer', 'underwriter', 'admin'];

export function useSession(): UseQueryResult<Session> {
  return useQuery({ ...apiQuery('/api/session'), queryFn: loadSession, staleTime: 60_000 });
}

/** Ties this tab to the organisation that it shows. Someone who has been removed from that one starts afresh. */
async function loadSession({ signal }: { signal: AbortSignal }): Promise<Session> {
  const session = await api.get('/api/session', { signal });
  const [shown, given] = [tabOrganisation(), session.organisation?.id ?? null];
  if (given) setTabOrganisation(given);
  if (shown && given && shown !== given) location.assign('/');
  return session;
}

/** Whether to offer what needs this role. The server makes the real check. */
export function useHasRole(needed: Role): boolean {
  const held = useSession().data?.organisation?.role;
  return held !== undefined && ROLES.indexOf(held) >= ROLES.indexOf(needed);
}

/** Loads the app afresh, so that nothing of the last organisation stays in memory. */
export async function switchOrganisation(id: string): Promise<void> {
  await api.put('/api/session/organisation', { body: { organisation_id: id } });
  setTabOrganisation(id);
  location.assign('/');
}
