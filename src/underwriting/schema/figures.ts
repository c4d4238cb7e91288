import { z } from 'zod';
import { calendarDateSchema } from '../../ledger/dates.ts';
import { centsSchema } from '../../ledger/money.ts';

export const unreconciledSchema = z.boolean().describe('Based on a statement that does not add up');

const money = centsSchema.nullable();
const count = z.int().nullable();

/** The same figures describe the Book, a statement, an account and a month. What cannot be known is null. */
export const figuresSchema = z.object({
  total_deposits: money.describe('All credits'),
  total_withdrawals: money.describe('All debits, as a positive number'),
  net_cash_flow: money.describe('Deposits less withdrawals'),
  true_revenue: money.describe('Credits that count as revenue, less deposits that bounced'),
  deposit_count: count.describe('Number of credits'),
  revenue_deposit_count: count.describe('Number of credits that count as revenue'),
  withdrawal_count: count.describe('Number of debits'),
  average_daily_balance: money.describe('Each account’s mean end-of-day balance over its calendar days, added up'),
  lowest_balance: money.describe('Lowest end-of-day balance, summed over accounts'),
  days_negative: count.describe('Calendar days on which any account ends below zero'),
  low_balance_days: count.describe('Calendar days on which the accounts together end below low_balance_threshold'),
  nsf_count: count.describe('Items returned unpaid, each once'),
  overdraft_count: count.describe('Overdraft fees for items that were paid'),
  debt_payments: money.describe('loan_payment debits less those that came back, without excluded positions'),
  debt_to_income: z.number().nullable().describe('debt_payments / true_revenue, as a ratio'),
  days_covered: z.int().describe('Calendar days that a statement covers'),
  unreconciled: unreconciledSchema,
});
export type Figures = z.infer<typeof figuresSchema>;

export const statementFiguresSchema = z.object({
  statement_id: z.string().describe('An id in the account’s statements'),
  account_id: z.string().describe('An id in accounts'),
  period_start: calendarDateSchema.nullable().describe('First day covered'),
  period_end: calendarDateSchema.nullable().describe('Last day covered'),
  in_headline: z.boolean().describe('It is part of the Book’s figures'),
  ...figuresSchema.shape,
});
export type StatementFigures = z.infer<typeof statementFiguresSchema>;

export const accountFiguresSchema = z.object({
  account_id: z.string().describe('An id in accounts'),
  in_headline: z.boolean().describe('It is part of the Book’s figures'),
  ...figuresSchema.shape,
});

export const coverageSchema = z
  .enum(['full', 'partial', 'none'])
  .describe('Whether statements cover every banking day. Only full months enter averages');
export type Coverage = z.infer<typeof coverageSchema>;

export const monthFiguresSchema = z.object({
  month: z.string().describe('YYYY-MM'),
  coverage: coverageSchema,
  ...figuresSchema.shape,
  accounts: z
    .array(
      z.object({
        account_id: z.string().describe('An id in accounts'),
        coverage: coverageSchema,
        closing_balance: money.describe('At the end of the month’s last covered day'),
        ...figuresSchema.shape,
      }),
    )
    .describe('The month for each headline account'),
});
export type MonthFigures = z.infer<typeof monthFiguresSchema>;

export const monthlyAverageSchema = z.object({
  months: z.int().describe('How many full months are averaged'),
  total_deposits: money.describe('A month'),
  total_withdrawals: money.describe('A month'),
  true_revenue: money.describe('A month'),
  debt_payments: money.describe('A month'),
  revenue_deposit_count: z.number().nullable().describe('A month'),
  nsf_count: z.number().nullable().describe('A month'),
  days_negative: z.number().nullable().describe('A month'),
  unreconciled: unreconciledSchema,
});
export type MonthlyAverage = z.infer<typeof monthlyAverageSchema>;

export const dailyBalanceSchema = z.object({
  date: calendarDateSchema.describe('Every calendar day from the first covered to the last'),
  balance: money.describe('Sum over the accounts known that day; null when none is'),
  accounts: z.record(z.string(), centsSchema).describe('End-of-day balance by account id; unknown ones are absent'),
  unreconciled: unreconciledSchema,
});
export type DailyBalance = z.infer<typeof dailyBalanceSchema>;
