import type { BookRow } from '../../books/tables.ts';
import type { Platform } from '../../platform/platform.ts';
import type { LetterRow } from './schemas.ts';

export const ADDRESS_BLANK = '[your address]';

/** The paragraph of 12 CFR 1002.9(b)(1). */
const ECOA_PARAGRAPH =
  'The Federal Equal Credit Opportunity Act prohibits creditors from discriminating against credit applicants on the basis of race, color, religion, national origin, sex, marital status, age (provided the applicant has the capacity to enter into a binding contract); because all or part of the applicant’s income derives from any public assistance program; or because the applicant has in good faith exercised any right under the Consumer Credit Protection Act.';

export function ecoaNotice(agency: string): string {
  return `${ECOA_PARAGRAPH} The Federal agency that administers compliance with this law concerning this creditor is ${agency.replace(/\.$/, '')}.`;
}

/** Why a draft must not go out: an edit took away what it has to say, or the deal has moved on since. */
export async function problemWith(_platform: Platform, book: BookRow, letter: LetterRow): Promise<string | null> {
  const body = letter.body.replace(/\s+/g, ' ');
  if (body.includes(ADDRESS_BLANK)) {
    return `Put your address in place of ${ADDRESS_BLANK}. An admin can save it in Settings, under Letters.`;
  }
  if (letter.kind === 'decline') {
    if (book.deal_status !== 'declined') return 'The deal is no longer declined.';
    if (!body.includes(ECOA_PARAGRAPH)) return 'A decline notice must keep the Equal Credit Opportunity Act paragraph.';
  }
  return null;
}
