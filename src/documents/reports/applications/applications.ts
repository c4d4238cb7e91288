import { maskedSsn } from '../../ssn.ts';
import { type Applicant, type ApplicationFacts, applicationFieldsSchema, blankFields } from '../fields/form-facts.ts';
import type { FormPage, Printed } from '../fields/form-page.ts';
import {
  type Entry,
  entriesOf,
  entriesUnder,
  type Row,
  rowsOf,
  valuesOf,
  wordings,
} from '../fields/labelled-values.ts';
import { fill, parseEin, parseText, parseWrittenMoney, scanDoubts } from '../fields/values.ts';

const BUSINESS = '(?:business|company|merchant|corporate|entity)';
const OWNER =
  '(?:(?:primary |second |co |corporate |merchant )?(?:owner|principal|guarantor|applicant|borrower|partner|officer)(?: ?#? ?\\d)?)';
const MONEY = '(?:loan|funding|advance|capital|financing)';
const REVENUE = '(?:gross |total )?(?:business |bank )?(?:revenues?|sales|receipts|deposits)(?: volume)?';
const TURNOVER = `(?:${REVENUE}|gross income)`;

const LABELS = {
  business_name: wordings(
    `(?:legal )?${BUSINESS} (?:legal )?name`,
    '(?:applicant )?legal (?:corporate )?name(?: of business)?',
    'name of (?:business|company)',
    'company',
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
    '(?:business )?(?:(?:f?ein|tin)(?: tax id)?|(?:federal )?tax id(?: f?ein)?|(?:federal )?employer id(?:entification)?)(?: number| no| #)?',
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
    `how much (?:${MONEY} |money )?(?:do you need|are you (?:looking|asking|applying) for|are you (?:seeking|requesting))`,
  ),
  /** The request, unless the form has a plainer label for that: it may also be a debt that the business has. */
  loan_amount: wordings(`${MONEY} amount`),
  use_of_funds: wordings(
    '(?:intended )?(?:use|purpose) of (?:funds|loan|proceeds|funding)',
    '(?:loan |funding )?purpose',
  ),
  stated_monthly_revenue: wordings(`(?:(?:average|avg|gross|total) ){0,2}monthly ${TURNOVER}`),
  stated_annual_revenue: wordings(
    `(?:(?:average|avg|gross|total|estimated) ){0,2}(?:annual|yearly|(?:last|prior|previous) year) ${TURNOVER}`,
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
type Key = keyof typeof LABELS;

const OWNER_SECTION =
  /^\W*(?:\w+[.:)] )?(?:primary |business |merchant ?\/ ?)?(?:owner(?:s|ship)?|principals?|guarantors?|applicant|borrower|personal)\b[^:]*$/i;
const BUSINESS_SECTION =
  /^\W*(?:\w+[.:)] )?(?:business|company|merchant|funding|financial|loan)\b[^:]{0,20}(?:information|details|request|profile)\b/i;
const OTHER_SECTION =
  /^\W*(?:\w+[.:)] )?(?:landlord|(?:existing|current|open|outstanding) (?:business )?(?:debts?|loans?|advances?|financing)|(?:trade |bank )?references?|bank(?:ing)?|broker|employ(?:er|ment)|authorization)\b[^:]{0,25}$/i;

type Section = 'business' | 'owner' | 'other';

export function readApplication(pages: FormPage[]): ApplicationFacts {
  const rows = rowsOf(pages, LABELS);
  const sections = sectionsOf(rows);
  const entries = entriesOf(rows).filter(({ row }) => sections[row] !== 'other');
  const inBusiness = entries.filter(({ row }) => sections[row] === 'business');
  const form: ApplicationFacts = {
    fields: blankFields(applicationFieldsSchema),
    owners: ownersOf(rows, entries, sections),
    pages: pages.map((page) => page.number),
    sources: {},
    doubts: [],
  };

  for (const key of [
    'business_name',
    'dba',
    'entity_type',
    'industry',
    'start_date',
    'use_of_funds',
    'website',
  ] as const) {
    fill(form, key, valuesOf(entries, key), parseText);
  }
  for (const key of ['amount_requested', 'stated_monthly_revenue', 'stated_annual_revenue'] as const) {
    fill(form, key, valuesOf(entries, key), parseWrittenMoney);
  }
  fill(form, 'amount_requested', valuesOf(entries, 'loan_amount'), parseWrittenMoney);
  fill(form, 'ein', valuesOf(entries, 'ein'), parseEin);
  fill(form, 'phone', valuesOf(inBusiness, 'phone'), (text) => (/\d{4}/.test(text) ? parseText(text) : null));
  fill(form, 'email', valuesOf(inBusiness, 'email'), (text) => /\S+@\S+\w/.exec(text)?.[0] ?? null);
  fill(form, 'address', [addressOf(inBusiness, 'address')], parseText);

  const total = form.owners.reduce((sum, owner) => sum + (owner.ownership_percent ?? 0), 0);
  if (total > 100.5) form.doubts.push(`The owners’ shares add up to ${total}%.`);
  form.doubts.push(...scanDoubts(form));
  return form;
}

function sectionsOf(rows: Row<Key>[]): Section[] {
  let section: Section = 'business';
  return rows.map(({ text, pieces }) => {
    const isHeading =
      pieces.every(({ label }) => label === null || label === 'owner_name' || label === 'unknown') && text.length < 70;
    const heading = text.replace(/:$/, '');
    if (isHeading && OWNER_SECTION.test(heading) && !/application$/i.test(heading)) section = 'owner';
    else if (isHeading && BUSINESS_SECTION.test(heading)) section = 'business';
    else if (isHeading && OTHER_SECTION.test(heading)) section = 'other';
    else if (pieces.some(({ label }) => label === 'business_name' || label === 'amount_requested')) {
      section = section === 'other' && pieces[0]?.label === 'business_name' ? 'other' : 'business';
    }
    return section;
  });
}

/** The street, with the city, state and ZIP code from the boxes that follow it. */
function addressOf(entries: Entry<Key>[], ...keys: Key[]): Printed | null {
  const street = entries.find(({ key, value }) => keys.includes(key) && value);
  if (!street?.value) return null;
  const near = entries.filter(({ row }) => row >= street.row && row <= street.row + 4);
  const [city, state, zip] = (['city', 'state', 'zip'] as const).map((key) => valuesOf(near, key)[0]?.text);
  const text = [street.value.text, city, [state, zip].filter(Boolean).join(' ')].filter(Boolean).join(', ');
  return { ...street.value, text };
}

function ownersOf(rows: Row<Key>[], entries: Entry<Key>[], sections: Section[]): Applicant[] {
  const isName = ({ key, label, row }: Entry<Key>): boolean =>
    (key === 'owner_name' || key === 'first_name') && (sections[row] === 'owner' || !/^name\W*$/i.test(label.text));
  const names = entries.filter(isName);
  const owners = names.flatMap((name) => {
    const listed = tableUnder(name, rows);
    return (listed.length > 0 ? listed : [detailsOf(name, names, entries)]).flatMap(ownerFrom);
  });
  // The name is written again beside the signature.
  return owners.filter(
    ({ name }, index) => owners.findIndex((other) => other.name.toLowerCase() === name.toLowerCase()) === index,
  );
}

/** Owners stand one after another, or side by side. */
function detailsOf(name: Entry<Key>, names: Entry<Key>[], entries: Entry<Key>[]): Entry<Key>[] {
  const end = names.find(({ row, value }) => row > name.row && value)?.row ?? name.row + 14;
  const beside = names.filter(({ row }) => row === name.row);
  const left = beside[0] === name ? -Infinity : name.label.box[0] - 5;
  const right = (beside[beside.indexOf(name) + 1]?.label.box[0] ?? Infinity) - 5;
  return entries.filter(
    ({ row, label }) => row >= name.row && row < end && label.box[0] >= left && label.box[0] < right,
  );
}

/** A row of headings with one owner on each row under it. */
function tableUnder(name: Entry<Key>, rows: Row<Key>[]): Entry<Key>[][] {
  const headings = rows[name.row]?.pieces ?? [];
  if (!headings.some(({ label }) => label === 'share') || headings.some(({ label }) => label === null)) return [];
  if (headings.filter(({ label }) => label === name.key).length > 1) return [];
  const following = rows.slice(name.row + 1);
  const end = following.findIndex(({ pieces }) => pieces.length < 2 || pieces[0]?.label !== null);
  const lines = following.slice(0, end < 0 ? undefined : end);
  return lines.length < 2 ? [] : lines.map((line) => entriesUnder(headings, line, name.row));
}

function ownerFrom(details: Entry<Key>[]): Applicant[] {
  const first = (...keys: Key[]): Printed | undefined => valuesOf(details, ...keys).find((value) => value !== null);
  const printed = first('first_name', 'owner_name');
  const name = parseText([printed?.text, first('first_name') && first('last_name')?.text].filter(Boolean).join(' '));
  if (!printed || !name || /\d|information|details/i.test(name)) return [];
  const share = Number(/^(\d{1,3}(?:\.\d+)?) ?%?$/.exec(first('share')?.text ?? '')?.[1]);
  return [
    {
      name,
      title: parseText(first('title')?.text ?? ''),
      ownership_percent: share <= 100 ? share : null,
      address: addressOf(details, 'home_address', 'address')?.text ?? null,
      ssn: maskedSsn(first('ssn')?.text ?? ''),
      source: printed.source,
    },
  ];
}
