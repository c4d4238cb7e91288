import { z } from 'zod';
import { calendarDateSchema } from '../../ledger/dates.ts';
import { centsSchema } from '../../ledger/money.ts';
import { placeSchema } from './source.ts';

export const fieldSourceSchema = z.object({
  ...placeSchema.shape,
  read_by: z
    .enum(['text', 'form_field', 'ocr', 'model', 'computed', 'person'])
    .describe('computed: added up or counted from the lines listed. person: corrected by hand'),
  unsure: z.boolean().optional().describe('OCR found it hard to read'),
});
export type FieldSource = z.infer<typeof fieldSourceSchema>;

const money = (meaning: string): z.ZodNullable<typeof centsSchema> => centsSchema.nullable().describe(meaning);
const text = (meaning: string): z.ZodNullable<z.ZodString> => z.string().nullable().describe(meaning);
const whole = (meaning: string): z.ZodNullable<z.ZodInt> => z.int().nullable().describe(meaning);
const ssn = text('Social security number, masked to its last four digits');

const printedForm = {
  pages: z.array(z.int()).describe('The pages it is printed on'),
  sources: z.record(z.string(), fieldSourceSchema).describe('Where each field that has a value is printed'),
  doubts: z.array(z.string()).describe('Lines that do not add up, and anything else to check against the page'),
};

export const taxFormSchema = z.enum(['1040', '1040 Schedule C', '1120', '1120-S', '1065']);
export type TaxForm = z.infer<typeof taxFormSchema>;

export const taxFieldsSchema = z.object({
  tax_year: whole('The year that the return covers'),
  taxpayer_name: text('The person who files a 1040, or the proprietor on Schedule C'),
  business_name: text('The business that the return is for'),
  address: text('The address on the return'),
  ein: text('Employer identification number'),
  ssn,
  wages: money('1040: wages received. Business forms: salaries and wages paid'),
  business_income: money('1040: business income or loss, where the form or its Schedule 1 prints it'),
  total_income: money('Total income'),
  adjusted_gross_income: money('1040: adjusted gross income'),
  taxable_income: money('1040 and 1120: taxable income'),
  total_tax: money('1040 and 1120: total tax'),
  gross_receipts: money('Gross receipts or sales, before returns'),
  returns_and_allowances: money('Returns and allowances'),
  net_receipts: money('Gross receipts less returns and allowances'),
  cost_of_goods_sold: money('Cost of goods sold'),
  gross_profit: money('Gross profit'),
  gross_income: money('Schedule C: gross income'),
  officer_compensation: money('Compensation of officers; on 1065, guaranteed payments to partners'),
  rent: money('Rent paid'),
  interest: money('Interest paid'),
  depreciation: money('Depreciation'),
  total_deductions: money('1120, 1120-S and 1065: total deductions'),
  total_expenses: money('Schedule C: total expenses before business use of the home'),
  ordinary_business_income: money('1120-S and 1065: ordinary business income or loss'),
  net_profit: money('Schedule C: net profit or loss. 1120: taxable income before loss carryovers'),
});
export type TaxFields = z.infer<typeof taxFieldsSchema>;

export const taxReturnFactsSchema = z.object({
  form: taxFormSchema.describe('A Schedule C is listed apart from its 1040'),
  fields: taxFieldsSchema.describe('Null where the line is blank, unreadable or not on this form'),
  ...printedForm,
});
export type TaxReturnFacts = z.infer<typeof taxReturnFactsSchema>;

export const tradelineFieldsSchema = z.object({
  creditor: z.string().describe('As the report prints it'),
  type: text('Kind of account, in the report’s words'),
  status: text('Account or payment status, in the report’s words'),
  balance: money('Amount owed, as a positive number'),
  credit_limit: money('Credit limit or original amount'),
  monthly_payment: money('Scheduled monthly payment'),
  past_due: money('Amount past due'),
});

export const tradelineSchema = z.object({
  ...tradelineFieldsSchema.shape,
  source: fieldSourceSchema.describe('Where it is printed in the report’s document'),
});
export type Tradeline = z.infer<typeof tradelineSchema>;

export const creditFieldsSchema = z.object({
  subject_name: text('The person or business that the report is about'),
  address: text('The subject’s current address'),
  ssn,
  report_date: calendarDateSchema.nullable().describe('The day the report was pulled'),
  score: whole('Credit score'),
  tradeline_count: whole('Accounts on the report'),
  total_balance: money('Owed on all accounts'),
  total_monthly_payment: money('Monthly payments on all accounts'),
  inquiry_count: whole('Credit inquiries'),
  public_record_count: whole('Bankruptcies, liens and judgments'),
});

export const creditReportFactsSchema = z.object({
  bureau: text('A three-bureau report gives one entry for each bureau; never add them together'),
  subject: z.enum(['person', 'business']).optional().describe('Whose it is. A business’s score has another scale'),
  fields: creditFieldsSchema.describe('Null where the report does not say'),
  tradelines: z.array(tradelineSchema).describe('The accounts that the report lists'),
  ...printedForm,
});
export type CreditReportFacts = z.infer<typeof creditReportFactsSchema>;

export const applicantFieldsSchema = z.object({
  name: z.string().describe('Full name'),
  title: text('Role in the business'),
  ownership_percent: z.number().min(0).max(100).nullable().describe('Share of the business, from 0 to 100'),
  address: text('Home address'),
  ssn,
});

export const applicantSchema = z.object({
  ...applicantFieldsSchema.shape,
  source: fieldSourceSchema.describe('Where the name is printed in the application’s document'),
});
export type Applicant = z.infer<typeof applicantSchema>;

export const applicationFieldsSchema = z.object({
  business_name: text('Legal name'),
  dba: text('Trading name'),
  address: text('Business address'),
  phone: text('Business phone'),
  email: text('Business email'),
  website: text('Business website'),
  ein: text('Employer identification number'),
  entity_type: text('LLC, corporation and so on'),
  industry: text('What the business does'),
  start_date: text('When the business began, as written'),
  amount_requested: money('Funding asked for'),
  use_of_funds: text('What the money is for'),
  stated_monthly_revenue: money('Monthly revenue as the applicant states it'),
  stated_annual_revenue: money('Yearly revenue as the applicant states it'),
  has_open_advances: z.enum(['yes', 'no']).nullish().describe('The answer to “any open advances or loans?”'),
  open_advance_lenders: z.string().nullish().describe('Whom the applicant says they are with'),
  open_advance_balance: centsSchema.nullish().describe('What the applicant says is owed on them'),
});

export const applicationFactsSchema = z.object({
  fields: applicationFieldsSchema.describe('Null where the application does not say'),
  owners: z.array(applicantSchema).describe('Owners that the application names'),
  ...printedForm,
});
export type ApplicationFacts = z.infer<typeof applicationFactsSchema>;

/** Every field of a form, unread. */
export function blankFields<Schema extends z.ZodObject>(schema: Schema): z.output<Schema> {
  return Object.fromEntries(Object.keys(schema.shape).map((key) => [key, null])) as z.output<Schema>;
}

export function isMoney(schema: z.ZodType): boolean {
  const isWrapped = schema instanceof z.ZodNullable || schema instanceof z.ZodOptional;
  return isWrapped ? isMoney(schema.unwrap() as z.ZodType) : schema.meta()?.format === 'money';
}
