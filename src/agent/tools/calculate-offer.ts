import { priceOffer } from '../../deals/offers/price-offer.ts';
import { inCurrencyUnits } from '../../ledger/currency-units.ts';
import { notFound } from '../../platform/errors.ts';
import { offerFigures, offerFiguresSchema } from '../../underwriting/pricing/offer.ts';
import { offerTermsSchema } from '../../underwriting/pricing/terms.ts';
import { defineTool } from './tool.ts';

export const calculateOfferTool = defineTool({
  name: 'calculate_offer',
  label: 'Calculate offer',
  look: { icon: 'tool' },
  description:
    'Prices an advance as the Book’s own calculator does, so use it in place of your own arithmetic. Returns the payment, the holdback (a share of monthly true revenue) alone and with existing debts, the lender’s limit on it, and the largest advance within that limit. Nothing is stored.',
  input: offerTermsSchema,
  offered: ({ book }) => book !== null,
  async run(terms, { book }) {
    if (!book) throw notFound('Book');
    return { output: inCurrencyUnits(offerFiguresSchema, offerFigures(priceOffer(book, terms))) };
  },
});
