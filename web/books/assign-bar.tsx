import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { api } from '../api/client.ts';
import { refresh, useAction } from '../api/queries.ts';
import { type Assignee, useAssignees } from '../book/follow-up/assignees.tsx';
import { Button } from '../ui/button.tsx';
import { plural } from '../ui/format.ts';
import { Menu, MenuItem, MenuSeparator } from '../ui/menu.tsx';

interface AssignBarProps {
  selected: { id: string; assignee: Assignee | null }[];
  onDone(): void;
}

export function AssignBar({ selected, onDone }: AssignBarProps): ReactNode {
  const people = useAssignees();
  const books = plural(selected.length, 'Book');
  const assign = useAction(async (to: Assignee | null) => {
    const assignees = Object.fromEntries(selected.map(({ id, assignee }) => [id, assignee?.id ?? null]));
    const body = { book_ids: Object.keys(assignees), assignee_id: to?.id ?? null };
    await api.post('/api/queue/assign', { body, seen: { assignees } });
    await refresh('/api/books');
    toast(to ? `Assigned ${books} to ${to.name}` : `Unassigned ${books}`);
    onDone();
  });
  const trigger = (
    <Button variant="primary" icon={ChevronDown} busy={assign.isPending}>
      Assign to
    </Button>
  );
  return (
    <div className="sticky bottom-4 flex items-center gap-3 self-center rounded-lg border bg-card px-4 py-2 shadow-lg">
      <span role="status">{books} selected</span>
      <Menu trigger={trigger}>
        {people.map((person) => (
          <MenuItem key={person.id} onSelect={() => assign.mutate(person)}>
            {person.name}
          </MenuItem>
        ))}
        <MenuSeparator />
        <MenuItem onSelect={() => assign.mutate(null)}>Nobody</MenuItem>
      </Menu>
      <Button variant="ghost" onClick={onDone}>
        Cancel
      </Button>
    </div>
  );
}
