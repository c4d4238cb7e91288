import { z } from 'zod';
import {
  applicantFieldsSchema,
  applicationFieldsSchema,
  creditFieldsSchema,
  type FieldSource,
  isMoney,
  taxFieldsSchema,
  tradelineFieldsSchema,
} from '../../documents/facts/form-facts.ts';
import { outcomeOf, papersOf } from '../../documents/facts/outcome.ts';
import { isDoubtAbout, parseEin } from '../../documents/reports/fields/values.ts';
import { maskedSsn, maskSsns } from '../../documents/values/ssn.ts';
import { type Cents, moneyInputSchema, sumOf } from '../../ledger/money.ts';
import type { ReadDocument } from '../assembly/readings.ts';
import type { BookDocument } from '../schema/ledger.ts';
import type { Application, BookForms, CreditReport, FinancialReport, TaxReturn } from '../schema/papers.ts';
import { correctReport, placeReports } from './financial-reports.ts';

/** The fields of the correction that overrides one value of a form. */
export const formCorrectionShape = {
  form_id: z.string().max(200).describe('The id of a tax return, credit report, application or financial report'),
  field: z
    .string()
    .max(80)
    .describe(
      'A key of its `fields`, or a path such as `tradelines.2.balance`, `owners.0.name`, `periods.1.end`, `lines.4.balance`. Clearing `doubts` marks the form as checked',
    ),
  value: z
    .union([z.number(), z.string().max(500), z.null()])
    .describe('Money in currency units; null clears the value'),
};
export type FormCorrection = z.infer<z.ZodObject<typeof formCorrectionShape>>;

type Form = TaxReturn | CreditReport | Application;
type Fields = Record<string, unknown>;

/** The Book's forms with a person's corrections applied, and the ids of corrections that no longer fit any. */
export function collectForms(
  documents: readonly ReadDocument[],
  corrections: readonly { id: string; correction: FormCorrection }[],
): { forms: BookForms; lost: string[] } {
  const forms: BookForms = {
    tax_returns: documents.flatMap(({ id, facts }) => placeInBook(id, 'tax', facts.tax_returns)),
    credit_reports: documents.flatMap(({ id, facts }) => placeInBook(id, 'credit', facts.credit_reports)),
    applications: documents.flatMap(({ id, facts }) => placeInBook(id, 'application', facts.applications)),
    financial_reports: documents.flatMap(({ id, facts }) => placeReports(id, facts.financial_reports)),
  };
  const lost = corrections.filter(({ correction }) => applyCorrection(forms, correction) !== null).map(({ id }) => id);
  return { forms, lost };
}

function everyForm(forms: BookForms): (Form | FinancialReport)[] {
  return [...forms.applications, ...forms.tax_returns, ...forms.credit_reports, ...forms.financial_reports];
}

/** A document's status follows the doubts that corrections have left on its forms. */
export function withCorrectedDoubts(
  document: BookDocument,
  read: readonly ReadDocument[],
  forms: BookForms,
): BookDocument {
  const facts = read.find(({ id }) => id === document.id)?.facts;
  const doubts = everyForm(forms).flatMap((form) => (form.document_id === document.id ? form.doubts : []));
  const asRead = facts ? papersOf(facts).flatMap((paper) => paper.doubts) : [];
  const isChanged = doubts.toSorted().join() !== asRead.toSorted().join();
  if (!facts || !isChanged || document.excluded || document.needs || document.message !== facts.message)
    return document;
  const { status, message } = outcomeOf(facts, [], doubts);
  return { ...document, status, message };
}

/** Why a correction cannot be applied, or null when it can. */
export function formCorrectionProblem(forms: BookForms, correction: FormCorrection): string | null {
  const { tax_returns, credit_reports, applications, financial_reports } = forms;
  return applyCorrection(structuredClone({ tax_returns, credit_reports, applications, financial_reports }), correction);
}

export function describeFormCorrection({ field, value }: FormCorrection): string {
  if (field === 'doubts') return 'Marked a form as checked';
  const label = field.replace(/s\.(\d+)\./, (_, index) => ` ${Number(index) + 1} `).replaceAll('_', ' ');
  return value === null ? `Cleared ${label} on a form` : `Set ${label} to ${value} on a form`;
}

/** Corrections are stored and audited, so a full number must not get that far. */
export function maskFormCorrection<Correction extends FormCorrection>(correction: Correction): Correction {
  const { field, value } = correction;
  if (value === null) return correction;
  if (field.endsWith('ssn')) return { ...correction, value: maskedSsn(String(value)) ?? '' };
  return typeof value === 'string' ? { ...correction, value: maskSsns(value) } : correction;
}

type InBook<Facts> = Omit<Facts, 'sources'> & Pick<Form, 'id' | 'document_id' | 'sources'>;

function placeInBook<Facts extends { pages: number[]; sources: Record<string, FieldSource> }>(
  document_id: string,
  kind: string,
  forms: Facts[],
): InBook<Facts>[] {
  return forms.map((facts, index) => {
    const page = facts.pages[0];
    const onPage = forms.slice(0, index).filter((other) => other.pages[0] === page).length;
    const sources = Object.entries(facts.sources).map(([field, source]) => [field, { document_id, ...source }]);
    return {
      id: `${document_id}-${kind}-${page}-${onPage + 1}`,
      document_id,
      ...structuredClone(facts),
      sources: Object.fromEntries(sources),
    };
  });
}

function applyCorrection(forms: BookForms, { form_id, field, value }: FormCorrection): string | null {
  const form = everyForm(forms).find(({ id }) => id === form_id);
  if (!form) return 'This Book has no such form.';
  if (field === 'doubts' && value === null) {
    form.doubts = [];
    return null;
  }
  if ('periods' in form) return correctReport(form, field, value);
  const target = targetOf(form, field);
  if (!target || !Object.hasOwn(target.schema.shape, target.key)) return `This form has no field “${field}”.`;

  const parsed = parseValue(target.schema.shape[target.key], target.key, value);
  if (!parsed.success) return `That is not a valid ${target.key.replaceAll('_', ' ')}.`;
  target.fields[target.key] = parsed.data;
  const { unsure: _settled, ...place } = form.sources[field] ?? {};
  form.sources[field] = { ...place, document_id: form.document_id, read_by: 'person' };
  form.doubts = form.doubts.filter((doubt) => !isDoubtAbout(field, doubt));
  if ('tradelines' in form) addUpAgain(form);
  return null;
}

function targetOf(form: Form, field: string): { fields: Fields; schema: z.ZodObject; key: string } | null {
  const [, list, index, key = ''] = /^(tradelines|owners)\.(\d+)\.(\w+)$/.exec(field) ?? [];
  if (!list) {
    const schema = 'form' in form ? taxFieldsSchema : 'bureau' in form ? creditFieldsSchema : applicationFieldsSchema;
    return { fields: form.fields, schema, key: field };
  }
  const tradeline = list === 'tradelines' && 'tradelines' in form && form.tradelines[Number(index)];
  if (tradeline) return { fields: tradeline, schema: tradelineFieldsSchema, key };
  const owner = list === 'owners' && 'owners' in form && form.owners[Number(index)];
  return owner ? { fields: owner, schema: applicantFieldsSchema, key } : null;
}

function parseValue(schema: z.ZodType, key: string, value: FormCorrection['value']): z.ZodSafeParseResult<unknown> {
  if (value === null) return schema.safeParse(null);
  if (key === 'ssn') return z.string().safeParse(maskedSsn(String(value)));
  if (key === 'ein') return z.string().safeParse(parseEin(String(value)));
  return (isMoney(schema) ? moneyInputSchema : schema).safeParse(value);
}

/** Totals that the report does not print follow its corrected tradelines. */
function addUpAgain({ fields, sources, tradelines }: CreditReport): void {
  const total = (key: 'balance' | 'monthly_payment'): Cents => sumOf(tradelines, (line) => (line[key] ?? 0) as Cents);
  if (sources.total_balance?.read_by === 'computed') fields.total_balance = total('balance');
  if (sources.total_monthly_payment?.read_by === 'computed') fields.total_monthly_payment = total('monthly_payment');
}
