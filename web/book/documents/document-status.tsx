import { Check, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Statement } from '../../api/types.ts';
import { Badge } from '../../ui/badge.tsx';
import { formatMoney, labelOf, plural } from '../../ui/format.ts';
import { ProgressBar } from '../../ui/states.tsx';

import type { CurrentDocument } from './current-document.ts';

const STATUS_TONES = { read: 'positive', needs_review: 'warning', stored: 'neutral', failed: 'danger' } as const;

export function DocumentStatus({
  document: { name, status, needs, progress, queue, excluded },
}: {
  document: CurrentDocument;
}): ReactNode {
  if (status === 'processing') {
    return (
      <div className="w-44 shrink-0 text-xs text-muted-foreground">
        {progress ? `${progress.done} of ${plural(progress.total, 'page')}` : queue?.ahead ? 'Waiting…' : 'Reading…'}
        <ProgressBar label={`Reading ${name}`} value={progress && progress.done / Math.max(1, progress.total)} />
        {queue && waitInWords(queue)}
      </div>
    );
  }
  if (excluded) return <Badge>Excluded</Badge>;
  return needs === 'password' ? (
    <Badge tone="warning">Needs a password</Badge>
  ) : (
    <Badge tone={STATUS_TONES[status]}>{labelOf(status)}</Badge>
  );
}

function waitInWords({ ahead, seconds_left }: NonNullable<CurrentDocument['queue']>): string {
  const minutes = Math.round((seconds_left ?? 0) / 60);
  const left = minutes > 0 ? `about ${minutes} min left` : 'under a minute left';
  return [ahead > 0 && `${ahead} ahead`, seconds_left !== null && left].filter(Boolean).join(', ');
}

export function ReconciledBadge({ statement, currency }: { statement: Statement; currency: string }): ReactNode {
  const { reconciled, discrepancy, corrected, excluded } = statement;
  if (excluded) return <Badge>Excluded</Badge>;
  if (reconciled === null) return <Badge>Nothing to check against</Badge>;
  return reconciled ? (
    <Badge tone="positive" icon={Check}>
      {corrected ? 'Adds up after a correction' : 'Adds up'}
    </Badge>
  ) : (
    <Badge tone="warning" icon={TriangleAlert}>
      {discrepancy ? `Off by ${formatMoney(Math.abs(discrepancy), currency)}` : 'Does not add up'}
    </Badge>
  );
}
