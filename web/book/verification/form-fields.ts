import type { Parsed } from '../../api/types.ts';
import { formatDate, formatMoney, labelOf, UNKNOWN } from '../../ui/format.ts';

export type TaxReturn = Parsed['tax_returns'][number];
export type CreditReport = Parsed['credit_reports'][number];
export type Application = Parsed['applications'][number];
export type Form = TaxReturn | CreditReport | Application;
export type Value = string | number | null;
export type FieldSource = Form['sources'][string];

type KindOfValue = 'money' | 'whole' | 'percent' | 'date' | 'text';

const MONEY =
  /wages|income|_tax$|receipts|returns_and|cost_of|profit|compensation|^rent|^interest|depreciation|deductions|expenses|balance|payment|limit|past_due|amount|revenue/;

export function kindOf(key: string): KindOfValue {
  if (MONEY.test(key)) return 'money';
  if (/^tax_year|^score|_count$/.test(key)) return 'whole';
  if (key === 'ownership_percent') return 'percent';
  return key === 'report_date' ? 'date' : 'text';
}

export function fieldLabel(key: string): string {
  return { ssn: 'SSN', ownership_percent: 'Share' }[key] ?? labelOf(key);
}

export function formatValue(key: string, value: Value): string {
  if (value === null) return UNKNOWN;
  const kind = kindOf(key);
  if (kind === 'money') return formatMoney(Number(value), 'USD', Number.isInteger(value) ? 'whole' : 'exact');
  if (kind === 'date') return formatDate(String(value));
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
  return 'bureau' in form ? `Credit report${form.bureau ? `, ${form.bureau}` : ''}` : 'Application';
}
