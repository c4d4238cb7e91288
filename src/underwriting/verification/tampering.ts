import { SIGNAL_GROUPS } from '../../documents/tampering/signals.ts';
import type { ReadDocument, TaggedTransaction } from './inputs.ts';
import type { Application, Tampering } from './schemas.ts';

export interface TamperingInput {
  documents: readonly ReadDocument[];
  applications: readonly Application[];
  transactions: readonly TaggedTransaction[];
}

export function assessTampering({ documents }: TamperingInput): Tampering[] {
  return documents.map(({ id, facts }) => ({
    document_id: id,
    risk: 'unassessed',
    signals: (facts.inspection?.signals ?? []).map((signal) => ({ group: SIGNAL_GROUPS[signal.code], ...signal })),
    unassessed: facts.inspection?.unassessed ?? [],
  }));
}
