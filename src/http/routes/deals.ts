import { z } from 'zod';
import { downloadResponse } from '../../assets/serving.ts';
import { loadBook } from '../../books/load-book.ts';
import { exportName } from '../../books/workbook/spreadsheet.ts';
import { backtest, backtestInputSchema, backtestSchema } from '../../deals/backtest.ts';
import { type Deal, dealSchema, viewDeal } from '../../deals/deal.ts';
import { approvalSettings, dropApprovalRequest } from '../../deals/decisions/approvals.ts';
import { decide } from '../../deals/decisions/decide.ts';
import { decidedBook, listDecisions } from '../../deals/decisions/decisions.ts';
import { movedSchema, movedSince } from '../../deals/decisions/moved-since.ts';
import { decisionSchema, newDecisionSchema } from '../../deals/decisions/schemas.ts';
import { offerSheetOf } from '../../deals/letters/offer-sheet.ts';
import { carryOver } from '../../deals/merchants/carry-over.ts';
import { merchantSchema, viewMerchant } from '../../deals/merchants/merchant.ts';
import { conditionSettings } from '../../deals/offers/conditions.ts';
import {
  getOffer,
  listedOfferSchema,
  listOffers,
  markOfferSent,
  newOfferSchema,
  savedOfferSchema,
  saveOffer,
  withdrawOffer,
} from '../../deals/offers/offers.ts';
import { priceOffer } from '../../deals/offers/price-offer.ts';
import { listOutcomes, newOutcomeSchema, outcomeSchema, recordOutcome } from '../../deals/outcomes.ts';
import { portfolioSchema, viewPortfolio } from '../../deals/portfolio/portfolio.ts';
import { bookDataSchema } from '../../underwriting/book-data.ts';
import { policySchema } from '../../underwriting/policy.ts';
import { offerSchema } from '../../underwriting/pricing/offer.ts';
import { offerTermsSchema } from '../../underwriting/pricing/terms.ts';
import { type BookCall, bookOf } from '../book-of.ts';
import { route } from '../route.ts';
import { settingRoutes } from '../setting-routes.ts';

const reading = { method: 'GET', access: 'viewer', scope: 'books' } as const;
const writing = { method: 'POST', access: 'underwriter', scope: 'books' } as const;

const currentDeal = async (call: BookCall): Promise<Deal> => viewDeal(call.platform, await bookOf(call));

const decisionRoutes = [
  route({
    ...reading,
    name: 'decisions.list',
    path: '/api/books/{id}/decisions',
    summary: 'The deal’s decisions, oldest first',
    reply: z.object({ decisions: z.array(decisionSchema) }),
    handle: async (call) => ({ decisions: await listDecisions(call.platform, await bookOf(call)) }),
  }),
  route({
    ...writing,
    name: 'decisions.record',
    path: '/api/books/{id}/decisions',
    summary: 'Approve, decline or fund, with the reasons. If a second approver is needed, each makes this call',
    body: newDecisionSchema,
    reply: dealSchema,
    current: currentDeal,
    async handle(call) {
      await decide(call.platform, call.actor, await bookOf(call), call.body);
      call.audit({ after: { deal_status: call.body.deal_status } });
      return viewDeal(call.platform, await bookOf(call));
    },
  }),
  route({
    ...writing,
    name: 'decisions.drop_request',
    method: 'DELETE',
    path: '/api/books/{id}/approval-request',
    summary: 'Take back or turn down an approval that waits for a second person',
    current: currentDeal,
    handle: async (call) => dropApprovalRequest(call.platform.db, await bookOf(call)),
  }),
  route({
    ...reading,
    name: 'decisions.get_data',
    path: '/api/books/{id}/decisions/{decision}/data',
    summary: 'The Book’s data as it stood at a decision',
    reply: bookDataSchema,
    audit: true,
    handle: async (call) => (await decidedBook(call.platform, await bookOf(call), call.params.decision)).data,
  }),
  route({
    ...reading,
    name: 'decisions.get_policy',
    path: '/api/books/{id}/decisions/{decision}/policy',
    summary: 'The policy as it stood at a decision',
    reply: policySchema,
    handle: async (call) => (await decidedBook(call.platform, await bookOf(call), call.params.decision)).policy,
  }),
  route({
    ...reading,
    name: 'decisions.get_moved',
    path: '/api/books/{id}/since-decision',
    summary: 'What has moved since the decision in force. Null if nothing has, or the deal is open',
    reply: z.object({ moved: movedSchema.nullable() }),
    handle: async (call) => ({ moved: await movedSince(call.platform, await bookOf(call)) }),
  }),
  ...settingRoutes('approvals', approvalSettings, 'a second approver'),
] as const;

const offerRoutes = [
  route({
    ...reading,
    name: 'books.calculate_offer',
    method: 'POST',
    path: '/api/books/{id}/offer',
    summary: 'Price an offer: its payments, APR, holdback and replay. Nothing is stored',
    body: offerTermsSchema,
    reply: offerSchema,
    audit: false,
    handle: async (call) => priceOffer(await loadBook(call.platform, await bookOf(call)), call.body),
  }),
  route({
    ...reading,
    name: 'offers.list',
    path: '/api/books/{id}/offers',
    summary: 'Saved offers, oldest first',
    reply: z.object({ offers: z.array(listedOfferSchema) }),
    handle: async (call) => ({ offers: await listOffers(call.platform.db, await bookOf(call)) }),
  }),
  route({
    ...writing,
    name: 'offers.save',
    path: '/api/books/{id}/offers',
    summary: 'Price an offer and keep it. Its figures never change',
    body: newOfferSchema,
    reply: savedOfferSchema,
    handle: async (call) => saveOffer(call.platform, call.actor, await bookOf(call), call.body),
  }),
  route({
    ...reading,
    name: 'offers.get',
    path: '/api/books/{id}/offers/{offer}',
    summary: 'A saved offer, with its schedule and replay',
    reply: savedOfferSchema,
    handle: async (call) => getOffer(call.platform.db, await bookOf(call), call.params.offer),
  }),
  route({
    ...reading,
    name: 'offers.export_sheet',
    path: '/api/books/{id}/offers/{offer}/sheet.pdf',
    summary: 'The offer sheet. Its wording is not a state’s prescribed form',
    produces: 'application/pdf',
    audit: true,
    async handle(call) {
      const book = await bookOf(call);
      const offer = await getOffer(call.platform.db, book, call.params.offer);
      const name = exportName({ name: `${book.name} offer ${offer.number}` }, 'pdf');
      return downloadResponse(name, await offerSheetOf(call.platform, book, offer));
    },
  }),
  route({
    ...writing,
    name: 'offers.mark_sent',
    path: '/api/books/{id}/offers/{offer}/sent',
    summary: 'Note that an offer was sent by other means',
    async handle(call) {
      const book = await bookOf(call);
      await call.platform.transaction((trx) => markOfferSent(call.platform, trx, book, call.params.offer));
    },
  }),
  route({
    ...writing,
    name: 'offers.withdraw',
    path: '/api/books/{id}/offers/{offer}/withdraw',
    summary: 'Withdraw an offer. It stays in the list',
    handle: async (call) => withdrawOffer(call.platform, await bookOf(call), call.params.offer),
  }),
  ...settingRoutes('offer_conditions', conditionSettings, 'the offer sheet'),
] as const;

export const dealRoutes = [
  route({
    ...reading,
    name: 'deals.get',
    path: '/api/books/{id}/deal',
    summary: 'The programs that a Book fits, with its offers, decisions and outcomes',
    reply: dealSchema,
    handle: currentDeal,
  }),
  ...decisionRoutes,
  ...offerRoutes,
  route({
    ...writing,
    name: 'deals.record_outcome',
    path: '/api/books/{id}/outcomes',
    summary: 'Record how a funded deal is going. The latest holds',
    body: newOutcomeSchema,
    reply: outcomeSchema,
    current: async (call) => (await listOutcomes(call.platform.db, await bookOf(call))).at(-1) ?? {},
    handle: async (call) => recordOutcome(call.platform, call.actor, await bookOf(call), call.body),
  }),
  route({
    ...reading,
    name: 'deals.get_merchant',
    path: '/api/books/{id}/merchant',
    summary: 'The merchant’s earlier Books, and the last deal against this one',
    reply: merchantSchema,
    handle: async (call) => viewMerchant(call.platform, await bookOf(call)),
  }),
  route({
    ...writing,
    name: 'deals.carry_over',
    path: '/api/books/{id}/merchant/carry-over',
    summary: 'Copy the owners and stream corrections of the merchant’s earlier Books',
    async handle(call) {
      const book = await bookOf(call);
      const { parsed } = (await loadBook(call.platform, book)).data;
      await carryOver(call.platform, call.actor, book, parsed.earlier_submissions);
    },
  }),
  route({
    ...reading,
    name: 'deals.get_portfolio',
    path: '/api/portfolio',
    summary: 'Volume, approval rate, time to decision and outcomes, by month, broker, program and trade',
    reply: portfolioSchema,
    handle: ({ platform, actor }) => viewPortfolio(platform.db, actor.organisationId),
  }),
  route({
    name: 'policy.backtest',
    method: 'POST',
    path: '/api/policy/backtest',
    summary: 'The past deals whose screening other rules would have turned. Nothing is stored',
    access: 'admin',
    scope: 'books',
    body: backtestInputSchema,
    reply: backtestSchema,
    audit: false,
    handle: ({ platform, actor, body }) => backtest(platform, actor.organisationId, body),
  }),
] as const;
