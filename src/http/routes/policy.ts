import { z } from 'zod';
import { changePolicy, readPolicy } from '../../books/policy.ts';
import { assertUnchanged } from '../../platform/stale.ts';
import { isListed, LISTED_METRICS } from '../../underwriting/analytics/listed-metrics.ts';
import { SCREENING_METRICS } from '../../underwriting/analytics/screening.ts';
import {
  CREDIT_TAGS,
  categorySchema,
  DEBIT_TAGS,
  metricUnitSchema,
  screeningMetricSchema,
  tagSchema,
} from '../../underwriting/book-data.ts';
import { funderSchema, policySchema } from '../../underwriting/policy.ts';
import { SHIPPED_FUNDERS } from '../../underwriting/tagging/registry.ts';
import { route } from '../route.ts';

export const policyRoutes = [
  route({
    name: 'policy.get',
    method: 'GET',
    path: '/api/policy',
    summary: 'What counts as revenue, the buy box, the organisation’s funders and its saved rules',
    access: 'viewer',
    scope: 'books',
    reply: policySchema,
    handle: ({ platform, actor }) => readPolicy(platform, actor.organisationId),
  }),
  route({
    name: 'policy.set',
    method: 'PUT',
    path: '/api/policy',
    summary: 'Replace the policy. Every Book’s figures follow it',
    access: 'admin',
    scope: 'organisation',
    body: policySchema,
    reply: policySchema,
    checksSeen: true,
    handle: ({ platform, actor, body, seen, audit }) =>
      changePolicy(platform, actor.organisationId, (before) => {
        assertUnchanged(seen, before, body);
        audit({ before, after: body });
        return body;
      }),
  }),
  route({
    name: 'policy.get_vocabulary',
    method: 'GET',
    path: '/api/policy/vocabulary',
    summary: 'The tags, categories, screening metrics and shipped funders that a policy can name',
    access: 'viewer',
    scope: 'books',
    reply: z.object({
      credit_tags: z.array(tagSchema).readonly(),
      debit_tags: z.array(tagSchema).readonly(),
      categories: z.array(categorySchema),
      metrics: z.array(
        z.object({
          metric: screeningMetricSchema,
          label: z.string(),
          unit: metricUnitSchema,
          values: z
            .array(z.string())
            .optional()
            .describe('Present if its rules need `values`: the choices, or empty for free text'),
        }),
      ),
      funders: z.array(funderSchema),
    }),
    handle: () => ({
      credit_tags: CREDIT_TAGS,
      debit_tags: DEBIT_TAGS,
      categories: categorySchema.options,
      metrics: screeningMetricSchema.options.map((metric) => {
        if (!isListed(metric))
          return { metric, label: SCREENING_METRICS[metric].label, unit: SCREENING_METRICS[metric].unit };
        const { label, choices } = LISTED_METRICS[metric];
        return { metric, label, unit: 'count' as const, values: [...(choices ?? [])] };
      }),
      funders: SHIPPED_FUNDERS.map(({ name, type, aliases }) => ({ name, type, aliases: [...aliases] })),
    }),
  }),
] as const;
