import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { type ApiReply, api } from '../../api/client.ts';
import { apiQuery } from '../../api/queries.ts';
import { useHasRole } from '../../api/session.ts';
import type { Policy } from '../../api/types.ts';
import { Loaded, Notice } from '../../ui/states.tsx';
import { saved } from '../saved.ts';

export interface PolicyProps {
  policy: Policy;
  vocabulary: ApiReply<'GET', '/api/policy/vocabulary'>;
  readOnly: boolean;
}

/**
 * Applies the change to the policy as it is now, so that a rule saved meanwhile from a Book is kept. A form that
 * replaces whole fields says how it has `seen` them.
 */
export async function changePolicy(change: (policy: Policy) => Partial<Policy>, seen?: object): Promise<void> {
  const policy = await api.get('/api/policy');
  const body = { ...policy, ...change(policy) };
  await saved(api.put('/api/policy', { body, seen: { ...policy, ...seen } }), '/api/policy');
}

export function WithPolicy({ screen: Screen }: { screen(props: PolicyProps): ReactNode }): ReactNode {
  // Forms start from this, so it must never be a remembered copy.
  const policy = useQuery({ ...apiQuery('/api/policy'), gcTime: 0 });
  const vocabulary = useQuery({ ...apiQuery('/api/policy/vocabulary'), staleTime: Number.POSITIVE_INFINITY });
  const readOnly = !useHasRole('admin');
  return (
    <>
      <Notice tone="neutral">
        Changes here apply to every Book. Recorded decisions stay as they were.
        {readOnly && ' Only an admin can change it.'}
      </Notice>
      <Loaded query={policy}>
        {(current) => (
          <Loaded query={vocabulary}>
            {(words) => <Screen policy={current} vocabulary={words} readOnly={readOnly} />}
          </Loaded>
        )}
      </Loaded>
    </>
  );
}
