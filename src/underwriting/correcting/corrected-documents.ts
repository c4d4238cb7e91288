import type { Signal } from '../../documents/facts/signals.ts';
import type { StatementFacts } from '../../documents/facts/statement-facts.ts';
import type { Ledger, LedgerStatement } from '../assembly/ledger.ts';
import type { ReadDocument } from '../assembly/readings.ts';

/** The documents as the tampering checks should see them: with fixed balances, and no signal of a gap that is closed. */
export function correctedDocuments(
  documents: readonly ReadDocument[],
  { statements }: Ledger,
): readonly ReadDocument[] {
  const corrected = statements.filter(({ statement }) => statement.corrected);
  if (corrected.length === 0) return documents;
  return documents.map((document) => {
    const own = corrected.filter(({ statement }) => statement.document_id === document.id);
    const { statements, inspection } = document.facts;
    const facts = {
      ...document.facts,
      statements: statements.map((each) => withFixedBalances(each, own)),
      inspection: inspection && { ...inspection, signals: inspection.signals.flatMap((each) => asItStands(each, own)) },
    };
    return { ...document, facts };
  });
}

function withFixedBalances(facts: StatementFacts, corrected: LedgerStatement[]): StatementFacts {
  const home = corrected.find(({ reading }) => reading.rows === facts.rows);
  if (!home) return facts;
  const { opening_balance, closing_balance, reconciled } = home.statement;
  return { ...facts, opening_balance, closing_balance, reconciled };
}

/** A signal that quotes a gap follows it: it quotes the gap's present figures, or goes with it. */
function asItStands(signal: Signal, corrected: LedgerStatement[]): Signal[] {
  for (const { reading, statement } of corrected) {
    const quoted = reading.gaps.find(({ message }) => message === signal.evidence);
    if (!quoted) continue;
    const alike = statement.gaps.filter(({ check }) => check === quoted.check);
    const isOnlyOne = quoted.check === 'closing_balance' || quoted.check === 'running_balance';
    const open = alike.find(({ place }) => isOnlyOne || JSON.stringify(place) === JSON.stringify(quoted.place));
    return open ? [{ ...signal, evidence: open.message }] : [];
  }
  return [signal];
}
