import type { BookRow } from '../../books/tables.ts';
import type { Db } from '../../platform/database/tables.ts';
import { decisionRows } from '../decisions/decisions.ts';
import { getOffer } from '../offers/offers.ts';
import { sayApr } from '../offers/wording.ts';
import { groundsOf, type LetterRow } from './schemas.ts';

export const ADDRESS_BLANK = '[your address]';

/** The paragraph of 12 CFR 1002.9(b)(1). */
const ECOA_PARAGRAPH =
  'The Federal Equal Credit Opportunity Act prohibits creditors from discriminating against credit applicants on the basis of race, color, religion, national origin, sex, marital status, age (provided the applicant has the capacity to enter into a binding contract); because all or part of the applicant’s income derives from any public assistance program; or because the applicant has in good faith exercised any right under the Consumer Credit Protection Act.';

export function ecoaNotice(agency: string): string {
  return `${ECOA_PARAGRAPH} The Federal agency that administers compliance with this law concerning this creditor is ${agency.replace(/\.$/, '')}.`;
}

/** Why a draft must not go out: the deal has moved on since, or an edit took away what the letter has to say. */
export async function problemWith(db: Db, book: BookRow, letter: LetterRow): Promise<string | null> {
  const { offer_id, decision_id } = groundsOf(letter);
  const body = letter.body.replace(/\s+/g, ' ');
  if (offer_id) {
    const offer = await getOffer(db, book, offer_id);
    if (offer.status === 'withdrawn' || offer.status === 'expired')
      return `The offer is ${offer.status}. Save a new one.`;
    if (book.deal_status === 'declined') return 'The deal is declined. Reopen it before you send an offer.';
    if (!body.includes(sayApr(offer))) return `A price must have its APR beside it. Keep ${sayApr(offer)} in the text.`;
  }
  if (decision_id) {
    const stands = book.deal_status === 'declined' && (await decisionRows(db, book)).at(-1)?.id === decision_id;
    if (!stands) return 'The decision has changed since this was drafted. Delete it, and write a new one if need be.';
    if (!body.includes(ECOA_PARAGRAPH)) return 'A decline notice must keep the Equal Credit Opportunity Act paragraph.';
  }
  if (!body.includes(ADDRESS_BLANK)) return null;
  return `Put your address in place of ${ADDRESS_BLANK}. An admin can save it in Settings, under Letters.`;
}
