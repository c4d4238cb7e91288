import type { CrossCheck } from '../schema/papers.ts';
import { cashOnHand } from './checks/cash.ts';
import type { Evidence } from './checks/comparison.ts';
import { agingPayers } from './checks/customers.ts';
import { creditDebts, declaredAdvances, scheduledDebts } from './checks/debts.ts';
import { identityChecks } from './checks/identities.ts';
import { cardVolume, reportedAgainstBank, reportedAgainstTax } from './checks/reported-revenue.ts';
import { statedRevenue, taxReceipts } from './checks/stated-revenue.ts';

const CHECKS = [
  statedRevenue,
  taxReceipts,
  reportedAgainstBank,
  reportedAgainstTax,
  cardVolume,
  cashOnHand,
  scheduledDebts,
  declaredAdvances,
  creditDebts,
  agingPayers,
  identityChecks,
];

/** Compares what the Book's documents say with each other. A Book of statements alone has nothing to compare. */
export function crossCheck(evidence: Evidence): CrossCheck[] {
  return CHECKS.flatMap((check) => check(evidence));
}
