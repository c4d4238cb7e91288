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

export function titleOf(form: Form): string {
  if ('form' in form) return `Form ${form.form}${form.fields.tax_year ? `, ${form.fields.tax_year}` : ''}`;
  return 'bureau' in form ? `Credit report${form.bureau ? `, ${form.bureau}` : ''}` : 'Application';
}
