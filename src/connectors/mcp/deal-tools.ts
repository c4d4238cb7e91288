import { z } from 'zod';
import { getBook } from '../../books/book-row.ts';
import { loadBook } from '../../books/load-book.ts';
import { dealSchema, viewDeal } from '../../deals/deal.ts';
import { decide } from '../../deals/decisions/decide.ts';
import { newDecisionSchema } from '../../deals/decisions/schemas.ts';
import { listedOfferSchema, newOfferSchema, saveOffer } from '../../deals/offers/offers.ts';
import { priceOffer } from '../../deals/offers/price-offer.ts';
import { inCurrencyUnits } from '../../ledger/currency-units.ts';
import { offerFigures, offerFiguresSchema } from '../../underwriting/pricing/offer.ts';
import { offerTermsSchema } from '../../underwriting/pricing/terms.ts';
import { bookId, type Caller, readBook, tool } from './tool.ts';

export const DEAL_TOOLS = [
  tool({
    name: 'get_deal',
    description:
      'The programs that a Book fits and why not the others, with its saved offers, decisions and outcomes. A decision’s figures are those that it was made on; get_analytics gives today’s.',
    input: bookId,
    async run({ book_id }, caller) {
      await readBook(caller, book_id);
      return dealOf(caller, book_id);
    },
  }),
  tool({
    name: 'price_offer',
    description:
      'Prices an advance or a term loan: payment, APR, holdback, and a replay through the daily balances. Nothing is stored. Quote the APR with any price.',
    input: bookId.extend({ terms: offerTermsSchema }),
    async run({ book_id, terms }, caller) {
      const offer = priceOffer(await loadBook(caller.platform, await readBook(caller, book_id)), terms);
      return { book_id, ...inCurrencyUnits(offerFiguresSchema, offerFigures(offer)) };
    },
  }),
  tool({
    name: 'save_offer',
    description: 'Prices an offer and keeps it on the Book. It is not sent.',
    input: bookId.extend({ terms: newOfferSchema }),
    writes: true,
    async run({ book_id, terms }, caller) {
      const offer = await saveOffer(caller.platform, caller.actor, await readBook(caller, book_id), terms);
      return { book_id, ...inCurrencyUnits(listedOfferSchema, offerFigures(offer)) };
    },
  }),
  tool({
    name: 'record_decision',
    description:
      'Approves, declines or funds a deal in the name of the key’s owner. The record is permanent, so use it only when they ask. If approval_request is set in the reply, it waits for a second person.',
    input: z.object({ ...bookId.shape, ...newDecisionSchema.omit({ data_version: true }).shape }),
    writes: true,
    async run({ book_id, ...decision }, caller) {
      await decide(caller.platform, caller.actor, await readBook(caller, book_id), decision);
      return dealOf(caller, book_id);
    },
  }),
];

async function dealOf({ platform, actor }: Caller, book_id: string): Promise<Record<string, unknown>> {
  const deal = await viewDeal(platform, await getBook(platform.db, actor.organisationId, book_id));
  return { book_id, ...inCurrencyUnits(dealSchema, deal) };
}
