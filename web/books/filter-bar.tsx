import { hashKey } from '@tanstack/react-query';
import { Download, ListFilter, Save, Trash2 } from 'lucide-react';
import { type ChangeEvent, type ReactNode, useState } from 'react';
import { type ApiReply, api, apiUrl } from '../api/client.ts';
import { refresh, useAction, useApi } from '../api/queries.ts';
import { useHasRole } from '../api/session.ts';
import { fetchAndSave } from '../book/downloads.ts';
import { AssigneeOptions, useAssignees } from '../book/follow-up/assignees.tsx';
import { Button } from '../ui/button.tsx';
import { confirmFirst } from '../ui/confirm.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Checkbox, Field, Input, Options, SearchInput, Select } from '../ui/fields.tsx';
import { MenuItem, MoreMenu } from '../ui/menu.tsx';
import { type Filtering, type QueueFilter, STATUSES, VERDICTS } from './queue-filter.ts';

type View = ApiReply<'GET', '/api/queue'>['views'][number];

export function FilterBar({ filter, change, replace }: Filtering): ReactNode {
  const { views = [], brokers = [] } = useApi('/api/queue').data ?? {};
  const people = useAssignees();
  const [opened, setOpened] = useState(false);
  const isNarrowed = Boolean(filter.assignee || filter.broker || filter.verdict || filter.questions);
  const current = views.find((view) => hashKey([view.filter]) === hashKey([filter]));
  const bound = (
    name: keyof QueueFilter,
  ): { value: string; onChange(event: ChangeEvent<HTMLSelectElement>): void } => ({
    value: filter[name] ?? '',
    onChange: ({ target }) => change({ [name]: target.value }),
  });
  return (
    <div className="flex flex-col gap-2 border-b px-4 py-2.5">
      {views.length > 0 && (
        <nav aria-label="Saved views" className="flex flex-wrap gap-1">
          {views.map((view) => (
            <Button
              key={view.id}
              size="sm"
              variant={view === current ? 'primary' : 'ghost'}
              aria-pressed={view === current}
              className="max-w-60"
              onClick={() => replace(view === current ? {} : view.filter)}
            >
              <span className="truncate">{view.name}</span>
            </Button>
          ))}
        </nav>
      )}
      <div className="flex flex-wrap items-center gap-2">
        <SearchInput
          label="Search by business, owner or account"
          className="max-w-sm flex-1 basis-52"
          value={filter.search ?? ''}
          onSearch={(search) => change({ search })}
        />
        <Select aria-label="Deal status" {...bound('deal_status')}>
          <option value="">Any status</option>
          <Options values={STATUSES} labels={{ open: 'New or in review' }} />
        </Select>
        {opened || isNarrowed ? (
          <>
            {(people.length > 1 || filter.assignee) && (
              <Select aria-label="Assignee" className="max-w-44" {...bound('assignee')}>
                <Options values={['', 'me', 'none']} labels={{ '': 'Any assignee', me: 'Mine', none: 'Unassigned' }} />
                <AssigneeOptions people={people} />
              </Select>
            )}
            {(brokers.length > 0 || filter.broker) && (
              <Select aria-label="Broker" className="max-w-44" {...bound('broker')}>
                <option value="">Any broker</option>
                {[...new Set([...brokers, filter.broker ?? []].flat())].map((broker) => (
                  <option key={broker}>{broker}</option>
                ))}
              </Select>
            )}
            <Select aria-label="Verdict" {...bound('verdict')}>
              <option value="">Any verdict</option>
              <Options values={VERDICTS} />
            </Select>
            <Select aria-label="Questions" {...bound('questions')}>
              <Options
                values={['', 'open', 'none']}
                labels={{ '': 'Any questions', open: 'Some open', none: 'None open' }}
              />
            </Select>
            {isNarrowed && (
              <Button variant="ghost" onClick={() => replace({})}>
                Clear
              </Button>
            )}
          </>
        ) : (
          <Button variant="ghost" icon={ListFilter} onClick={() => setOpened(true)}>
            Filters
          </Button>
        )}
        <div className="ml-auto">
          <ListMenu filter={filter} view={current} canShare={people.length > 1} />
        </div>
      </div>
    </div>
  );
}

interface ListMenuProps {
  filter: QueueFilter;
  view: View | undefined;
  canShare: boolean;
}

function ListMenu({ filter, view, canShare }: ListMenuProps): ReactNode {
  const canEdit = useHasRole('underwriter');
  const [saving, setSaving] = useState(false);
  const download = useAction(() => fetchAndSave(apiUrl('/api/queue/books.csv', { query: filter }), 'Books.csv'));
  const askToDelete = ({ id, name, shared }: View): void =>
    confirmFirst({
      title: `Delete the view “${name}”?`,
      description: shared ? 'It is removed for everyone. No Book is deleted.' : 'No Book is deleted.',
      submitLabel: 'Delete',
      onSubmit: () => api.delete('/api/views/{id}', { params: { id } }).then(() => refresh('/api/queue')),
    });
  return (
    <>
      <MoreMenu label="List options">
        {canEdit && !view && (
          <MenuItem icon={Save} onSelect={() => setSaving(true)}>
            Save this view
          </MenuItem>
        )}
        <MenuItem icon={Download} disabled={download.isPending} onSelect={() => download.mutate()}>
          Download as CSV
        </MenuItem>
        {canEdit && view?.can_delete && (
          <MenuItem danger icon={Trash2} onSelect={() => askToDelete(view)}>
            Delete this view
          </MenuItem>
        )}
      </MoreMenu>
      {saving && (
        <FormDialog
          title="Save this view"
          description="A view saves the search, the filters and the sort order."
          submitLabel="Save"
          onClose={() => setSaving(false)}
          onSubmit={async ({ text, checked }) => {
            await api.post('/api/views', { body: { name: text('name'), shared: checked('shared'), filter } });
            await refresh('/api/queue');
          }}
        >
          <Field label="Name">
            <Input name="name" required maxLength={200} />
          </Field>
          {canShare && <Checkbox name="shared" label="Show it to everyone" />}
        </FormDialog>
      )}
    </>
  );
}
