import { AppError } from '../platform/errors.ts';
import { calculateOffer, type Offer, type OfferTerms } from '../underwriting/offer.ts';
import type { LoadedBook } from './load-book.ts';

/** A position that is not the Book's is refused: ignoring it would price the offer as if nothing were paid off. */
export function priceOffer({ data, policy }: LoadedBook, terms: OfferTerms): Offer {
  const unknown = terms.pays_off.find((id) => !data.parsed.positions.some((position) => position.id === id));
  if (unknown !== undefined) throw new AppError('invalid_input', `This Book has no position ${unknown}.`);
  return calculateOffer(terms, data, policy);
}
