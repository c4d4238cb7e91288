import { z } from 'zod';
import { ratioOf, rounded } from '../../common/arithmetic.ts';
import { cents, centsSchema } from '../../ledger/money.ts';
import type { Db } from '../../platform/database/tables.ts';
import { outcomeKindSchema } from '../outcomes.ts';
import { AMOUNT_IN, type Counts, type Dimension } from './totals.ts';

const MOST_MONTHS = 24;
const MOST_GROUPS = 30;

const totalsSchema = z.object({
  decided: z.int(),
  approved: z.int().describe('With those that were then funded or withdrawn'),
  declined: z.int(),
  funded: z.int(),
  approval_rate: z.number().nullable().describe('approved / decided'),
  funded_amounts: z.record(z.string(), centsSchema).describe('By currency'),
  funded_without_offer: z.int().describe('Funded deals whose amount is not known'),
  hours_to_decision: z.number().nullable().describe('The mean, from making the Book to its first decision'),
  outcomes: z.record(outcomeKindSchema, z.int()).describe('Of funded deals'),
});

const groupsSchema = z.array(
  z.object({ name: z.string().nullable().describe('Null: not known'), ...totalsSchema.shape }),
);
const largest = `The ${MOST_GROUPS} with the most decided deals`;

export const portfolioSchema = z.object({
  total: totalsSchema,
  month: groupsSchema.describe(
    `In which each deal got its status, in UTC. The last ${MOST_MONTHS} that have one, oldest first`,
  ),
  broker: groupsSchema.describe(largest),
  program: groupsSchema.describe(largest),
  trade: groupsSchema.describe(largest),
});
export type Portfolio = z.infer<typeof portfolioSchema>;

export async function viewPortfolio(db: Db, organisationId: string): Promise<Portfolio> {
  async function groups(dimension: Dimension, by: 'name' | 'decided', most: number): Promise<Portfolio['month']> {
    const own = db.selectFrom('portfolio_totals').where('organisation_id', '=', organisationId);
    const rows = own.where('dimension', '=', dimension).select(['name', 'counts']).orderBy(by, 'desc').limit(most);
    return (await rows.execute()).map(({ name, counts }) => ({ name: name || null, ...totalsOf(JSON.parse(counts)) }));
  }
  const [{ name, ...total } = { name: null, ...totalsOf({}) }] = await groups('all', 'name', 1);
  return {
    total,
    month: (await groups('month', 'name', MOST_MONTHS)).reverse(),
    broker: await groups('broker', 'decided', MOST_GROUPS),
    program: await groups('program', 'decided', MOST_GROUPS),
    trade: await groups('trade', 'decided', MOST_GROUPS),
  };
}

function totalsOf(counts: Counts): Portfolio['total'] {
  const { decided = 0, approved = 0, declined = 0, funded = 0, funded_without_offer = 0, timed, minutes = 0 } = counts;
  const { performing = 0, paid_off = 0, renewed = 0, defaulted = 0 } = counts;
  const amounts = Object.entries(counts).filter(([counter, amount]) => counter.startsWith(AMOUNT_IN) && amount > 0);
  return {
    decided,
    approved,
    declined,
    funded,
    approval_rate: ratioOf(approved, decided),
    funded_amounts: Object.fromEntries(
      amounts.map(([counter, amount]) => [counter.slice(AMOUNT_IN.length), cents(amount)]),
    ),
    funded_without_offer,
    hours_to_decision: timed ? rounded(minutes / timed / 60, 2) : null,
    outcomes: { performing, paid_off, renewed, defaulted },
  };
}
