import { z } from 'zod';
import { bookEditSchema, dealStatusSchema, keyFiguresSchema } from '../../books/schemas.ts';
import { listedOfferSchema } from '../offers/offers.ts';

export const decidedStatusSchema = dealStatusSchema.extract(['approved', 'declined', 'funded']);
export type DecidedStatus = z.infer<typeof decidedStatusSchema>;

export const newDecisionSchema = z.object({
  deal_status: decidedStatusSchema,
  reason: z.string().trim().max(2000).optional().describe('Why. Needed to approve or fund despite an exception'),
  decline_reasons: bookEditSchema.shape.decline_reasons.describe('A decline needs at least one'),
  offer_id: z
    .string()
    .nullable()
    .optional()
    .describe('By default the offer that was approved, or else the only one that was sent'),
  program: z.string().max(200).optional().describe('Without an offer, which names its own'),
  data_version: z.string().optional().describe('The Book’s, as the person saw it. Refused if it has changed since'),
});
export type NewDecision = z.infer<typeof newDecisionSchema>;

export const decisionSchema = z.object({
  id: z.string(),
  deal_status: decidedStatusSchema,
  decided_at: z.string().describe('On a record made at an upgrade, when the Book had last changed'),
  decided_by: z.string().nullable().describe('Null on a record made at an upgrade'),
  seconded_by: z.string().nullable().describe('The second approver'),
  reason: z.string().nullable(),
  decline_reasons: z.array(z.string()),
  exceptions: z.array(z.string()).describe('What stood against approving it'),
  notes: z.string().describe('The Book’s, at the time'),
  program: z.string(),
  offer: listedOfferSchema.nullable(),
  figures: keyFiguresSchema.describe('As they stood'),
  product_version: z.string(),
  at_upgrade: z
    .boolean()
    .describe('Decided before records were kept. `figures` are those stored then; the data is from the upgrade'),
  in_force: z.boolean().describe('The deal’s summary, workbook, list row and Salesforce record come from it'),
});
export type Decision = z.infer<typeof decisionSchema>;
