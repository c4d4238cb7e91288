import type { Funder } from '@server/underwriting/policy';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ApiError } from '../../api/client.ts';
import { useAction } from '../../api/queries.ts';
import type { Policy, PositionType } from '../../api/types.ts';
import { PositionTypeField } from '../../book/corrections/position-menu.tsx';
import { POSITION_TYPE_LABELS } from '../../book/vocabulary.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { confirmFirst } from '../../ui/confirm.tsx';
import { FormDialog } from '../../ui/dialog.tsx';
import { isSame } from '../../ui/draft.tsx';
import { Field, Input, SearchInput, Textarea } from '../../ui/fields.tsx';
import type { FormValues } from '../../ui/form.tsx';
import { Card, List, ListItem } from '../../ui/layout.tsx';
import { changePolicy, type PolicyProps, WithPolicy } from './with-policy.tsx';

type Origin = 'Added' | 'Edited' | 'Ignored' | 'Shipped';
type Listed = Funder & { origin: Origin };

const MOST_SHOWN = 60;
const REMOVALS: Record<Origin, string> = { Added: 'Remove', Edited: 'Reset', Ignored: 'Restore', Shipped: 'Ignore' };

const same = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

function listFunders({ funders, removed_funders }: Policy, shipped: Funder[]): Listed[] {
  const own = funders.map(
    (funder): Listed => ({
      ...funder,
      origin: shipped.some(({ name }) => same(name, funder.name)) ? 'Edited' : 'Added',
    }),
  );
  const rest = shipped
    .filter(({ name }) => !funders.some((funder) => same(funder.name, name)))
    .map(
      (funder): Listed => ({
        ...funder,
        origin: removed_funders.some((name) => same(name, funder.name)) ? 'Ignored' : 'Shipped',
      }),
    );
  return [...own, ...rest].sort(
    (a, b) => Number(a.origin === 'Shipped') - Number(b.origin === 'Shipped') || a.name.localeCompare(b.name),
  );
}

function remove({ name, origin }: Listed): Promise<void> {
  return changePolicy(({ funders, removed_funders }) => ({
    funders: funders.filter((funder) => !same(funder.name, name)),
    removed_funders:
      origin === 'Shipped' ? [...removed_funders, name] : removed_funders.filter((other) => !same(other, name)),
  }));
}

function confirmRemoval(funder: Listed): void {
  confirmFirst({
    title: `${REMOVALS[funder.origin]} ${funder.name}?`,
    description: 'The aliases that you gave it are lost, and every Book is tagged again without them.',
    submitLabel: REMOVALS[funder.origin],
    onSubmit: () => remove(funder),
  });
}

export default function FunderSettings(): ReactNode {
  return <WithPolicy screen={Funders} />;
}

function Funders({ policy, vocabulary, readOnly }: PolicyProps): ReactNode {
  const [search, setSearch] = useState('');
  const [editing, setEditing] = useState<{ name?: string }>();
  const removal = useAction(remove);
  const listed = listFunders(policy, vocabulary.funders);
  const found = listed.filter(({ name, aliases }) =>
    [name, ...aliases].join(' ').toLowerCase().includes(search.toLowerCase()),
  );
  const actions = (
    <>
      <SearchInput label="Search funders" value={search} onSearch={setSearch} />
      {!readOnly && (
        <Button variant="primary" icon={Plus} onClick={() => setEditing({})}>
          Add a funder
        </Button>
      )}
    </>
  );
  return (
    <Card
      title="Funder registry"
      description="A transaction that names one of these is treated as debt."
      flush
      actions={actions}
    >
      <List empty="No funder matches.">
        {found.slice(0, MOST_SHOWN).map((funder) => {
          const { name, type, aliases, origin } = funder;
          return (
            <ListItem key={name} title={name} detail={[POSITION_TYPE_LABELS[type], ...aliases].join(' · ')}>
              {origin !== 'Shipped' && <Badge tone={origin === 'Ignored' ? 'warning' : 'info'}>{origin}</Badge>}
              {!readOnly && origin !== 'Ignored' && (
                <Button variant="ghost" size="sm" aria-label={`Edit ${name}`} onClick={() => setEditing(funder)}>
                  Edit
                </Button>
              )}
              {!readOnly && (
                <Button
                  variant="ghost"
                  size="sm"
                  aria-label={`${REMOVALS[origin]} ${name}`}
                  disabled={removal.isPending}
                  onClick={() =>
                    origin === 'Added' || origin === 'Edited' ? confirmRemoval(funder) : removal.mutate(funder)
                  }
                >
                  {REMOVALS[origin]}
                </Button>
              )}
            </ListItem>
          );
        })}
      </List>
      {found.length > MOST_SHOWN && (
        <p className="border-t px-4 py-3 text-muted-foreground">
          {found.length - MOST_SHOWN} more. Search to find them.
        </p>
      )}
      {editing && (
        <FunderDialog
          funder={listed.find(({ name }) => name === editing.name)}
          shipped={vocabulary.funders}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Card>
  );
}

interface FunderDialogProps {
  funder?: Listed;
  shipped: Funder[];
  onClose(): void;
}

function FunderDialog({ funder, shipped, onClose }: FunderDialogProps): ReactNode {
  function save({ text, lines, seen }: FormValues): Promise<void> {
    const edited = { name: text('name'), type: text('type') as PositionType, aliases: lines('aliases') };
    return changePolicy((policy) => {
      const listed = listFunders(policy, shipped);
      const namesake = listed.find(({ name }) => same(name, edited.name) && name !== funder?.name);
      if (namesake)
        throw new Error(`${namesake.name} is already in the registry. Find it in the list, and edit it there.`);
      const stored = listed.find(({ name }) => name === funder?.name);
      if (!isSame(stored, seen)) throw new ApiError(409, 'Someone changed this funder meanwhile.', 'stale');
      return { funders: [...policy.funders.filter(({ name }) => name !== funder?.name), edited] };
    });
  }
  return (
    <FormDialog
      title={funder ? 'Edit funder' : 'Add a funder'}
      submitLabel="Save"
      draft={`funder ${funder?.name ?? ''}`}
      saved={funder}
      onClose={onClose}
      onSubmit={save}
    >
      <Field label="Name">
        <Input
          name="name"
          required
          maxLength={200}
          readOnly={funder && funder.origin !== 'Added'}
          defaultValue={funder?.name}
        />
      </Field>
      <PositionTypeField initial={funder?.type} />
      <Field label="Aliases" hint="One per line: its name as it appears on bank statements. Capitals do not matter.">
        <Textarea name="aliases" rows={4} defaultValue={funder?.aliases.join('\n')} />
      </Field>
    </FormDialog>
  );
}
