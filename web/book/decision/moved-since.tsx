import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { ApiReply } from '../../api/client.ts';
import { apiQuery } from '../../api/queries.ts';
import { Card } from '../../ui/layout.tsx';
import { Notice } from '../../ui/states.tsx';
import { isDecided } from '../statuses.tsx';
import { useStoredBook } from '../stored-book.ts';
import { figuresCompared, ThenAndNow } from './then-and-now.tsx';

const PATH = '/api/books/{id}/since-decision';
const KEPT = 'The summary, the workbook and the list keep the figures of the decision.';

function useMoved(): ApiReply<'GET', typeof PATH>['moved'] {
  const { id, deal_status, data_version } = useStoredBook();
  const { queryKey, queryFn } = apiQuery(PATH, { params: { id } });
  const enabled = isDecided(deal_status);
  return useQuery({ queryKey: [...queryKey, data_version], queryFn, enabled, staleTime: Infinity }).data?.moved ?? null;
}

/** Above the tabs that show today's figures. */
export function MovedNotice(): ReactNode {
  const { id, deal_status } = useStoredBook();
  const moved = useMoved();
  if (!moved) return null;
  const first = figuresCompared(moved).find(({ was, is }) => was !== is);
  return (
    <Notice title={`This Book has changed since it was ${deal_status}.`} className="rounded-none sm:px-6">
      {first && `${first.label} was ${first.was}, and is now ${first.is}. `}
      {KEPT}{' '}
      <Link to="/books/$id/decision" params={{ id }} className="link">
        See what changed
      </Link>
    </Notice>
  );
}

export function MovedSince(): ReactNode {
  const moved = useMoved();
  if (!moved) return null;
  return (
    <Card title="Changed since the decision" description={[...moved.causes, KEPT].join(' ')} flush>
      <ThenAndNow label="Changed since the decision" compared={moved} />
    </Card>
  );
}
