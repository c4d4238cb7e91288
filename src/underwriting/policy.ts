import { z } from 'zod';
import { positionTypeSchema } from './schema/positions.ts';
import { comparisonSchema, screeningMetricSchema } from './schema/screening.ts';
import { categorySchema, directionSchema, tagFits, tagSchema } from './schema/tags.ts';

// A policy is stored and sent as people write it, so its money is in currency units.

const nameSchema = z.string().trim().min(1).max(200);
const phraseSchema = nameSchema.regex(/[\p{L}\p{N}]/u, 'Needs a letter or a digit');

export const revenuePolicySchema = z.object({
  factoring_is_revenue: z.boolean().default(true).describe('Off: a factor’s credits are loan disbursements'),
  card_payments_are_debt: z.boolean().default(false).describe('On: payments to credit cards are loan payments'),
  excluded_categories: z
    .array(categorySchema)
    .default([])
    .describe('Revenue in these categories is not true revenue, such as wire, peer_to_peer or cash'),
  included_tags: z
    .array(z.enum(['internal_transfer', 'owner_contribution', 'refund', 'interest']))
    .default([])
    .describe('Credits with these tags also count as true revenue'),
});
export type RevenuePolicy = z.infer<typeof revenuePolicySchema>;

export const funderSchema = z.object({
  name: phraseSchema.describe('Shown as the lender, and matched as an alias'),
  type: positionTypeSchema,
  aliases: z.array(phraseSchema).max(50).default([]).describe('Whole words that its rows show, in any case'),
});
export type Funder = z.infer<typeof funderSchema>;

export const savedRuleSchema = z
  .object({
    match: z
      .enum(['counterparty', 'description'])
      .describe('The cleaned name equals the text, or the row holds its words'),
    text: phraseSchema.describe('Matched in any case'),
    direction: directionSchema.describe('Money in or out'),
    tag: tagSchema,
    category: categorySchema.optional(),
    lender: nameSchema.optional().describe('For a loan tag: the position’s lender'),
    position_type: positionTypeSchema.optional(),
  })
  .refine((rule) => tagFits(rule.tag, rule.direction === 'credit' ? 1 : -1), {
    path: ['tag'],
    message: 'This tag is for money moving the other way',
  });
export type SavedRule = z.infer<typeof savedRuleSchema>;

export const buyBoxRuleSchema = z.object({
  metric: screeningMetricSchema,
  comparison: comparisonSchema,
  threshold: z.number().min(-1e12).max(1e12).describe('Money in currency units; a ratio as 0.25'),
});
export type BuyBoxRule = z.infer<typeof buyBoxRuleSchema>;

const STARTER_BUY_BOX: BuyBoxRule[] = [
  { metric: 'average_monthly_revenue', comparison: 'at_least', threshold: 15_000 },
  { metric: 'average_daily_balance', comparison: 'at_least', threshold: 1_000 },
  { metric: 'most_negative_days', comparison: 'at_most', threshold: 5 },
  { metric: 'average_monthly_nsf_count', comparison: 'at_most', threshold: 3 },
  { metric: 'active_advances', comparison: 'at_most', threshold: 2 },
  { metric: 'holdback', comparison: 'at_most', threshold: 0.25 },
];

export const policySchema = z.object({
  revenue: revenuePolicySchema.prefault({}).describe('What counts as revenue and as debt'),
  low_balance_threshold: z.number().min(0).max(1e12).default(1_000).describe('In currency units'),
  recent_funding_days: z.int().min(1).max(365).default(60).describe('Funding this near the last day is flagged'),
  max_holdback: z.number().min(0.01).max(1).default(0.25).describe('The share of revenue that all debts may take'),
  buy_box: z.array(buyBoxRuleSchema).max(100).default(STARTER_BUY_BOX).describe('Rules that a deal must pass'),
  funders: z.array(funderSchema).max(2_000).default([]).describe('Added funders. One with a shipped name replaces it'),
  removed_funders: z.array(nameSchema).max(2_000).default([]).describe('Names of shipped funders to ignore'),
  rules: z.array(savedRuleSchema).max(2_000).default([]).describe('Saved corrections. The last that matches wins'),
});
export type Policy = z.infer<typeof policySchema>;

export const DEFAULT_POLICY: Policy = policySchema.parse({});
