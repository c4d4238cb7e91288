import { z } from 'zod';

export const accountTypeSchema = z.enum(['checking', 'savings', 'credit_card', 'loan', 'other']);
export type AccountType = z.infer<typeof accountTypeSchema>;

/** Headline figures cover these: money the business holds, not money it owes. */
export function isDepositAccount(type: AccountType): boolean {
  return type !== 'credit_card' && type !== 'loan';
}

/** The last four digits of a printed account number, however it is masked or spaced. */
export function lastFour(accountNumber: string): string | null {
  return accountNumber.replace(/\D/g, '').slice(-4) || null;
}
