import { z } from 'zod';
import { centsSchema } from '../../ledger/money.ts';
import { placeSchema } from '../source.ts';

const sources = z.record(z.string(), placeSchema);

export const taxReturnFactsSchema = z.object({
  form: z.string(),
  fields: z.object({ tax_year: z.int().nullable(), gross_receipts: centsSchema.nullable() }),
  sources,
});

export const creditReportFactsSchema = z.object({
  bureau: z.string().nullable(),
  fields: z.object({ score: z.int().nullable() }),
  sources,
});

export const applicationFactsSchema = z.object({
  fields: z.object({ business_name: z.string().nullable() }),
  sources,
});
