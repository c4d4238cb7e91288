import { z } from 'zod';
import { calendarDateSchema } from '../../ledger/dates.ts';

export const businessSchema = z.object({
  name: z.string().nullable().describe('Legal name, from the statements or the application'),
  dba: z.string().nullable().describe('Trading name'),
  address: z.string().nullable().describe('As printed'),
  phone: z.string().nullable().describe('As given'),
  ein: z.string().nullable().describe('Employer identification number'),
  industry: z.string().nullable().describe('As given'),
  started_on: calendarDateSchema.nullable().describe('When it began trading'),
});
export type Business = z.infer<typeof businessSchema>;

export const ownerSchema = z.object({
  name: z.string().describe('Transfers that name this person are the owner’s money'),
  ownership_percent: z.number().nullable().describe('0 to 100'),
});
export type Owner = z.infer<typeof ownerSchema>;

export const earlierSubmissionSchema = z.object({
  book_id: z.string().describe('The other Book'),
  name: z.string().describe('Its name'),
  matched_on: z.array(z.enum(['ein', 'account', 'business_name'])).describe('What the two Books share'),
  history: z.string().nullable().describe('What was decided on it and how that went, worded to follow its name'),
});
export type EarlierSubmission = z.infer<typeof earlierSubmissionSchema>;
