import { z } from 'zod';
import { positionTypeSchema } from '../schema/positions.ts';
import { CREDIT_TAGS, categorySchema, DEBIT_TAGS } from '../schema/tags.ts';
import { readRules } from './files.ts';
import { nameFinder, phrasesOf } from './lists.ts';

export const channelSchema = z.enum(['ach', 'wire', 'peer', 'card', 'check', 'cash', 'transfer', 'unknown']);
export type Channel = z.infer<typeof channelSchema>;

const phrases = z.string().transform(phrasesOf);

export const TRADES = readRules(
  'trades.yaml',
  z.record(z.string(), z.strictObject({ words: phrases, large_jobs: z.stringbool().default(false) })),
);

const wordRuleSchema = z
  .strictObject({
    reason: z.string(),
    credit: z.enum(CREDIT_TAGS).optional(),
    debit: z.enum(DEBIT_TAGS).optional(),
    category: categorySchema.optional(),
    debt: positionTypeSchema.optional(),
    weight: z.enum(['hint', 'likely', 'strong', 'certain', 'conclusive']),
    words: phrases.optional(),
    names: z.string().transform(nameFinder).optional(),
    within: z.literal('party').optional(),
    outside: z.literal('party').optional(),
    with: phrases.optional(),
    unless: phrases.optional(),
    by: z.array(channelSchema).optional(),
    not_by: z.array(channelSchema).optional(),
    sale_for: z.array(z.enum(Object.keys(TRADES))).optional(),
    counterparty: z.string().optional(),
    nameless: z.stringbool().optional(),
  })
  .refine((rule) => rule.credit ?? rule.debit, 'Give a tag for credit, debit or both')
  .refine((rule) => !rule.words !== !rule.names, 'Give either words or names');
export type WordRule = z.output<typeof wordRuleSchema>;

export const WORD_RULES: readonly WordRule[] = readRules('tags.yaml', z.array(wordRuleSchema));
