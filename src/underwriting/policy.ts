import { z } from 'zod';
import { isListed, LISTED_METRICS } from './analytics/listed-metrics.ts';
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

export const buyBoxRuleSchema = z
  .object({
    metric: screeningMetricSchema,
    comparison: comparisonSchema,
    threshold: z.number().min(-1e12).max(1e12).describe('Money in currency units; a ratio as 0.25'),
    values: z
      .array(phraseSchema)
      .max(100)
      .optional()
      .describe('For state, industry, tampering_risk and red_flags, which count matches: at most 0 is “none of these”'),
  })
  .superRefine(({ metric, values = [] }, context) => {
    if (!isListed(metric)) return;
    const { label, choices } = LISTED_METRICS[metric];
    const unknown = choices && values.find((value) => !choices.includes(value));
    const refuse = (message: string): void => context.addIssue({ code: 'custom', path: ['values'], message });
    if (values.length === 0) refuse(`${label}: name at least one`);
    if (unknown) refuse(`${label}: ${unknown} is not one of ${choices.join(', ')}`);
  });
export type BuyBoxRule = z.infer<typeof buyBoxRuleSchema>;

const bound = (most: number, description: string) => z.number().min(0).max(most).optional().describe(description);

export const pricingBoundsSchema = z
  .object({
    min_amount: bound(1e9, 'In currency units'),
    max_amount: bound(1e9, 'In currency units'),
    min_term_months: bound(360, 'The shortest term'),
    max_term_months: bound(360, 'The longest term'),
    min_buy_rate: bound(3, 'The lowest factor rate of an advance, before commission'),
    max_factor_rate: bound(3, 'The highest sell rate of an advance'),
    min_interest_rate: bound(3, 'The lowest yearly rate of a term loan'),
    max_commission_rate: bound(0.5, 'A ratio of the amount'),
    max_fee_rate: bound(0.5, 'A ratio of the amount'),
    max_apr: bound(100, 'A ratio: 0.99 is 99%'),
  })
  .refine(
    ({ min_amount = 0, max_amount = Infinity }) => min_amount <= max_amount,
    'The minimum amount is above the maximum',
  )
  .refine(
    ({ min_term_months = 0, max_term_months = Infinity }) => min_term_months <= max_term_months,
    'The minimum term is above the maximum',
  );
export type PricingBounds = z.infer<typeof pricingBoundsSchema>;

export const DEFAULT_PROGRAM = 'Default';

const rulesSchema = z.array(buyBoxRuleSchema).max(100);

export const programSchema = z.object({
  name: nameSchema.max(60),
  buy_box: rulesSchema.default([]).describe('Rules that a deal must pass'),
  max_holdback: z
    .number()
    .min(0.01)
    .max(1)
    .default(0.25)
    .describe('The share of revenue that all debts may take. A rule for the most holdback is the same limit'),
  pricing: pricingBoundsSchema.default({}).describe('Bounds that an offer should keep within'),
});
export type Program = z.infer<typeof programSchema>;

function haveDistinctNames(programs: readonly Program[]): boolean {
  const names = [DEFAULT_PROGRAM, ...programs.map(({ name }) => name)];
  return new Set(names.map((name) => name.toLowerCase())).size === names.length;
}

const STARTER_BUY_BOX: BuyBoxRule[] = [
  { metric: 'average_monthly_revenue', comparison: 'at_least', threshold: 15_000 },
  { metric: 'average_daily_balance', comparison: 'at_least', threshold: 1_000 },
  { metric: 'most_negative_days', comparison: 'at_most', threshold: 5 },
  { metric: 'average_monthly_nsf_count', comparison: 'at_most', threshold: 3 },
  { metric: 'active_advances', comparison: 'at_most', threshold: 2 },
  { metric: 'holdback', comparison: 'at_most', threshold: 0.25 },
  { metric: 'red_flags', comparison: 'at_most', threshold: 0, values: ['levy'] },
];

export const policySchema = z.object({
  revenue: revenuePolicySchema.prefault({}).describe('What counts as revenue and as debt'),
  low_balance_threshold: z.number().min(0).max(1e12).default(1_000).describe('In currency units'),
  recent_funding_days: z.int().min(1).max(365).default(60).describe('Funding this near the last day is flagged'),
  max_holdback: programSchema.shape.max_holdback,
  buy_box: rulesSchema.default(STARTER_BUY_BOX).describe('Rules that a deal must pass: the default program'),
  pricing: programSchema.shape.pricing,
  programs: z
    .array(programSchema)
    .max(20)
    .refine(haveDistinctNames, `Each program needs a name of its own, other than ${DEFAULT_PROGRAM}`)
    .default([])
    .describe('Buy boxes besides the default one'),
  funders: z.array(funderSchema).max(2_000).default([]).describe('Added funders. One with a shipped name replaces it'),
  removed_funders: z.array(nameSchema).max(2_000).default([]).describe('Names of shipped funders to ignore'),
  rules: z.array(savedRuleSchema).max(2_000).default([]).describe('Saved corrections. The last that matches wins'),
});
export type Policy = z.infer<typeof policySchema>;

export const DEFAULT_POLICY: Policy = policySchema.parse({});
