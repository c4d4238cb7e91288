import { z } from 'zod';
import { centsSchema } from '../../ledger/money.ts';
import { retagSchema } from '../corrections.ts';
import { tagSchema } from './tags.ts';

const rangeSchema = z.object({
  low: centsSchema.nullable().describe('With every open question going the way that lowers it'),
  high: centsSchema.nullable().describe('With every open question going the way that raises it'),
});
export type Range = z.infer<typeof rangeSchema>;

export const rangesSchema = z.object({
  true_revenue: rangeSchema.describe('Of true_revenue'),
  debt_payments: rangeSchema.describe('Of debt_payments'),
  monthly_revenue: rangeSchema.describe('Of monthly_average.true_revenue'),
});
export type Ranges = z.infer<typeof rangesSchema>;

export const answerSchema = z.object({
  label: z.string().describe('The answer in a few words'),
  assumed: z.boolean().describe('The figures take this answer for now'),
  corrections: z.array(retagSchema).describe('Send these to give the answer'),
});
export type Answer = z.infer<typeof answerSchema>;

export const modelViewSchema = z.object({
  question_id: z.string().describe('The question that it was asked'),
  transaction_ids: z.array(z.string()).describe('The rows that it was shown'),
  tag: tagSchema,
  reason: z.string().describe('In the model’s words'),
  model: z.string().describe('The model’s name'),
});
export type ModelView = z.infer<typeof modelViewSchema>;

export const questionSchema = z.object({
  id: z.string().describe('The same for as long as the party is in doubt'),
  text: z.string().describe('The question, to be answered yes or no'),
  reason: z.string().describe('Why it is asked'),
  counterparty: z.string().nullable().describe('Null when the rows name nobody'),
  transaction_ids: z.array(z.string()).describe('The rows that the answer tags'),
  effect: centsSchema.describe('How far the answer moves true revenue and debt payments'),
  decisive: z.boolean().describe('The answer, alone or with the other open ones, could change the screening'),
  answers: z.array(answerSchema).describe('Yes, then no'),
});
export type Question = z.infer<typeof questionSchema>;

export const settlementShape = {
  settled: z.boolean().describe('False while a decisive question is open'),
  condition: z.string().nullable().describe('What an unsettled result rests on, worded to follow it: “Pass, if …”'),
};
