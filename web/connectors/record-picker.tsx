import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { apiQuery } from '../api/queries.ts';
import { Loaded, Loading, Notice } from '../ui/states.tsx';
import { ChoiceList, SearchForm } from './choice-list.tsx';

export function RecordPicker({ onChoose }: { onChoose(id: string): Promise<unknown> }): ReactNode {
  const [search, setSearch] = useState('');
  const query = useQuery({
    ...apiQuery('/api/salesforce/records', { query: { search } }),
    refetchOnWindowFocus: false,
  });
  const choose = useMutation({ mutationFn: (id: string) => onChoose(id) });
  if (choose.isPending) return <Loading label="Asking Salesforce…" />;
  return (
    <div className="flex flex-col gap-3">
      <SearchForm label="Name, id or link" onSearch={setSearch} />
      {choose.error && <Notice tone="danger">{choose.error.message}</Notice>}
      <Loaded query={query}>
        {({ records }) => (
          <ChoiceList
            items={records}
            empty="No record matches."
            keyOf={({ id }) => id}
            onChoose={({ id }) => choose.mutate(id)}
          >
            {({ id, name }) => (
              <>
                <span className="block truncate font-medium">{name}</span>
                <span className="block text-xs text-muted-foreground">{id}</span>
              </>
            )}
          </ChoiceList>
        )}
      </Loaded>
    </div>
  );
}
