import { Check } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type ApiReply, api } from '../../api/client.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { changeBook } from '../../book/corrections/use-correct.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { labelOf, plural } from '../../ui/format.ts';
import { Card, Table } from '../../ui/layout.tsx';
import { Loaded, Notice } from '../../ui/states.tsx';
import { useChatScope } from '../chat-context.ts';

const PATH = '/api/chats/{id}/proposals/{proposal}';
const ROWS_AT_FIRST = 4;

type Proposal = ApiReply<'GET', typeof PATH>;

const KINDS: Record<Proposal['kind'], { title: string; note: string }> = {
  corrections: { title: 'Proposed correction', note: 'Nothing changes until you accept.' },
  offer: { title: 'Proposed offer', note: 'Accepting saves it with the deal. It is not sent.' },
  stips: { title: 'Proposed stips', note: 'Accepting adds them to the deal. Nobody is asked yet.' },
  letter: { title: 'Proposed letter', note: 'Accepting saves a draft. It is not sent.' },
};

export function ProposalCard({ proposalId }: { proposalId: string }): ReactNode {
  const { id, bookId, canSend } = useChatScope();
  const params = { id, proposal: proposalId };
  const query = useApi(PATH, { params });
  const seen = { tags: query.data?.changes.flatMap(({ rows }) => rows.map(({ tag }) => tag)) };
  const decide = useAction((decision: 'accept' | 'reject') =>
    changeBook(bookId ?? '', () => api.post(`${PATH}/${decision}`, { params, seen })),
  );
  return (
    <Loaded query={query}>
      {(proposal) => (
        <Card
          flush
          title={KINDS[proposal.kind].title}
          description={proposal.reason}
          actions={<Status {...proposal} />}
          className="my-2"
        >
          <div className="flex flex-col gap-3 px-4 py-3">
            {proposal.changes.map((change) => (
              <Change key={change.description + change.rows[0]?.ref} change={change} />
            ))}
            {proposal.problem && <Notice tone="warning">It no longer fits the Book. {proposal.problem}</Notice>}
          </div>
          {!proposal.problem && (proposal.kind === 'corrections' || proposal.effects.length > 0) && (
            <Effects effects={proposal.effects} />
          )}
          {proposal.status === 'pending' && canSend && (
            <div className="flex items-center justify-end gap-2 border-t bg-background px-4 py-2.5">
              <span className="mr-auto text-xs text-muted-foreground">{KINDS[proposal.kind].note}</span>
              <Button disabled={decide.isPending} onClick={() => decide.mutate('reject')}>
                Reject
              </Button>
              <Button
                variant="primary"
                icon={Check}
                disabled={decide.isPending || proposal.problem !== null}
                onClick={() => decide.mutate('accept')}
              >
                Accept
              </Button>
            </div>
          )}
        </Card>
      )}
    </Loaded>
  );
}

function Status({ status, decided_by }: Proposal): ReactNode {
  if (status === 'pending') return null;
  if (status.endsWith('undone')) return <Badge tone="warning">{labelOf(status)}</Badge>;
  return <Badge tone={status === 'accepted' ? 'positive' : 'neutral'}>{`${labelOf(status)} by ${decided_by}`}</Badge>;
}

function Change({ change }: { change: Proposal['changes'][number] }): ReactNode {
  const { show } = useChatScope();
  const [expanded, setExpanded] = useState(false);
  const rows = expanded ? change.rows : change.rows.slice(0, ROWS_AT_FIRST);
  const hidden = change.row_count - rows.length;
  return (
    <div className="flex flex-col items-start gap-1">
      <p className="font-medium">{change.description}</p>
      {change.text && <p className="wrap-anywhere whitespace-pre-wrap">{change.text}</p>}
      {rows.map((row) => (
        <div key={row.ref} className="flex w-full items-start justify-between gap-2">
          <button
            type="button"
            title={row.label}
            className="link truncate text-left"
            onClick={() => show({ tab: 'source', citation: row })}
          >
            {row.label}
          </button>
          <Badge title="Its tag before">{labelOf(row.tag)}</Badge>
        </div>
      ))}
      {hidden > 0 && (
        <Button size="sm" variant="ghost" disabled={expanded} onClick={() => setExpanded(true)}>
          {plural(hidden, 'more row')}
        </Button>
      )}
    </div>
  );
}

function Effects({ effects }: Pick<Proposal, 'effects'>): ReactNode {
  if (effects.length === 0)
    return <p className="border-t px-4 py-2 text-muted-foreground">No headline figure changes.</p>;
  return (
    <div className="border-t">
      <Table label="Effect on the figures">
        <thead>
          <tr>
            <th>Effect</th>
            <th className="figure">Before</th>
            <th className="figure">After</th>
          </tr>
        </thead>
        <tbody>
          {effects.map(({ metric, before, after }) => (
            <tr key={metric}>
              <td>{metric}</td>
              <td className="figure text-muted-foreground">{before}</td>
              <td className="figure font-medium">{after}</td>
            </tr>
          ))}
        </tbody>
      </Table>
    </div>
  );
}
