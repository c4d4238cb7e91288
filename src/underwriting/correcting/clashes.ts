import { isDeepStrictEqual } from 'node:util';
import type { Parsed } from '../book-data.ts';
import type { Correction } from '../corrections.ts';
import { canCoverStreams, rowsReached } from './follow-streams.ts';

/** Made twice, these add a second row or position, or swap the signs back. */
const UNREPEATABLE: Correction['type'][] = ['add_row', 'create_position', 'fix_statement'];

/** Whether `later` would overrule `earlier`, or do again what it has done. */
export function clashes(parsed: Parsed, earlier: Correction, later: Correction): boolean {
  const verdictOf = (correction: Correction): object => ({ ...correction, transaction_ids: null, covers: null });
  if (!UNREPEATABLE.includes(later.type) && isDeepStrictEqual(verdictOf(earlier), verdictOf(later))) return false;
  const settled = new Set(subjectsOf(parsed, earlier));
  return subjectsOf(parsed, later).some((subject) => settled.has(subject));
}

/** What a correction has the last word on. */
function subjectsOf({ transactions, accounts }: Parsed, correction: Correction): string[] {
  if (canCoverStreams(correction)) {
    const aspect = correction.type === 'rename_counterparty' ? 'counterparty' : 'tag';
    return rowsReached(transactions, correction).map(({ id }) => `${aspect} ${id}`);
  }
  switch (correction.type) {
    case 'edit_position':
      return [correction.position_id];
    case 'merge_positions':
      return correction.position_ids;
    case 'fix_row':
    case 'remove_row':
      return [correction.transaction_id];
    case 'add_row':
    case 'fix_balances':
      return [correction.statement_id];
    case 'fix_statement': {
      const { statement_id, bank, account_type } = correction;
      const account = accounts.find(({ statements }) => statements.some(({ id }) => id === statement_id));
      return account && (bank || account_type) ? [statement_id, account.id] : [statement_id];
    }
    case 'set_form_value':
      return [`${correction.form_id} ${correction.field}`];
    case 'edit_business':
    case 'set_owners':
    case 'set_revenue':
      return [correction.type];
    case 'exclude_position':
    case 'exclude_document':
    case 'exclude_account':
    case 'exclude_transactions':
    case 'confirm_statement':
      return [];
  }
}
