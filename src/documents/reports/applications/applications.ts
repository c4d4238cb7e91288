import { unique } from '../../../common/collections.ts';
import type { Cents } from '../../../ledger/money.ts';
import { type Applicant, type ApplicationFacts, applicationFieldsSchema, blankFields } from '../../facts/form-facts.ts';
import { maskedSsn } from '../../values/ssn.ts';
import type { FormPage, Printed } from '../fields/form-page.ts';
import { type Entry, entriesUnder, type Row, rowsOf, valuesOf } from '../fields/labelled-values.ts';
import {
  fill,
  missingDoubt,
  parseEin,
  parseText,
  parseWrittenMoney,
  scanDoubts,
  unclearDoubt,
} from '../fields/values.ts';

import { answersOf, choicesAfter, parseYesOrNo } from './answers.ts';
import { type Key, LABELS } from './labels.ts';

/** A smaller number near the label is a term in months, or the next question's number. */
const LEAST_REQUEST = 500_00;
const WORDS_AFTER_AMOUNT = /(?<=,\d{3}(?:\.\d\d)?) (?!to\b|or\b|and\b)[a-z ]+$/i;
const REQUEST_IN_WORDS =
  /\b(?:request(?:s|ing)?|seek(?:s|ing)|appl(?:y|ies|ying) for|(?:looking|asking) for)\s(?:(?!up to|from|between)[a-z-]+ ){0,7}(\$ ?[\d,.]*\dk?)\b(?! ?(?:-|–|to) ?\$?\d)/i;

const OWNER_SECTION =
  /^\W*(?:\w+[.:)] )?(?:primary |business |merchant ?\/ ?)?(?:owner(?:s|ship)?|principals?|guarantors?|applicant|borrower|personal)\b[^:]*$/i;
const BUSINESS_SECTION =
  /^\W*(?:\w+[.:)] )?(?:business|company|merchant|funding|financial|loan)\b[^:]{0,20}(?:information|details|request|profile)\b/i;
const OTHER_SECTION =
  /^\W*(?:\w+[.:)] )?(?:landlord|(?:existing|current|open|outstanding) (?:business )?(?:debts?|loans?|advances?|financing)|(?:trade |bank )?references?|bank(?:ing)?|broker|employ(?:er|ment)|authorization)\b[^:]{0,25}$/i;

const MAY_BE_HEADING = new Set(['owner_name', 'has_open_advances', 'unknown']);

type Section = 'business' | 'owner' | 'other';

export function readApplication(pages: FormPage[]): ApplicationFacts {
  const rows = rowsOf(pages, LABELS);
  const sections = sectionsOf(rows);
  const answers = answersOf(rows);
  const entries = answers.filter(({ row }) => sections[row] !== 'other');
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
  for (const key of ['stated_monthly_revenue', 'stated_annual_revenue'] as const) {
    fill(form, key, valuesOf(entries, key), parseWrittenMoney);
  }
  readRequest(form, entries, rows);
  readOpenAdvances(form, answers, rows);
  fill(form, 'ein', valuesOf(entries, 'ein'), parseEin);
  fill(form, 'phone', valuesOf(inBusiness, 'phone'), (text) => (/\d{4}/.test(text) ? parseText(text) : null));
  fill(form, 'email', valuesOf(inBusiness, 'email'), (text) => /\S+@\S+\w/.exec(text)?.[0] ?? null);
  fill(form, 'address', [addressOf(inBusiness, 'address')], parseText);

  const total = form.owners.reduce((sum, owner) => sum + (owner.ownership_percent ?? 0), 0);
  if (total > 100.5) form.doubts.push(`The owners’ shares add up to ${total}%.`);
  if (form.fields.business_name === null && form.fields.dba === null) form.doubts.push(missingDoubt('business_name'));
  form.doubts.push(...scanDoubts(form));
  return form;
}

function readRequest(form: ApplicationFacts, entries: Entry<Key>[], rows: Row<Key>[]): void {
  const parse = (text: string): Cents | null => {
    const amount = parseWrittenMoney(text.replace(WORDS_AFTER_AMOUNT, ''));
    return amount !== null && amount >= LEAST_REQUEST ? amount : null;
  };
  const inWords = rows.flatMap(({ pieces }) =>
    pieces.flatMap((piece) => {
      const text = REQUEST_IN_WORDS.exec(piece.text)?.[1];
      return text ? { ...piece, text } : [];
    }),
  );
  const asked = valuesOf(entries, 'amount_requested');
  // Beside a blank request, a "loan amount" is some other loan's.
  const isLeftBlank = entries.some(
    ({ key, label }) => key === 'amount_requested' && /amount|how much/i.test(label.text),
  );
  const amountsIn = (some: (Printed | null)[]): Cents[] =>
    unique(some.flatMap((each) => (each && parse(each.text)) ?? []));
  const [answers = []] = [asked, isLeftBlank ? [] : valuesOf(entries, 'loan_amount'), inWords].filter(
    (some) => amountsIn(some).length > 0,
  );
  if (amountsIn(answers).length === 1) fill(form, 'amount_requested', answers, parse);
  else form.doubts.push((answers.length > 0 ? unclearDoubt : missingDoubt)('amount_requested'));
}

function readOpenAdvances(form: ApplicationFacts, entries: Entry<Key>[], rows: Row<Key>[]): void {
  const questions = entries.filter(({ key }) => key === 'has_open_advances');
  const followUps = entries.filter(({ row }) =>
    questions.some((question) => row >= question.row && row <= question.row + 4),
  );
  fill(
    form,
    'has_open_advances',
    questions.map((question) => choicesAfter(question, rows)),
    parseYesOrNo,
  );
  fill(
    form,
    'open_advance_balance',
    [...valuesOf(entries, 'open_advance_balance'), ...valuesOf(followUps, 'balance')],
    parseWrittenMoney,
  );
  fill(form, 'open_advance_lenders', valuesOf(followUps, 'open_advance_lenders'), parseText);
  // A balance is an answer too.
  const balance = form.sources.open_advance_balance;
  if (balance && form.fields.has_open_advances === null) {
    form.fields.has_open_advances = form.fields.open_advance_balance ? 'yes' : 'no';
    form.sources.has_open_advances = balance;
  }
}

function sectionsOf(rows: Row<Key>[]): Section[] {
  let section: Section = 'business';
  return rows.map(({ text, pieces }) => {
    const isHeading = pieces.every(({ label }) => label === null || MAY_BE_HEADING.has(label)) && text.length < 70;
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
