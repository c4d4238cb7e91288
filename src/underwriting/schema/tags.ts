import { z } from 'zod';

export const CREDIT_TAGS = [
  'revenue',
  'internal_transfer',
  'loan_disbursement',
  'owner_contribution',
  'returned_payment',
  'refund',
  'interest',
] as const;

export const DEBIT_TAGS = [
  'expense',
  'payroll',
  'tax',
  'internal_transfer',
  'loan_payment',
  'owner_draw',
  'returned_deposit',
  'nsf_fee',
  'overdraft_fee',
  'bank_fee',
] as const;

export const tagSchema = z
  .enum([...CREDIT_TAGS, ...DEBIT_TAGS])
  .describe(`What the row is. Credits: ${CREDIT_TAGS.join(', ')}. Debits: ${DEBIT_TAGS.join(', ')}`);
export type Tag = z.infer<typeof tagSchema>;
export type CreditTag = (typeof CREDIT_TAGS)[number];
export type DebitTag = (typeof DEBIT_TAGS)[number];

export const directionSchema = z.enum(['credit', 'debit']);
export type Direction = z.infer<typeof directionSchema>;

export function directionOf(amount: number): Direction {
  return amount > 0 ? 'credit' : 'debit';
}

/** A deposit cannot be payroll, nor a debit revenue. */
export function tagFits(tag: Tag, amount: number): boolean {
  const tags: readonly Tag[] = directionOf(amount) === 'credit' ? CREDIT_TAGS : DEBIT_TAGS;
  return tags.includes(tag);
}

export const categorySchema = z
  .enum([
    'card_sales',
    'marketplace',
    'customer_payment',
    'insurance_claim',
    'factoring',
    'deposit',
    'cash',
    'check',
    'wire',
    'peer_to_peer',
    'transfer',
    'overdraft_protection',
    'owner',
    'financing',
    'possible_debt',
    'card_payment',
    'debt_settlement',
    'returned_item',
    'stop_payment',
    'refund',
    'tax_refund',
    'interest',
    'wages',
    'payroll_tax',
    'tax',
    'levy',
    'bank_fee',
    'processor_fee',
    'chargeback',
    'rent',
    'utilities',
    'insurance',
    'fuel',
    'supplies',
    'shipping',
    'advertising',
    'software',
    'travel_and_meals',
    'professional_services',
    'gambling',
    'card_purchase',
    'asset_sale',
    'insurance_payout',
    'legal_settlement',
    'personal_income',
    'grant_or_gift',
    'investment',
    'related_company',
    'franchise',
    'benefits',
    'equipment_rental',
    'repairs',
    'licences',
    'other',
  ])
  .describe('A finer label than the tag');
export type Category = z.infer<typeof categorySchema>;

/** The category of a row that is given a tag and nothing finer. */
export const DEFAULT_CATEGORIES: Record<Tag, Category> = {
  revenue: 'customer_payment',
  internal_transfer: 'transfer',
  loan_disbursement: 'financing',
  owner_contribution: 'owner',
  returned_payment: 'returned_item',
  refund: 'refund',
  interest: 'interest',
  expense: 'other',
  payroll: 'wages',
  tax: 'tax',
  loan_payment: 'financing',
  owner_draw: 'owner',
  returned_deposit: 'returned_item',
  nsf_fee: 'bank_fee',
  overdraft_fee: 'bank_fee',
  bank_fee: 'bank_fee',
};

export const rowMetricSchema = z.enum([
  'total_deposits',
  'total_withdrawals',
  'true_revenue',
  'debt_payments',
  'nsf_count',
  'overdraft_count',
]);
export type RowMetric = z.infer<typeof rowMetricSchema>;
