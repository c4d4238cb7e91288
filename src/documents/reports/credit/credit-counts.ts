import type { Printed } from '../fields/form-page.ts';
import { type CreditRow, type CreditSection, headingOf } from './credit-labels.ts';

const DATE =
  /\b\d{1,4}[/-]\d{1,2}[/-]\d{2,4}\b|\b\d\d?\/\d{2,4}\b|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? (?:\d\d?,? )?\d{4}\b/i;
const SECOND_DATE =
  /^\W*(?:on record until|remov|date (?:resolved|discharged|updated|reported|paid)|resolved|discharged|updated|reported)/i;
const PAGE_FURNITURE = /\bpage \d|generated|printed|©|\breport\b.*\d{4}/i;
const SAYS_NONE = /^\W*(?:no|0)\b|\bnone\b|: ?(?:0|no)\b/i;
const SAYS_NO = /\b(?:have|are|shows?) no\b/i;
const KIND_OF_RECORD = /bankruptcy|\bliens?\b|judge?ment|foreclosure|chapter (?:7|11|13)/i;

/** How many entries a section has: by its heading's own count, by its rows, or by its word that there are none. */
export function countIn(
  section: 'inquiries' | 'public_records',
  rows: CreditRow[],
  sections: CreditSection[],
): Printed | null {
  const [heading, ...rest] = rows.filter((_, index) => sections[index] === section);
  const title = heading?.pieces[0];
  if (!heading || !title) return null;
  const body = rest.filter((row) => !headingOf(row) && !PAGE_FURNITURE.test(row.text));
  const listed =
    section === 'inquiries' ? datedRows(body.filter(({ text }) => !/\bsoft\b/i.test(text))) : records(body);
  const count = /\((\d{1,3})\)/.exec(heading.text)?.[1] ?? (listed > 0 || isEmpty(body) ? String(listed) : null);
  return count === null ? null : { ...title, text: count, source: { ...title.source, read_by: 'computed' } };
}

function datedRows(body: CreditRow[]): number {
  const dated = body.filter(({ text }) => DATE.test(text) && !SECOND_DATE.test(text) && !SAYS_NO.test(text));
  // Bureaus list one lender's inquiries on one line.
  const entriesOn = ({ text }: CreditRow): number =>
    /^(?:requested|inquired) on/i.test(text) ? text.split(DATE).length - 1 : 1;
  return dated.reduce((count, row) => count + entriesOn(row), 0);
}

/** A record may print several dates, and name its kind more than once. */
function records(body: CreditRow[]): number {
  const named = body.filter(({ text }) => KIND_OF_RECORD.test(text) && !SAYS_NONE.test(text) && !text.endsWith('.'));
  const dated = datedRows(body);
  if (named.length > 0) return Math.min(named.length, dated || named.length);
  return isEmpty(body) ? 0 : dated;
}

function isEmpty(body: CreditRow[]): boolean {
  const [first] = body;
  const isBareTableHeading = body.length === 1 && Boolean(first?.pieces[0]?.label) && !/\d/.test(first?.text ?? '');
  return isBareTableHeading || body.slice(0, 4).some(({ text }) => SAYS_NONE.test(text) || SAYS_NO.test(text));
}
