import { type Row, wordings } from '../fields/labelled-values.ts';

const SCORE_MODEL =
  '(?:fico|vantage ?score|beacon|paydex|intelliscore(?: plus)?|sbss|credit|risk|owner|guarantor|personal|business|classic|middle|mid)';

export const CREDIT_LABELS = {
  subject_name: wordings(
    '(?:(?:full|consumer|legal|borrower|applicant|customer|primary|subject) )?name',
    '(?:(?:personal )?(?:credit )?report |prepared )(?:for|on)',
    'consumer|borrower|applicant|subject',
  ),
  business_name: wordings('(?:legal )?business name'),
  owner_name: wordings('(?:owner|guarantor|principal)(?: name)?'),
  address: wordings('(?:current |home |present )?address(?:es)?'),
  ssn: wordings('ssn?(?: ?#)?', 'social security(?: number| no| #)?'),
  report_date: wordings(
    '(?:credit )?report (?:date|generated(?: on)?)',
    'date (?:of report|generated|created|completed|pulled|issued|ordered)',
    'generated on',
    'as of',
    'date',
  ),
  score: wordings(
    `(?:your |current |overall )?(?:${SCORE_MODEL} ){0,3}(?:v?\\d\\d? )?score(?: \\d\\d?(?: ?0)?)?`,
    `(?:fico|vantage ?score|beacon|paydex|intelliscore(?: plus)?)(?: \\d(?: ?0)?)?`,
  ),
  tradeline_count: wordings('(?:total (?:number of )?|number of |# of )(?:credit )?(?:accounts|trade ?lines|trades)'),
  total_balance: wordings('total (?:outstanding |current |account )?(?:balances?|debt|owed)', 'balances'),
  total_monthly_payment: wordings('total (?:of )?(?:monthly )?payments?', 'payments'),
  inquiry_count: wordings(
    '(?:total |number of |# of )?(?:recent |hard |credit ){0,2}[ie]nquiries(?: (?:in )?(?:the )?(?:last|past) .*)?',
  ),
  public_record_count: wordings('(?:total |number of |# of )?public (?:records?|information)'),

  creditor: wordings(
    '(?:creditor|lender|account|company|subscriber|institution|furnisher|supplier) name',
    'creditor|lender|company|subscriber|institution|issuer|supplier(?: category)?|trade ?line',
  ),
  account: wordings('accounts?'),
  type: wordings('(?:account|acct|loan|credit) type(?: detail)?', 'type(?: of account)?'),
  status: wordings('(?:account |acct |current |pay |payment )?(?:status|rating|standing)', 'condition'),
  balance: wordings(
    '(?:current |recent |outstanding |account |unpaid |reported )?bal(?:ance)?(?: owed| owing| amount| due| limit)?',
    'amount owed|owed|outstanding',
  ),
  credit_limit: wordings(
    '(?:credit )?limit(?: (?:loan |original )?amount| high credit| original)?',
    'high credit credit limit',
    '(?:original|loan) (?:loan )?(?:amount|balance)',
  ),
  high_credit: wordings('(?:recent )?high(?:est)? (?:credit|balance)(?: limit)?'),
  monthly_payment: wordings(
    '(?:(?:monthly|mo|scheduled|min|minimum) ){0,2}(?:payment|pmt|pymt)(?: amount)?',
    'monthly',
  ),
  past_due: wordings('(?:amount )?past due(?: amount)?'),
  detail: wordings(
    '(?:account|acct) ?(?:number|no|#)',
    '(?:date )?(?:opened|reported|updated|filed)|date closed',
    '(?:open|inquiry|reported) date|open since|date of (?:inquiry|birth|last .*)|dob',
    'last (?:reported|payment|active|activity|updated)(?: date)?',
    'terms?|responsibility|remarks|comments|ecoa|payment history|utilization|bureau',
  ),
};
export type CreditKey = keyof typeof CREDIT_LABELS;
export type CreditRow = Row<CreditKey>;

export type CreditSection =
  'top' | 'summary' | 'accounts' | 'inquiries' | 'soft_inquiries' | 'public_records' | 'other';

const HEADINGS: [CreditSection, RegExp][] = [
  ['soft_inquiries', /^(?:soft|promotional|account review) [ie]nquiries/],
  ['inquiries', /^(?:(?:recent|hard|credit|regular) ){0,2}[ie]nquiries\b/],
  ['public_records', /^(?:public (?:records?|information)|bankruptcies|legal filings)\b/],
  ['summary', /^(?:credit |report )?(?:summary|overview)$/],
  [
    'accounts',
    /^(?:\w+ ){0,3}(?:accounts|trade ?lines|collections)(?: \w+){0,3}$|^(?:credit |account |trade ?line ){1,2}(?:history|information|details?|summary|overview)$/,
  ],
  [
    'other',
    /^(?:creditor contacts|employment|consumer statements?|(?:credit )?score factors|(?:key )?factors|disclaimer|notes?|recommendations|your rights|alerts)\b/,
  ],
];

/** The section that each row is in. */
export function sectionsOf(rows: CreditRow[]): CreditSection[] {
  let section: CreditSection = 'top';
  return rows.map((row) => {
    // A heading that is not understood must not hide the table of accounts under it.
    const listsAccounts = section !== 'public_records' && section !== 'top' && isTableHeading(row);
    section = headingOf(row) ?? (listsAccounts ? 'accounts' : section);
    return section;
  });
}

export function headingOf({ pieces, text }: CreditRow): CreditSection | null {
  if (pieces.length !== 1 || /: ?\S/.test(text) || text.length > 60 || text.endsWith('.')) return null;
  const heading = text
    .toLowerCase()
    .replace(/\(.*\)|[^a-z ]/g, '')
    .trim();
  return HEADINGS.find(([, wording]) => wording.test(heading))?.[0] ?? null;
}

/** The headings of a table of accounts. */
export function isTableHeading({ pieces, text }: CreditRow): boolean {
  const labels = pieces.map(({ label }) => label);
  const named = labels.some((label) => ['creditor', 'account', 'subject_name', 'type'].includes(label ?? ''));
  return named && labels.includes('balance') && labels.length > 2 && !/\$ ?\d|:|\d{3}/.test(text);
}
