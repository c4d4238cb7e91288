import type { Parsed } from '../../api/types.ts';
import { formatDate, formatMoney, labelOf, UNKNOWN } from '../../ui/format.ts';

export type TaxReturn = Parsed['tax_returns'][number];
export type CreditReport = Parsed['credit_reports'][number];
export type Application = Parsed['applications'][number];
export type Form = TaxReturn | CreditReport | Application;
export type Value = string | number | null;
export type FieldSource = Form['sources'][string];

type KindOfValue = 'money' | 'whole' | 'percent' | 'date' | 'text';

const TEXT =
  /^(?:\w*name|address|ein|ssn|creditor|type|status|title|dba|phone|email|website|entity_type|industry|start_date|use_of_funds|open_advance_lenders|label)$/;

export const CHOICES = new Map([
  ['has_open_advances', ['yes', 'no']],
  ['frequency', ['daily', 'weekly', 'biweekly', 'monthly', 'quarterly', 'yearly']],
]);

const LABELS = new Map([
  ['ssn', 'SSN'],
  ['ownership_percent', 'Share'],
  ['start', 'First day'],
  ['end', 'End date'],
]);

/** Any other key is money, as the columns of a report are, whatever their headings. */
export function kindOf(key: string): KindOfValue {
  if (TEXT.test(key) || CHOICES.has(key)) return 'text';
  if (/^(?:tax_year|score|\w+_count)$/.test(key)) return 'whole';
  if (key === 'ownership_percent') return 'percent';
  return /^(?:report_date|start|end)$/.test(key) ? 'date' : 'money';
}

export function fieldLabel(key: string): string {
  return LABELS.get(key) ?? labelOf(key);
}

export function formatValue(key: string, value: Value): string {
  if (value === null) return UNKNOWN;
  const kind = kindOf(key);
  if (kind === 'money') return formatMoney(Number(value), 'USD', Number.isInteger(value) ? 'whole' : 'exact');
  if (kind === 'date') return formatDate(String(value));
  if (CHOICES.has(key)) return labelOf(String(value));
  return kind === 'percent' ? `${value}%` : String(value);
}

const OF_COMPANIES = /officer_compensation|total_deductions|ordinary_business_income/;
const OF_PEOPLE = /taxpayer_name|ssn|^business_income|adjusted_gross_income|^gross_income|total_expenses/;
const NOT_ON_FORM: Record<TaxReturn['form'], RegExp[]> = {
  '1040': [
    OF_COMPANIES,
    /business_name|ein|receipts|returns|cost|profit|^gross_income|rent|interest|depreciation|expenses/,
  ],
  '1040 Schedule C': [OF_COMPANIES, /^business_income|total_income|adjusted_gross_income|taxable_income|total_tax/],
  '1120': [OF_PEOPLE, /ordinary_business_income/],
  '1120-S': [OF_PEOPLE, /taxable_income|total_tax|net_profit/],
  '1065': [OF_PEOPLE, /taxable_income|total_tax|net_profit/],
};

/** All returns share one set of fields, and each prints only some of them. */
export function fieldsOf(form: Form): Record<string, Value> {
  const absent = 'form' in form ? NOT_ON_FORM[form.form] : [];
  const isOnForm = ([key, value]: [string, Value]): boolean =>
    value !== null || !absent.some((names) => names.test(key));
  return Object.fromEntries(Object.entries(form.fields).filter(isOnForm));
}

export function titleOf(form: Form): string {
  if ('form' in form) return `Form ${form.form}${form.fields.tax_year ? `, ${form.fields.tax_year}` : ''}`;
  if (!('bureau' in form)) return 'Application';
  return `${form.subject === 'business' ? 'Business credit' : 'Credit'} report${form.bureau ? `, ${form.bureau}` : ''}`;
}
