import type { DocumentKind } from '../facts/facts.ts';
import { kindOfStatement } from '../facts/outcome.ts';
import type { StatementFacts } from '../facts/statement-facts.ts';

/** A person who says that a file is a card's, or is not, overrules the account type that would be read. */
export function accountTypeFor(kind: DocumentKind | undefined): 'credit_card' | 'checking' | undefined {
  if (kind === 'card_statement') return 'credit_card';
  return kind === 'bank_statement' ? 'checking' : undefined;
}

export function withChosenKind(statement: StatementFacts, kind: DocumentKind | undefined): StatementFacts {
  const type = accountTypeFor(kind);
  return type && kind !== kindOfStatement(statement)
    ? { ...statement, account: { ...statement.account, type } }
    : statement;
}
