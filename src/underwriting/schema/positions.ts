import { z } from 'zod';
import { calendarDateSchema } from '../../ledger/dates.ts';
import { centsSchema } from '../../ledger/money.ts';

export const positionTypeSchema = z
  .enum(['mca', 'term_loan', 'sba', 'line_of_credit', 'lease', 'auto', 'mortgage', 'factoring', 'card', 'collection'])
  .describe('The kind of debt. mca: merchant cash advance');
export type PositionType = z.infer<typeof positionTypeSchema>;

/** These are drawn and repaid at will, so their amounts say little about them. */
export const REVOLVING: readonly PositionType[] = ['line_of_credit', 'card', 'factoring', 'collection'];

export const frequencySchema = z
  .enum(['daily', 'weekly', 'biweekly', 'monthly', 'irregular'])
  .describe('How often it is paid. daily: each banking day');
export type Frequency = z.infer<typeof frequencySchema>;

export const positionStatusSchema = z
  .enum(['active', 'paid_off', 'renewed', 'stopped'])
  .describe('stopped: payments ended with no sign of a payoff. renewed: a new advance replaced it');
export type PositionStatus = z.infer<typeof positionStatusSchema>;

export const scheduleSchema = z.object({
  frequency: frequencySchema,
  amount: centsSchema.describe('Each payment; their median when the amount varies'),
  first_date: calendarDateSchema.describe('First payment on these terms'),
  last_date: calendarDateSchema.describe('Last payment on these terms'),
  payment_count: z.int().describe('Net of returns'),
});
export type Schedule = z.infer<typeof scheduleSchema>;

export const positionSchema = z.object({
  id: z.string().describe('Anchored to one of its transactions'),
  lender: z.string().describe('The registry’s name, or the cleaned name on its rows'),
  type: positionTypeSchema,
  status: positionStatusSchema,
  frequency: frequencySchema,
  found_by: z
    .enum(['registry', 'wording', 'cadence', 'saved_rule', 'person'])
    .describe('cadence: an unknown name, taken for a debt by its pattern alone'),
  reason: z.string().describe('Why it is taken for a debt'),
  currency: z.string().describe('ISO 4217'),
  payment_amount: centsSchema.nullable().describe('The latest regular payment; null before the first'),
  payment_varies: z.boolean().describe('Each payment differs, as when it is a share of sales'),
  payment_count: z.int().describe('Net of returns'),
  total_paid: centsSchema.describe('Net of returns'),
  first_payment_date: calendarDateSchema.nullable().describe('The first in the statements'),
  last_payment_date: calendarDateSchema.nullable().describe('The last in the statements'),
  monthly_payment: centsSchema.nullable().describe('What the latest terms cost in a month'),
  returned_payment_count: z.int().describe('Payments that came back or were refused'),
  missed_payment_dates: z
    .array(calendarDateSchema)
    .describe('Covered banking days when a payment was due and none came'),
  total_disbursed: centsSchema.nullable().describe('Null when the funding is not in the statements'),
  estimated_balance: centsSchema.nullable().describe('An estimate of what is still owed, never a payoff figure'),
  estimate_basis: z.string().nullable().describe('What the estimate assumes'),
  renews_position_id: z.string().nullable().describe('The earlier advance that this one replaced'),
  disbursements: z
    .array(
      z.object({
        transaction_id: z.string().describe('The deposit'),
        date: calendarDateSchema.describe('When it arrived'),
        amount: centsSchema.describe('As received, net of fees'),
      }),
    )
    .describe('Money received from the lender'),
  schedules: z.array(scheduleSchema).describe('Runs of payments on the same terms, oldest first'),
  excluded: z.boolean().describe('A person left it out of the debt figures'),
  unreconciled: z.boolean().describe('Some of its rows are on a statement that does not add up'),
});
export type Position = z.infer<typeof positionSchema>;
