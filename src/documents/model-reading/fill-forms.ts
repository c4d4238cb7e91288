import type { LanguageModel } from 'ai';
import type { z } from 'zod';
import type { DocumentFacts } from '../facts/facts.ts';
import {
  type ApplicationFacts,
  applicantFieldsSchema,
  applicationFieldsSchema,
  blankFields,
  type CreditReportFacts,
  creditFieldsSchema,
  type TaxReturnFacts,
  taxFieldsSchema,
  tradelineFieldsSchema,
} from '../facts/form-facts.ts';
import { outcomeOf } from '../facts/outcome.ts';
import { addUpTradelines } from '../reports/credit/tradelines.ts';
import { type FormPage, formPageOf } from '../reports/fields/form-page.ts';
import { isDoubtAbout } from '../reports/fields/values.ts';
import { TAX_FORMS } from '../reports/tax/tax-lines.ts';
import type { PageText } from '../sources/page-text.ts';
import { maskSsnsWithin } from '../values/ssn.ts';
import { askModel, type ModelReply, type Question } from './ask-model.ts';
import { citationChecker, type Verified } from './printed-values.ts';

export interface FormFilling {
  model: LanguageModel;
  /** The document's words. Asked for only when a form has a gap. */
  pageTexts(): Promise<PageText[]>;
  signal?: AbortSignal | undefined;
}

type Form = TaxReturnFacts | CreditReportFacts | ApplicationFacts;

/** One form, seen alike whatever its kind. */
interface Gaps {
  form: Form;
  about: string;
  schema: z.ZodObject;
  missing: string[];
  /** A list in which the rules found nothing. Its first field names each entry. */
  list: { of: string; schema: z.ZodObject; into: object[] } | null;
}

/** Most lines of most forms are rightly blank. Only the lack of one of these is worth a call. */
const ESSENTIAL =
  /^(?:tax_year|gross_receipts|total_income|adjusted_gross_income|net_profit|ordinary_business_income|score|business_name|amount_requested)$/;
const MAX_FORMS = 8;
const MAX_ENTRIES = 200;
const FOUND_BY_MODEL = 'A model found some values. Each is printed on its page; check that it is the right line.';

function hasFormGaps(facts: DocumentFacts): boolean {
  return gapsIn(facts).length > 0;
}

/**
 * The facts with what rules could not read, where the model can point to it on a page. What the rules did read is
 * never replaced. If the model fails, the form says so and is otherwise as it was.
 */
export async function fillForms(
  facts: DocumentFacts,
  { model, pageTexts, signal }: FormFilling,
): Promise<DocumentFacts> {
  if (!hasFormGaps(facts)) return facts;
  const { tax_returns, credit_reports, applications } = facts;
  const forms = structuredClone({ tax_returns, credit_reports, applications });
  const pages = (await pageTexts()).map((page) => formPageOf(page, null));
  for (const gaps of gapsIn(forms).slice(0, MAX_FORMS)) {
    const own = pages.filter(({ number }) => gaps.form.pages.includes(number));
    try {
      accept(gaps, await askModel(model, questionAbout(gaps, own), signal), own);
    } catch {
      signal?.throwIfAborted();
      gaps.form.doubts.push(
        'The model could not be asked for the values that are missing. Choose Read again to retry.',
      );
    }
  }
  const filled = { ...facts, ...maskSsnsWithin(forms) };
  // An open question about the file is still the reason for its status.
  return facts.needs ? filled : { ...filled, ...outcomeOf(filled) };
}

function gapsIn(facts: Pick<DocumentFacts, 'tax_returns' | 'credit_reports' | 'applications'>): Gaps[] {
  const gaps = [
    ...facts.tax_returns.map(taxGaps),
    ...facts.credit_reports.map(creditGaps),
    ...facts.applications.map(applicationGaps),
  ];
  return gaps.filter(({ missing, list }) => list || missing.some((key) => ESSENTIAL.test(key)));
}

/** The model is never shown a social security number, so it is not asked for one. */
function missingFrom({ fields }: Form): string[] {
  return Object.entries(fields).flatMap(([key, value]) => (value === null && key !== 'ssn' ? key : []));
}

function taxGaps(form: TaxReturnFacts): Gaps {
  const isCompany = !form.form.startsWith('1040');
  const identity = ['tax_year', 'address', ...(isCompany ? ['business_name', 'ein'] : ['taxpayer_name'])];
  const onForm = [...identity, ...TAX_FORMS[form.form].lines.map(({ field }) => field)];
  const missing = missingFrom(form).filter((key) => onForm.includes(key));
  return { form, about: `Form ${form.form}`, schema: taxFieldsSchema, missing, list: null };
}

function creditGaps(form: CreditReportFacts): Gaps {
  const about = `${form.subject === 'business' ? 'business’s' : 'person’s'} credit report${form.bureau ? `, of which only ${form.bureau}’s figures are wanted` : ''}`;
  const isUnread = form.tradelines.length === 0 && form.fields.tradeline_count !== 0;
  const list = isUnread ? { of: 'account', schema: tradelineFieldsSchema, into: form.tradelines } : null;
  return { form, about, schema: creditFieldsSchema, missing: missingFrom(form), list };
}

function applicationGaps(form: ApplicationFacts): Gaps {
  const list = form.owners.length === 0 ? { of: 'owner', schema: applicantFieldsSchema, into: form.owners } : null;
  return { form, about: 'funding application', schema: applicationFieldsSchema, missing: missingFrom(form), list };
}

function questionAbout({ about, schema, missing, list }: Gaps, pages: FormPage[]): Question {
  const described = (of: z.ZodObject, keys: string[]): [string, string][] =>
    keys.map((key) => [key, of.shape[key].description]);
  const listFields =
    list &&
    described(
      list.schema,
      Object.keys(list.schema.shape).filter((key) => key !== 'ssn'),
    );
  return {
    about,
    fields: described(schema, missing),
    list: list && listFields && { of: list.of, fields: listFields },
    pages,
  };
}

function accept({ form, schema, missing, list }: Gaps, reply: ModelReply, pages: FormPage[]): void {
  const verify = citationChecker(pages, Object.values(form.sources), 'form' in form);
  const values = verify(
    schema,
    reply.values.filter(({ field }) => missing.includes(field)),
  );
  for (const [key, { value, source }] of values) {
    Object.assign(form.fields, { [key]: value });
    form.sources[key] = source;
  }
  list?.into.push(
    ...reply.entries.slice(0, MAX_ENTRIES).flatMap((entry) => entryOf(list.schema, verify(list.schema, entry.values))),
  );
  if (values.size === 0 && !list?.into.length) return;

  // What the rules said about finding nothing no longer holds.
  const outdated = list?.into.length ? /^No amounts|^The report counts/ : /^No amounts/;
  form.doubts = [
    ...form.doubts.filter(
      (doubt) => !outdated.test(doubt) && ![...values.keys()].some((key) => isDoubtAbout(key, doubt)),
    ),
    FOUND_BY_MODEL,
  ];
  if (list?.into.length && 'tradelines' in form) addUpTradelines(form);
}

function entryOf(schema: z.ZodObject, values: Map<string, Verified>): object[] {
  const name = values.get(Object.keys(schema.shape)[0] ?? '');
  const read = Object.fromEntries([...values].map(([key, { value }]) => [key, value]));
  return name ? [{ ...blankFields(schema), ...read, source: name.source }] : [];
}
