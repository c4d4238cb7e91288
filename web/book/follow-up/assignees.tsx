import type { ReactNode } from 'react';
import { useApi } from '../../api/queries.ts';

export interface Assignee {
  id: string;
  name: string;
}

/** The people who can be given a deal. Screens say nothing of assignees while there is only one. */
export function useAssignees(): Assignee[] {
  return useApi('/api/members').data?.members.filter(({ role }) => role !== 'viewer') ?? [];
}

export function AssigneeOptions({ people }: { people: Assignee[] }): ReactNode {
  return people.map(({ id, name }) => (
    <option key={id} value={id}>
      {name}
    </option>
  ));
}
