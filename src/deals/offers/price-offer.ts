import type { LoadedBook } from '../../books/load-book.ts';
import { today } from '../../books/today.ts';
import { AppError } from '../../platform/errors.ts';
import { calculateOffer, offerProblem } from '../../underwriting/pricing/calculate-offer.ts';
import type { Offer } from '../../underwriting/pricing/offer.ts';
import type { OfferTerms } from '../../underwriting/pricing/terms.ts';
import { getProgram } from '../programs.ts';

export function priceOffer({ data, policy }: Pick<LoadedBook, 'data' | 'policy'>, terms: OfferTerms): Offer {
  const problem = offerProblem(terms, data, today());
  if (problem) throw new AppError('invalid_input', problem);
  return calculateOffer(terms, data, getProgram(policy, terms.program), today());
}
