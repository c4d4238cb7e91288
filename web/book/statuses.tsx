import { Check, Minus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Analytics, DealStatus, Tag, Transaction } from '../api/types.ts';
import { Badge, type Tone } from '../ui/badge.tsx';
import { labelOf } from '../ui/format.ts';
import { Spinner } from '../ui/states.tsx';

const DEAL_TONES: Record<DealStatus, Tone> = {
  new: 'neutral',
  in_review: 'info',
  approved: 'positive',
  declined: 'danger',
  funded: 'positive',
  withdrawn: 'neutral',
};
export const DEAL_STATUSES = Object.keys(DEAL_TONES) as DealStatus[];

/** These three make a record. */
export function isDecided(status: DealStatus): status is 'approved' | 'declined' | 'funded' {
  return status === 'approved' || status === 'declined' || status === 'funded';
}

export function DealStatusBadge({ status, children }: { status: DealStatus; children?: ReactNode }): ReactNode {
  return (
    <Badge tone={DEAL_TONES[status]}>
      {labelOf(status)}
      {children}
    </Badge>
  );
}

const RESULTS = {
  pass: { tone: 'positive', icon: Check },
  fail: { tone: 'danger', icon: X },
  not_available: { tone: 'neutral', icon: Minus },
} as const;

export function ResultBadge({
  result,
  settled = true,
}: {
  result: Analytics['screening']['result'];
  settled?: boolean;
}): ReactNode {
  if (!settled) return <Badge tone="warning">{labelOf(result)}, unsettled</Badge>;
  return <Badge {...RESULTS[result]}>{labelOf(result)}</Badge>;
}

const TAG_TONES: Partial<Record<Tag, Tone>> = {
  revenue: 'positive',
  loan_disbursement: 'info',
  loan_payment: 'info',
  returned_payment: 'danger',
  returned_deposit: 'danger',
  nsf_fee: 'danger',
  overdraft_fee: 'danger',
};

export function TagBadge({ tag, doubtful, saving }: { tag: Tag; doubtful?: boolean; saving?: boolean }): ReactNode {
  if (saving)
    return (
      <Badge title="Saving">
        {labelOf(tag)}
        <Spinner className="size-3!" />
      </Badge>
    );
  return (
    <Badge tone={doubtful ? 'warning' : TAG_TONES[tag]} title={doubtful ? 'This tag is a guess' : undefined}>
      {labelOf(tag)}
      {doubtful && '?'}
    </Badge>
  );
}

const READINGS: Partial<Record<Transaction['read_by'], { label: string; tone: Tone; meaning: string }>> = {
  ocr: { label: 'OCR', tone: 'neutral', meaning: 'Read from a scan' },
  ocr_corrected: {
    label: 'OCR fix',
    tone: 'warning',
    meaning: 'Read from a scan, with a misread digit corrected from the balances',
  },
  model: { label: 'Model', tone: 'warning', meaning: 'Read by a model' },
  person: { label: 'Edited', tone: 'info', meaning: 'Fixed or added by a person' },
};

/** Marks a row that was not simply read from text. */
export function ReadByBadge({ row }: { row: Transaction }): ReactNode {
  const reading = READINGS[row.read_by];
  if (!reading) return null;
  return (
    <Badge tone={reading.tone} title={reading.meaning}>
      {reading.label}
    </Badge>
  );
}
