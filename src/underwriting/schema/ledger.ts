import { z } from 'zod';
import { documentFactsSchema, documentKindSchema, documentStatusSchema } from '../../documents/facts/facts.ts';
import { sourceSchema } from '../../documents/facts/source.ts';
import { gapSchema, readBySchema } from '../../documents/facts/statement-facts.ts';
import { accountTypeSchema } from '../../ledger/accounts.ts';
import { calendarDateSchema } from '../../ledger/dates.ts';
import { centsSchema } from '../../ledger/money.ts';
import { categorySchema, rowMetricSchema, tagSchema } from './tags.ts';

export const bookDocumentSchema = z.object({
  id: z.string().describe('What a source’s document_id refers to'),
  name: z.string().describe('The file name'),
  kind: documentKindSchema.describe('What the file mainly holds'),
  format: z.string().describe('Found by content: pdf, image, csv, xlsx, ofx and so on'),
  status: documentStatusSchema,
  message: z.string().nullable().describe('Why the status is not read, and the next step'),
  needs: documentFactsSchema.shape.needs.describe('What a person must supply before it can be read'),
  page_count: z.int().describe('0 for an export'),
  excluded: z.boolean().describe('A person left it out of every figure'),
});
export type BookDocument = z.infer<typeof bookDocumentSchema>;

export const statementSchema = z.object({
  id: z.string().describe('Stable across readings'),
  document_id: z.string().describe('The file it was read from'),
  period_start: calendarDateSchema.nullable().describe('First day covered'),
  period_end: calendarDateSchema.nullable().describe('Last day covered'),
  period_inferred: z.boolean().describe('The file prints no period, so its first and last rows stand in'),
  opening_balance: centsSchema.nullable().describe('A balance owed is negative'),
  closing_balance: centsSchema.nullable().describe('Opening balance plus amounts, when reconciled'),
  reconciled: z.boolean().nullable().describe('The rows lead to the printed balances. Null: nothing to check against'),
  discrepancy: centsSchema.nullable().describe('The printed closing balance less the one that the rows lead to'),
  gaps: z.array(gapSchema).describe('Printed figures that the rows contradict, and where'),
  doubts: z.array(z.string()).describe('Anything else that makes the reading uncertain'),
  pages: z.array(z.int()).describe('The pages it is printed on; empty for an export'),
  transaction_count: z.int().describe('Rows that it gives to the Book'),
  corrected: z.boolean().describe('A person fixed its rows or balances, and it was reconciled again'),
  excluded: z.boolean().describe('A person excluded its document or account'),
});
export type Statement = z.infer<typeof statementSchema>;

export const accountSchema = z.object({
  id: z.string().describe('Stable across readings'),
  label: z.string().describe('A name to show, such as "Checking …1234"'),
  last4: z.string().nullable().describe('Last four digits of the account number'),
  name: z.string().nullable().describe('The bank’s name for the account'),
  bank: z.string().nullable().describe('The bank’s name'),
  type: accountTypeSchema.describe('Cards and loans stay out of the headline figures'),
  currency: z.string().describe('ISO 4217. Where none is printed, that of the Book’s other accounts, or USD'),
  holder: z
    .object({
      business: z.string().nullable().describe('The business’s name'),
      people: z.array(z.string()).describe('The people named'),
      address: z.string().nullable().describe('The mailing address'),
    })
    .describe('The address block, as its statements print it'),
  excluded: z.boolean().describe('A person left it out of every figure'),
  statements: z.array(statementSchema).describe('Oldest first. A repeated period appears once'),
});
export type Account = z.infer<typeof accountSchema>;

export const transactionSchema = z.object({
  id: z.string().describe('Derived from account, date, amount and occurrence, so it survives reading again'),
  account_id: z.string().describe('An id in accounts'),
  statement_id: z.string().describe('An id in that account’s statements'),
  date: calendarDateSchema.describe('Posting date'),
  description: z.string().describe('As printed'),
  amount: centsSchema.describe('Positive for money in to the holder, on cards too'),
  balance: centsSchema.nullable().describe('The balance printed after the row, if any'),
  tag: tagSchema,
  tag_reason: z.string().describe('Why it has this tag'),
  tagged_by: z.enum(['built_in_rule', 'saved_rule', 'model', 'person']).describe('Who chose the tag'),
  doubtful: z.boolean().describe('The tag is a guess that is worth a look'),
  rival_tag: tagSchema.nullable().describe('Another tag that the evidence leaves possible. See analytics.questions'),
  rival_reason: z.string().nullable().describe('What speaks for the rival'),
  category: categorySchema,
  stream_id: z.string().nullable().describe('Shared by the rows of one party in one direction'),
  counterparty: z.string().nullable().describe('The other party’s cleaned name; null when the row names nobody'),
  position_id: z.string().nullable().describe('The debt that it funds, pays or returns a payment of'),
  paired_with: z.string().nullable().describe('The other side of a transfer, or of a payment and its return'),
  counts_in: z
    .array(rowMetricSchema)
    .readonly()
    .describe('The headline metrics that rest on this row. Filter by it to reproduce one'),
  excluded: z.boolean().describe('A person excluded it, its document or its account'),
  read_by: z.enum([...readBySchema.options, 'person']).describe(`${readBySchema.description}. person: fixed or added`),
  source: sourceSchema.describe('Where it is printed: page and box, or the row of an export'),
});
export type Transaction = z.infer<typeof transactionSchema>;

export const returnedItemSchema = z.object({
  id: z.string().describe('Stable across readings'),
  account_id: z.string().describe('An id in accounts'),
  statement_id: z.string().describe('An id in that account’s statements'),
  date: calendarDateSchema.describe('The day it was refused'),
  description: z.string().describe('As printed on its return, memo or fee'),
  amount: centsSchema.nullable().describe('Positive. Null when only a fee shows it'),
  posted: z.boolean().describe('It was debited and then credited back. False: it never reached the ledger'),
  position_id: z.string().nullable().describe('The debt whose payment it was'),
  transaction_ids: z.array(z.string()).describe('Its debit, return and fee, where they are rows'),
  excluded: z.boolean().describe('A person excluded what shows it'),
  source: sourceSchema.describe('Where it is printed'),
});
export type ReturnedItem = z.infer<typeof returnedItemSchema>;

export const warningSchema = z.object({
  code: z
    .enum([
      'duplicate_statement',
      'overlapping_statements',
      'conflicting_statements',
      'missing_period',
      'balance_break',
      'assumed_account',
      'different_holders',
      'still_reading',
    ])
    .describe('The kind of finding'),
  message: z.string().describe('What was found, and what was done about it'),
  account_id: z.string().nullable().describe('The account concerned'),
  document_ids: z.array(z.string()).describe('The files concerned'),
  missing: z
    .object({ start: calendarDateSchema.describe('The first'), end: calendarDateSchema.describe('The last') })
    .optional()
    .describe('Of a missing_period: the days that no statement covers'),
});
export type Warning = z.infer<typeof warningSchema>;
