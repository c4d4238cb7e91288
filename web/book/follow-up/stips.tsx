import { keepPreviousData, useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import { Ban, Plus, RotateCcw, Send, Trash2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { type ApiBody, type ApiReply, api } from '../../api/client.ts';
import { apiQuery, refresh, useAction } from '../../api/queries.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { confirmFirst } from '../../ui/confirm.tsx';
import { useDraft } from '../../ui/draft.tsx';
import { Input } from '../../ui/fields.tsx';
import { formatAgo } from '../../ui/format.ts';
import { Card, ListItem } from '../../ui/layout.tsx';
import { MenuItem, MoreMenu } from '../../ui/menu.tsx';
import { Loaded } from '../../ui/states.tsx';
import { useBook, useBookId } from '../book-context.ts';
import { inTurn } from '../corrections/under-way.ts';
import { useStoredBook } from '../stored-book.ts';

const PATH = '/api/books/{id}/stips';
type Stip = ApiReply<'GET', typeof PATH>['stips'][number];
type NewStip = ApiBody<'POST', typeof PATH>['stips'][number];

export function Stips({ onRequest }: { onRequest(): Promise<unknown> }): ReactNode {
  const id = useBookId();
  const { canEdit } = useBook();
  const { data_version } = useStoredBook();
  const options = apiQuery(PATH, { params: { id } });
  const query = useQuery({
    ...options,
    queryKey: [...options.queryKey, data_version],
    placeholderData: keepPreviousData,
  });
  const add = useAction((stips: NewStip[]) => api.post(PATH, { params: { id }, body: { stips } }), { refresh: [PATH] });
  const request = useAction(onRequest);
  const typed = useDraft(`stip ${id}`, '');
  const write = canEdit && query.data?.stips.some(({ status }) => status === 'open') && (
    <Button variant="primary" icon={Send} busy={request.isPending} onClick={() => request.mutate()}>
      Write the request
    </Button>
  );
  return (
    <Card title="Stips" description="What you still need from the merchant." actions={write} flush>
      <Loaded query={query}>
        {({ stips, proposed }) => (
          <>
            <ul aria-label="Stips" className="divide-y">
              {stips.map((stip) => (
                <StipItem key={stip.id} stip={stip} />
              ))}
            </ul>
            {stips.length + proposed.length === 0 && (
              <p className="px-4 py-3 text-muted-foreground">Nothing to ask for so far.</p>
            )}
            {proposed.length > 0 && (
              <div className="bg-background">
                <div className="flex min-h-10 items-center justify-between px-4 pt-1">
                  <h3 className="text-xs font-medium text-muted-foreground">Suggested</h3>
                  {canEdit && proposed.length > 1 && (
                    <Button size="sm" variant="ghost" busy={add.isPending} onClick={() => add.mutate(proposed)}>
                      Add all
                    </Button>
                  )}
                </div>
                <ul aria-label="Suggested">
                  {proposed.map((stip) => (
                    <ListItem key={JSON.stringify(stip.need)} title={stip.text} detail={stip.reason}>
                      {canEdit && (
                        <>
                          <Button size="sm" icon={Plus} onClick={() => add.mutate([stip])}>
                            Add
                          </Button>
                          <IconButton
                            icon={X}
                            label="Waive"
                            onClick={() => add.mutate([{ ...stip, status: 'waived' }])}
                          />
                        </>
                      )}
                    </ListItem>
                  ))}
                </ul>
              </div>
            )}
          </>
        )}
      </Loaded>
      {canEdit && (
        <form
          className="flex gap-2 border-t px-4 py-3"
          onSubmit={(event) => {
            event.preventDefault();
            add.mutate([{ text: typed.value }], { onSuccess: typed.discard });
          }}
        >
          <Input
            aria-label="Another stip"
            placeholder="Something else, such as a voided check"
            className="flex-1"
            required
            maxLength={1000}
            value={typed.value}
            onChange={({ target }) => typed.set(target.value)}
          />
          <Button type="submit">Add stip</Button>
        </form>
      )}
    </Card>
  );
}

function StipItem({ stip }: { stip: Stip }): ReactNode {
  const id = useBookId();
  const { canEdit } = useBook();
  const { text, status, set_by } = stip;
  const params = { id, stip: stip.id };
  const set = useAction(
    ({ to, from }: Record<'to' | 'from', Stip['status'] | null>) =>
      inTurn(() => api.patch(`${PATH}/{stip}`, { params, body: { status: to }, seen: from ? { status: from } : {} })),
    { refresh: [PATH] },
  );
  const shown = set.isPending ? set.variables.to : status;
  const setTo = (to: Stip['status'] | null): void => set.mutate({ to, from: shown });
  const remove = (): void =>
    confirmFirst({
      title: 'Delete this stip?',
      description: 'Its wording and the date it was asked for will be lost. To keep them, waive it.',
      submitLabel: 'Delete',
      onSubmit: () => api.delete(`${PATH}/{stip}`, { params }).finally(() => refresh(PATH)),
    });
  return (
    <li className="flex items-start gap-2 px-4 py-2">
      <label className="flex min-w-0 flex-1 items-start gap-2">
        <input
          type="checkbox"
          className="mt-0.5 size-4 shrink-0 accent-primary"
          disabled={!canEdit}
          checked={shown === 'received'}
          // Taking back one's own tick lets the Book tick it again later.
          onChange={({ target }) => setTo(target.checked ? 'received' : set_by ? null : 'open')}
        />
        <span className="min-w-0 wrap-anywhere">
          <span className={clsx('block', status === 'waived' && 'text-muted-foreground line-through')}>{text}</span>
          <span className="block text-xs text-muted-foreground">{standingOf(stip)}</span>
        </span>
      </label>
      {canEdit && (
        <MoreMenu label={`Options for ${text}`}>
          {status === 'waived' ? (
            <MenuItem icon={RotateCcw} onSelect={() => setTo(null)}>
              Ask for it after all
            </MenuItem>
          ) : (
            <MenuItem icon={Ban} onSelect={() => setTo('waived')}>
              Waive
            </MenuItem>
          )}
          <MenuItem danger icon={Trash2} onSelect={remove}>
            Delete
          </MenuItem>
        </MoreMenu>
      )}
    </li>
  );
}

function standingOf({ status, set_by, asked_at }: Stip): string {
  if (status === 'waived') return `Waived by ${set_by}`;
  if (status === 'received') return set_by ? `Ticked off by ${set_by}` : 'Received, and ticked off automatically';
  return asked_at ? `Asked ${formatAgo(asked_at)}` : 'Not asked yet';
}
