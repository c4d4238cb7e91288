import type { KnownPosition, MonthOfRevenue } from './inputs.ts';
import type { BookForms, CrossCheck } from './schemas.ts';

export interface CrossCheckInput extends BookForms {
  /** As the bank statements give them. */
  business: { name: string | null; address: string | null };
  owners: readonly { name: string }[];
  positions: readonly KnownPosition[];
  /** Only months that the statements cover in full. */
  months: readonly MonthOfRevenue[];
}

export function crossCheck(_input: CrossCheckInput): CrossCheck[] {
  return [];
}
