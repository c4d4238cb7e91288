import { z } from 'zod';
import { calendarDateSchema } from '../../ledger/dates.ts';
import { centsSchema } from '../../ledger/money.ts';
import { fieldSourceSchema } from './form-facts.ts';

export const reportKindSchema = z.enum([
  'profit_and_loss',
  'balance_sheet',
  'debt_schedule',
  'receivables_aging',
  'processor_statement',
]);
export type ReportKind = z.infer<typeof reportKindSchema>;

const money = (meaning: string): z.ZodNullable<typeof centsSchema> => centsSchema.nullable().describe(meaning);

/** The headline fields of each kind. Costs and debts are positive, however they are printed. */
export const REPORT_FIELDS = {
  profit_and_loss: {
    revenue: money('P&L: sales after returns, without other income'),
    cost_of_goods_sold: money('P&L: cost of sales'),
    gross_profit: money('P&L: revenue less cost of sales'),
    operating_expenses: money('P&L: without cost of sales'),
    operating_income: money('P&L: before other income and expenses'),
    interest_expense: money('P&L: interest paid'),
    depreciation: money('P&L: with amortization'),
    income_tax: money('P&L: tax on profit'),
    net_income: money('P&L: negative for a loss'),
  },
  balance_sheet: {
    cash: money('Balance sheet: cash and bank accounts'),
    accounts_receivable: money('Balance sheet: owed by customers'),
    current_assets: money('Balance sheet'),
    total_assets: money('Balance sheet'),
    current_liabilities: money('Balance sheet'),
    total_liabilities: money('Balance sheet: without equity'),
    total_equity: money('Balance sheet: negative for a deficit'),
  },
  debt_schedule: {
    total_balance: money('Debt schedule: owed on all debts'),
    total_monthly_payment: money('Debt schedule: all payments, for a month'),
  },
  receivables_aging: {
    total: money('Aging: owed by all customers'),
    current: money('Aging: not yet due, or in the first bucket'),
    over_90_days: money('Aging: in the buckets past 90 days'),
  },
  processor_statement: {
    gross_volume: money('Processor: card sales before refunds and fees'),
    refunds: money('Processor'),
    chargebacks: money('Processor'),
    fees: money('Processor'),
    net_deposits: money('Processor: paid to the bank'),
  },
} satisfies Record<ReportKind, z.ZodRawShape>;

export const reportFieldsSchema = z
  .object({
    ...REPORT_FIELDS.profit_and_loss,
    ...REPORT_FIELDS.balance_sheet,
    ...REPORT_FIELDS.debt_schedule,
    ...REPORT_FIELDS.receivables_aging,
    ...REPORT_FIELDS.processor_statement,
  })
  .partial();
export type ReportFields = z.infer<typeof reportFieldsSchema>;
export type ReportField = keyof ReportFields;

export const periodFieldsSchema = z.object({
  start: calendarDateSchema.nullable().describe('Null for a report as of one day'),
  end: calendarDateSchema.nullable().describe('The last day, or the day it is as of'),
});

export const reportPeriodSchema = z.object({
  label: z.string().describe('The heading of its column'),
  ...periodFieldsSchema.shape,
  headline: z.boolean().describe('The total column, or else the latest'),
  fields: reportFieldsSchema.describe('Only those of the report’s kind. Null where it does not say'),
  sources: z.record(z.string(), fieldSourceSchema).describe('Where each is printed'),
});
export type ReportPeriod = z.infer<typeof reportPeriodSchema>;

export const lineValueSchema = z.object({
  column: z
    .string()
    .describe('A period’s label; an aging bucket or `total`; or a debt’s `balance`, `payment` or `original_amount`'),
  amount: centsSchema.describe('With the sign that is printed'),
  source: fieldSourceSchema,
});
export type LineValue = z.infer<typeof lineValueSchema>;

export const reportLineSchema = z.object({
  label: z.string().describe('The account, creditor or customer, as printed'),
  role: z.enum(['heading', 'item', 'total']).describe('Add up only items'),
  frequency: z
    .enum(['daily', 'weekly', 'biweekly', 'monthly', 'quarterly', 'yearly'])
    .optional()
    .describe('How often a debt’s payment is due'),
  values: z.array(lineValueSchema),
  source: fieldSourceSchema,
});
export type ReportLine = z.infer<typeof reportLineSchema>;

export const financialReportFactsSchema = z.object({
  kind: reportKindSchema,
  scale: z.int().describe('1000 if it is printed in thousands. Every amount here is multiplied already'),
  periods: z.array(reportPeriodSchema).describe('Its columns of actual figures'),
  lines: z.array(reportLineSchema).describe('In the order printed'),
  pages: z.array(z.int()).describe('The pages it is printed on'),
  doubts: z.array(z.string()).describe('Lines that do not add up, and anything else to check against the page'),
});
export type FinancialReportFacts = z.infer<typeof financialReportFactsSchema>;

export function blankReportFields(kind: ReportKind): ReportFields {
  return Object.fromEntries(Object.keys(REPORT_FIELDS[kind]).map((key) => [key, null]));
}

export function valueIn({ values }: ReportLine, column: string): LineValue | undefined {
  return values.find((value) => value.column === column);
}
