import { useNavigate, useSearch } from '@tanstack/react-router';
import type { ApiBody } from '../api/client.ts';
import { DEAL_STATUSES } from '../book/statuses.tsx';

export type QueueFilter = ApiBody<'POST', '/api/views'>['filter'];
export type SortKey = NonNullable<QueueFilter['sort']>;

export const STATUSES = ['open', ...DEAL_STATUSES] as const;
export const VERDICTS = ['pass', 'fail', 'not_available'] as const;
const SORT_KEYS: SortKey[] = ['created_at', 'amount_asked', 'revenue', 'open_questions'];

export interface Filtering {
  filter: QueueFilter;
  change(part: Partial<Record<keyof QueueFilter, string>>): void;
  replace(whole: QueueFilter): void;
}

/** The filter lives in the address, so that Back, a reload and a shared link all keep it. */
export function useQueueFilter(): Filtering {
  const navigate = useNavigate();
  const address = useSearch({ strict: false });
  const oneOf = <Value extends string>(name: string, values: readonly Value[]): Value | undefined =>
    values.find((value) => value === address[name]);
  const filter = {
    search: address.q?.slice(0, 200) || undefined,
    deal_status: oneOf('status', STATUSES),
    assignee: address.assignee?.slice(0, 100) || undefined,
    broker: address.broker?.slice(0, 200) || undefined,
    verdict: oneOf('verdict', VERDICTS),
    questions: oneOf('questions', ['open', 'none']),
    sort: oneOf('sort', SORT_KEYS),
    order: oneOf('order', ['asc', 'desc']),
  };
  const go = ({ search, deal_status, ...rest }: Parameters<Filtering['change']>[0]): void =>
    void navigate({ to: '/', search: { q: search, status: deal_status, ...rest }, replace: true });
  return { filter, change: (part) => go({ ...filter, ...part }), replace: go };
}
