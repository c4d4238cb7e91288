import { z } from 'zod';
import type { BookRow } from '../books/book-row.ts';
import { digestOf } from '../books/data/data-parts.ts';
import { loadBook } from '../books/load-book.ts';
import { dealStatusSchema } from '../books/schemas.ts';
import type { Platform } from '../platform/platform.ts';
import { readSetting } from '../platform/settings.ts';
import { fitPrograms, programFitSchema } from '../underwriting/programs.ts';
import { approvalRequestSchema, approvalSettings, findApprovalRequest } from './decisions/approvals.ts';
import { listDecisions } from './decisions/decisions.ts';
import { decisionSchema } from './decisions/schemas.ts';
import { listedOfferSchema, listOffers } from './offers/offers.ts';
import { listOutcomes, outcomeSchema } from './outcomes.ts';

export const dealSchema = z.object({
  deal_status: dealStatusSchema,
  programs: z.array(programFitSchema).describe('The live Book against each program, the default first'),
  offers: z.array(listedOfferSchema).describe('Saved offers, oldest first'),
  decisions: z.array(decisionSchema).describe('Oldest first'),
  ...approvalSettings.schema.shape,
  approval_request: approvalRequestSchema.nullable().describe('An approval that waits for a second person'),
  outcomes: z.array(outcomeSchema).describe('Of a funded deal. The last holds'),
});
export type Deal = z.infer<typeof dealSchema>;

export async function viewDeal(platform: Platform, book: BookRow): Promise<Deal> {
  const { db } = platform;
  const { data, policy } = await loadBook(platform, book);
  return {
    deal_status: book.deal_status,
    programs: fitPrograms(data, policy),
    offers: await listOffers(db, book),
    decisions: await listDecisions(platform, book),
    ...(await readSetting(platform, book.organisation_id, approvalSettings)),
    approval_request: await findApprovalRequest(db, book, digestOf(data)),
    outcomes: await listOutcomes(db, book),
  };
}
