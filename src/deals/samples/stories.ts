import type { z } from 'zod';
import type { NewDecision } from '../decisions/schemas.ts';
import type { newOfferSchema } from '../offers/offers.ts';
import type { OutcomeKind } from '../outcomes.ts';

/** What people did with a fictional deal. Its figures come from its files. */
export interface Story {
  /** In samples/. */
  folder: string;
  name: string;
  broker: string;
  /** In currency units. Without it, the application's amount stands. */
  asked?: number;
  /** When it was priced and decided. */
  daysAgo: number;
  /** How long before that it came in. */
  hoursInReview: number;
  offer?: z.input<typeof newOfferSchema>;
  decision?: NewDecision;
  outcome?: OutcomeKind;
}

export const STORIES: readonly Story[] = [
  { folder: 'garage', name: 'Juniper Lane Auto Repair', broker: 'Example Brokers', daysAgo: 0, hoursInReview: 1 },
  {
    folder: 'bakery',
    name: 'Little Wren Bakehouse',
    broker: 'Example Brokers',
    asked: 30_000,
    daysAgo: 1,
    hoursInReview: 2,
    offer: { amount: 25_000, factor_rate: 1.24, term_months: 9, frequency: 'weekly', fee_rate: 0.02 },
  },
  {
    folder: 'restaurant',
    name: 'Ember & Olive Kitchen',
    broker: 'Demo Partners',
    asked: 60_000,
    daysAgo: 2,
    hoursInReview: 3,
  },
  {
    folder: 'contractor',
    name: 'Stonebridge Remodeling',
    broker: 'Demo Partners',
    asked: 50_000,
    daysAgo: 9,
    hoursInReview: 2,
    decision: {
      deal_status: 'declined',
      decline_reasons: ['Too many payments returned unpaid', 'Too many days with a negative balance'],
    },
  },
  {
    folder: 'florist',
    name: 'Foxglove Floral',
    broker: 'Demo Partners',
    asked: 20_000,
    daysAgo: 35,
    hoursInReview: 5,
    offer: { amount: 18_000, factor_rate: 1.28, term_months: 8, fee_rate: 0.02 },
    decision: { deal_status: 'funded', reason: 'Steady card sales and no other debt.' },
    outcome: 'performing',
  },
  {
    folder: 'dentist',
    name: 'Blue Heron Dental',
    broker: 'Example Brokers',
    asked: 60_000,
    daysAgo: 70,
    hoursInReview: 8,
    offer: { amount: 60_000, interest_rate: 0.18, term_months: 24, frequency: 'monthly', fee_rate: 0.03 },
    decision: { deal_status: 'funded', reason: 'Strong balances, and one small SBA loan that is paid on time.' },
    outcome: 'performing',
  },
];
