import { z } from 'zod';
import { checkCorrections } from '../../books/corrections.ts';
import { previewCorrections } from '../../books/load-book.ts';
import { priceOffer } from '../../deals/offers/price-offer.ts';
import { inCurrencyUnits } from '../../ledger/currency-units.ts';
import { notFound } from '../../platform/errors.ts';
import { offerFigures, offerFiguresSchema } from '../../underwriting/pricing/offer.ts';
import { offerTermsSchema } from '../../underwriting/pricing/terms.ts';
import { pendingCorrections } from '../proposals/proposals.ts';
import { defineTool } from './tool.ts';

export const calculateOfferTool = defineTool({
  name: 'calculate_offer',
  label: 'Calculate offer',
  look: { icon: 'tool' },
  description:
    'Prices an advance or loan as the Book’s own calculator does: payments, APR, share of revenue, the largest amount within the limit, and the days below zero that it would have added. Nothing is stored.',
  input: offerTermsSchema.safeExtend({
    proposal_id: z.string().optional().describe('Pending corrections or answers, to price as if accepted'),
  }),
  offered: ({ book }) => book !== null,
  async run({ proposal_id, ...terms }, { platform, chat, book }) {
    if (!book) throw notFound('Book');
    const proposed = proposal_id && (await pendingCorrections(platform.db, chat, proposal_id));
    const corrections = proposed && (await checkCorrections(platform, book.row, proposed));
    const data = corrections ? await previewCorrections(platform, book.row, corrections) : book.data;
    return { output: inCurrencyUnits(offerFiguresSchema, offerFigures(priceOffer({ ...book, data }, terms))) };
  },
});
