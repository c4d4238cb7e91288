import { wordings } from '../fields/labelled-values.ts';

const BUSINESS = '(?:business|company|merchant|corporate|entity)';
const OWNER =
  '(?:(?:primary |second |co |corporate |merchant )?(?:owner|principal|guarantor|applicant|borrower|partner|officer)(?: ?#? ?\\d)?)';
const MONEY = '(?:loan|funding|advance|capital|financing)';
const REVENUE = '(?:gross |total )?(?:business |bank )?(?:revenues?|sales|receipts|deposits)(?: volume)?';
const TURNOVER = `(?:${REVENUE}|gross income)`;

/** Any short label with all of these words and none of those. Fields of figures can afford it: the answer must parse. */
function having(words: string[], without: string): string {
  return `(?!.*\\b(?:${without})\\b)${words.map((each) => `(?=.*\\b(?:${each})\\b)`).join('')}\\S+(?: \\S+){0,15}`;
}

const DEBTS = 'advances?|mcas?|loans?|positions?|financing|debts?|funding';
const OPEN = 'open|existing|outstanding|current(?:ly)?|active|other';
const NO_REQUEST = `${OPEN}|balance|owe|previous|prior|min(?:imum)?|max(?:imum)?|term|date|by|type|purpose|use|payment|revenue|sales|soon|when`;
const SALES = 'revenues?|sales|receipts|deposits|turnover|gross income';
const NO_SALES =
  'cards?|visa|amex|processing|cash|net|tax|number|#|%|percent|projected|expected|personal|household|rep';

export const LABELS = {
  business_name: wordings(
    `(?:legal )?${BUSINESS} (?:legal )?name`,
    '(?:applicant )?legal (?:corporate )?name(?: of business)?',
    '(?:full |legal |registered ){0,2}name of (?:the |your )?(?:business|company|entity)',
    `(?:registered|applicant|borrowing) ${BUSINESS}(?: name)?`,
    'legal entity',
    'company|merchant',
  ),
  dba: wordings('(?:business )?(?:dba|d b a)(?: name)?', 'doing business as', 'trad(?:e|ing) name'),
  home_address: wordings('(?:home|residential|residence|personal) (?:street )?address', `${OWNER} address`),
  address: wordings(`(?:${BUSINESS} )?(?:physical |street |current )?address`),
  city: wordings('city', 'city state(?: and)?(?: zip(?: code)?)?'),
  state: wordings('state', 'province'),
  zip: wordings('zip(?: code)?', 'postal code'),
  phone: wordings(`(?:${BUSINESS} )?(?:tele)?phone(?: number| no| #)?`),
  email: wordings(`(?:${BUSINESS} )?e ?mail(?: address)?`),
  website: wordings(`(?:${BUSINESS} )?web ?(?:site|address)`),
  ein: wordings(
    '(?:business )?(?:(?:f?ein|tin)(?: tax id)?|(?:federal |fed )?tax(?:payer)? id(?:entification)?(?: f?ein)?|(?:federal )?employer id(?:entification)?)(?: number| no| #)?',
  ),
  entity_type: wordings('(?:legal |business )?(?:entity|structure)(?: type)?', 'type of (?:entity|organization)'),
  industry: wordings(
    'industry(?: type)?',
    '(?:type|nature) of business',
    'business (?:type|description)',
    'products? services? sold',
  ),
  start_date: wordings(
    '(?:business )?start date',
    'date (?:business )?(?:started|established|founded)',
    'in business since',
  ),
  amount_requested: wordings(
    `(?:(?:${MONEY} )?amount|(?:amount of )?${MONEY}) (?:request(?:ed)?|needed|desired)`,
    `(?:requested|desired) (?:${MONEY}|(?:${MONEY} )?amount)`,
    having(
      [
        `amount|amt|funds|credit|line|limit|size|${MONEY}`,
        'request(?:ed|ing)?|req|needed|need|desired|sought|seeking|wanted|required|applied|applying|looking',
      ],
      NO_REQUEST,
    ),
    having(
      ['how much', `money|funds|borrow|need|looking|asking|applying|seeking|requesting|like|${MONEY}`],
      NO_REQUEST,
    ),
  ),
  /** The request, unless the form has a plainer label for that: it may also be a debt that the business has. */
  loan_amount: wordings(
    `(?:${MONEY}|finance|facility) (?:amount|size)`,
    `amount of (?:the )?${MONEY}`,
    'amount to (?:be )?(?:financed?|borrow(?:ed)?)',
    'request(?:ed|ing)?|seeking|looking for|ask(?:ing)?',
  ),
  open_advance_balance: wordings(
    having([DEBTS, 'balances?|owed'], 'do|any|have|bank'),
    having(['outstanding|remaining|payoff', 'balances?'], 'do|any|have|bank|rent|mortgage'),
  ),
  /** That of the advance, if it follows the question. */
  balance: wordings('(?:if (?:yes|so) )?(?:current |approximate |total )?(?:balance|amount owed)(?: owed)?'),
  open_advance_lenders: wordings(
    '(?:if (?:yes|so) )?(?:with )?(?:whom?|which (?:company|lenders?|funders?))(?: with)?',
    '(?:if (?:yes|so) )?(?:(?:current|existing|name of) )?(?:lender|funder|funding company)s?(?: names?)?',
  ),
  has_open_advances: wordings(
    having(
      [DEBTS, `${OPEN}|any|have`],
      'ever|default(?:ed)?|past|previous|declined|applied|how|list|amount|payments?|behind',
    ),
  ),
  use_of_funds: wordings(
    '(?:intended )?(?:use|purpose) of (?:funds|loan|proceeds|funding)',
    '(?:loan |funding )?purpose',
    '(?:what|how) (?:will|would|do) .*\\buse.*',
  ),
  stated_monthly_revenue: wordings(
    `(?:(?:average|avg|gross|total) ){0,2}monthly ${TURNOVER}`,
    having([SALES, 'month(?:ly)?|mo'], NO_SALES),
  ),
  stated_annual_revenue: wordings(
    `(?:(?:average|avg|gross|total|estimated) ){0,2}(?:annual|yearly|(?:last|prior|previous) year) ${TURNOVER}`,
    having([SALES, 'annual(?:ly)?|year(?:ly)?|12 months'], `${NO_SALES}|date|ytd`),
  ),
  owner_name: wordings(
    `(?:${OWNER} ){0,2}(?:full )?name(?: of owner)?`,
    `(?:(?:owner|principal|guarantor|full) ){1,2}legal name`,
    OWNER,
  ),
  first_name: wordings(`(?:${OWNER} )?first name`),
  last_name: wordings(`(?:${OWNER} )?last name`),
  title: wordings(`(?:${OWNER} )?(?:title|position|role)`),
  share: wordings(
    '(?:% |percent(?:age)? )?(?:of )?(?:ownership|equity|owned)(?: %| percent(?:age)?| share| stake)?',
    'share',
  ),
  ssn: wordings('ssn?(?: ?#)?', 'social security(?: number| no| #)?'),
  other: wordings('date(?: of birth)?', 'dob', 'signature', 'fax', '(?:cell|mobile|home)(?: phone)?', 'credit score'),
};
export type Key = keyof typeof LABELS;
