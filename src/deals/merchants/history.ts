import type { BookRow } from '../../books/book-row.ts';
import { dayOf } from '../../books/today.ts';
import { formatMoney } from '../../ledger/money.ts';
import { sayDate } from '../../ledger/phrasing.ts';
import type { Db } from '../../platform/database/tables.ts';
import type { OutcomeKind } from '../outcomes.ts';
import type { DealStanding } from '../standing.ts';

const OUTCOMES: Record<OutcomeKind, string> = {
  performing: 'was performing',
  paid_off: 'was paid off',
  renewed: 'was renewed',
  defaulted: 'had defaulted',
};

/** Keeps on the Book what the flag of the merchant's next one will say of it. */
export async function noteHistory(trx: Db, book: BookRow, deal: DealStanding | null): Promise<void> {
  const deal_history = deal ? sayHistory(deal) : book.deal_status === 'withdrawn' ? 'was withdrawn' : null;
  if (deal_history === book.deal_history) return;
  await trx.updateTable('books').set({ deal_history }).where('id', '=', book.id).execute();
}

/** Worded to follow the Book's name. */
function sayHistory({ book, latest, turning, offer, outcome }: DealStanding): string {
  const amount = offer ? ` for ${formatMoney(offer.amount, offer.currency)}` : '';
  const when = `${turning.at_upgrade ? 'by' : 'on'} ${sayDate(dayOf(turning.created_at))}`;
  const reasons: string[] = JSON.parse(latest.decline_reasons);
  const why = reasons.length > 0 ? ` (${reasons.map((reason) => reason.replace(/\.$/, '')).join('; ')})` : '';
  const since = outcome
    ? `, and ${OUTCOMES[outcome.outcome]} as of ${sayDate(outcome.as_of)}`
    : book.deal_status === 'withdrawn'
      ? ', then withdrawn'
      : '';
  return `was ${latest.deal_status}${amount} ${when}${why}${since}`;
}
