import { groupBy } from '../../common/collections.ts';
import { SIGNAL_GROUPS, signalGroupSchema } from '../../documents/facts/signals.ts';
import { bySeverity, shortlist } from '../../documents/tampering/evidence.ts';
import type { ReadDocument } from '../assembly/readings.ts';
import type { Application, Tampering } from '../schema/papers.ts';
import { compareWithFeeds } from './feed-comparison.ts';
import type { TaggedTransaction } from './inputs.ts';
import { roundTripSignals } from './round-trips.ts';
import { compareStatements, type DocumentSignal } from './statement-comparisons.ts';

export interface TamperingInput {
  documents: readonly ReadDocument[];
  applications: readonly Application[];
  transactions: readonly TaggedTransaction[];
}

/** Each document's risk: what its own file showed, and what the rest of the Book shows about it. */
export function assessTampering({ documents, applications, transactions }: TamperingInput): Tampering[] {
  const found = [...comparisonsOf(documents, applications), ...roundTripSignals(transactions)];
  const fromBook = groupBy(found, ({ document_id }) => document_id);
  // An email only carries papers, each of which is assessed.
  const papers = documents.filter(({ facts }) => facts.kind !== 'email');
  return papers.map(({ id, facts: { inspection } }) => {
    const compared = shortlist((fromBook.get(id) ?? []).map(({ signal }) => signal));
    const all = [...(inspection?.signals ?? []), ...compared].sort(bySeverity);
    const signals = all.map((signal) => ({ group: SIGNAL_GROUPS[signal.code], ...signal }));
    const unassessed = inspection?.unassessed ?? signalGroupSchema.options;
    return { document_id: id, risk: riskOf(signals, unassessed), signals, unassessed };
  });
}

const comparisons = new WeakMap<object, { documents: object; found: DocumentSignal[] }>();

/** A re-tag changes neither the documents nor the applications, and has to be quick. */
function comparisonsOf(documents: readonly ReadDocument[], applications: readonly Application[]): DocumentSignal[] {
  const known = comparisons.get(applications);
  const found =
    known?.documents === documents
      ? known.found
      : [...compareStatements(documents, applications), ...compareWithFeeds(documents)];
  comparisons.set(applications, { documents, found });
  return found;
}

function riskOf(signals: Tampering['signals'], unassessed: Tampering['unassessed']): Tampering['risk'] {
  const serious = signals.filter(({ severity }) => severity !== 'low');
  // Two kinds of evidence are unlikely to be innocent together.
  const isCorroborated = new Set(serious.map(({ group }) => group)).size > 1;
  if (isCorroborated || serious.some(({ severity }) => severity === 'high')) return 'high';
  if (serious.length > 0) return 'medium';
  if (unassessed.includes('page')) return 'unassessed';
  return signals.length > 0 ? 'low' : 'none';
}
