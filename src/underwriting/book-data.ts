import { z } from 'zod';
import { correctionOutcomeSchema } from './corrections.ts';
import { analyticsSchema } from './schema/analytics.ts';
import {
  accountSchema,
  bookDocumentSchema,
  returnedItemSchema,
  transactionSchema,
  warningSchema,
} from './schema/ledger.ts';
import { businessSchema, earlierSubmissionSchema, ownerSchema } from './schema/merchant.ts';
import {
  applicationSchema,
  creditReportSchema,
  emailSchema,
  financialReportSchema,
  tamperingSchema,
  taxReturnSchema,
  webResearchSchema,
} from './schema/papers.ts';
import { positionSchema } from './schema/positions.ts';
import { modelViewSchema } from './schema/questions.ts';

export * from './schema/analytics.ts';
export * from './schema/figures.ts';
export * from './schema/ledger.ts';
export * from './schema/merchant.ts';
export * from './schema/positions.ts';
export * from './schema/questions.ts';
export * from './schema/screening.ts';
export * from './schema/tags.ts';

export const parsedSchema = z.object({
  business: businessSchema.describe('The borrower'),
  owners: z.array(ownerSchema).describe('From the address block of the statements, and from the application'),
  web_research: webResearchSchema.nullable().describe('What the web says of the business; null until it is searched'),
  applications: z.array(applicationSchema).describe('Funding applications'),
  documents: z.array(bookDocumentSchema).describe('Every file in the Book'),
  accounts: z.array(accountSchema).describe('Bank, card and loan accounts, with their statements'),
  transactions: z.array(transactionSchema).describe('Every posted row once, oldest first'),
  returned_items: z.array(returnedItemSchema).describe('Items that the bank refused, also those that never posted'),
  positions: z.array(positionSchema).describe('Debts found in the rows'),
  tax_returns: z.array(taxReturnSchema).describe('Tax returns'),
  credit_reports: z.array(creditReportSchema).describe('Credit reports'),
  financial_reports: z
    .array(financialReportSchema)
    .describe('The borrower’s own accounts, debt schedules, aging reports and card-processor statements'),
  emails: z.array(emailSchema).describe('The messages that documents came in'),
  tampering: z.array(tamperingSchema).describe('Signs of alteration, for each document'),
  warnings: z.array(warningSchema).describe('What shows only across files: repeats, gaps and broken balances'),
  corrections: z
    .array(correctionOutcomeSchema)
    .describe('What people changed, oldest first, and whether it still fits'),
  model_views: z.array(modelViewSchema).describe('What a model made of open questions. It settles none'),
  earlier_submissions: z.array(earlierSubmissionSchema).describe('Other Books that seem to be of the same merchant'),
});
export type Parsed = z.infer<typeof parsedSchema>;

export const bookDataSchema = z.object({
  parsed: parsedSchema.describe('What the documents say, tagged and corrected'),
  analytics: analyticsSchema.describe('What is computed from it'),
});
export type BookData = z.infer<typeof bookDataSchema>;
