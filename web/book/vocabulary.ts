import type { CreditTag, DebitTag } from '@server/underwriting/book-data';
import type { Position, PositionType, Tag } from '../api/types.ts';

// Each is checked against the server's type, so a new value there fails the build here.

function keysOf<Key extends string>(record: Record<Key, unknown>): Key[] {
  return Object.keys(record) as Key[];
}

/** The key that gives each tag in the transactions table. */
const CREDIT_KEYS: Record<CreditTag, string> = {
  revenue: '1',
  internal_transfer: '2',
  loan_disbursement: '3',
  owner_contribution: '4',
  returned_payment: '5',
  refund: '6',
  interest: '7',
};
const DEBIT_KEYS: Record<DebitTag, string> = {
  expense: '1',
  internal_transfer: '2',
  loan_payment: '3',
  owner_draw: '4',
  returned_deposit: '5',
  payroll: '6',
  tax: '7',
  bank_fee: '8',
  nsf_fee: '9',
  overdraft_fee: '0',
};

export type Direction = 'credit' | 'debit';
export const TAG_KEYS: Record<Direction, Partial<Record<Tag, string>>> = { credit: CREDIT_KEYS, debit: DEBIT_KEYS };
export const TAGS: Record<Direction, Tag[]> = { credit: keysOf(CREDIT_KEYS), debit: keysOf(DEBIT_KEYS) };
export const DIRECTION_LABELS: Record<Direction, string> = { credit: 'Money in', debit: 'Money out' };

export function directionOf({ amount }: { amount: number }): Direction {
  return amount > 0 ? 'credit' : 'debit';
}

export const POSITION_TYPE_LABELS: Record<PositionType, string> = {
  mca: 'Merchant cash advance',
  term_loan: 'Term loan',
  sba: 'SBA loan',
  line_of_credit: 'Line of credit',
  lease: 'Lease',
  auto: 'Vehicle loan',
  mortgage: 'Mortgage',
  factoring: 'Factoring',
  card: 'Credit card',
  collection: 'Collection',
};
export const POSITION_TYPES = keysOf(POSITION_TYPE_LABELS);

export const POSITION_STATUS_TONES = {
  active: 'info',
  paid_off: 'positive',
  renewed: 'neutral',
  stopped: 'danger',
} as const satisfies Record<Position['status'], string>;
export const POSITION_STATUSES = keysOf(POSITION_STATUS_TONES);
