import type { DocumentKind } from './facts.ts';
import { kindOfStatement } from './outcome.ts';
import type { StatementFacts } from './statement-facts.ts';

/** A person who says that a file is a card's, or is not, overrules the account type that was read. */
export function withChosenKind(statements: StatementFacts[], kind: DocumentKind | undefined): StatementFacts[] {
  return statements.map((statement) => {
    if (!kind || kind === kindOfStatement(statement)) return statement;
    const type = kind === 'card_statement' ? 'credit_card' : 'checking';
    return { ...statement, account: { ...statement.account, type } };
  });
}
