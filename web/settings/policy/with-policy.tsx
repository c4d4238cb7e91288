import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { ApiReply } from '../../api/client.ts';
import { apiQuery } from '../../api/queries.ts';
import { useHasRole } from '../../api/session.ts';
import type { Policy } from '../../api/types.ts';
import { Loaded, Notice } from '../../ui/states.tsx';
import { changerOf } from '../saved.ts';

export interface PolicyProps {
  policy: Policy;
  vocabulary: ApiReply<'GET', '/api/policy/vocabulary'>;
  readOnly: boolean;
}

export const changePolicy = changerOf('/api/policy');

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
