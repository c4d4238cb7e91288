import type { LoadedBook } from '../../books/load-book.ts';
import type { Program } from '../../underwriting/policy.ts';
import { calculateOffer, offerProblem } from '../../underwriting/pricing/calculate-offer.ts';
import { fitProgram } from '../../underwriting/programs.ts';
import type { ListedOffer } from '../offers/offers.ts';

/** What stands against approving the deal. An offer is judged on the Book and program as they are now, not as saved. */
export function exceptionsTo({ data, policy }: LoadedBook, program: Program, offer: ListedOffer | null): string[] {
  const { exceptions } = fitProgram(data, policy, program);
  if (!offer) return exceptions;
  const { terms, funding_date } = offer;
  const problem = offerProblem(terms, data, funding_date);
  const faults = problem ? [problem] : calculateOffer(terms, data, program, funding_date).outside_program;
  return [...exceptions, ...faults];
}
