import { expect, onTestFinished, test } from 'vitest';
import { viewPortfolio } from '../../src/deals/portfolio/portfolio.ts';
import { recount } from '../../src/deals/portfolio/totals.ts';
import { openTestPlatform } from '../support/platform.ts';

/** A deal that came in at nine on the first of March. */
function deal(
  deal_status,
  created_at,
  { broker = null, trade = null, offer = null, outcome, at_upgrade = 0, decided = deal_status } = {},
) {
  const decision = { deal_status: decided, created_at, program: 'Default', trade, at_upgrade };
  const book = { deal_status, broker, created_at: '2026-03-01T09:00:00.000Z' };
  return { book, first: decision, latest: decision, turning: decision, offer, outcome: outcome && { outcome } };
}

test('the Portfolio adds up by month, broker and trade, keeps currencies apart, and takes a deal out again', async () => {
  const { platform, organisationId, close } = await openTestPlatform();
  onTestFinished(close);
  const count = (id, standing) => recount(platform.db, { id, organisation_id: organisationId }, standing);
  const [dollars, euros] = [
    { currency: 'USD', amount: 2_000_000 },
    { currency: 'EUR', amount: 500_000 },
  ];
  const deals = {
    a: deal('funded', '2026-03-01T10:30:00.000Z', {
      broker: 'Keel',
      trade: ' BAKERY',
      offer: dollars,
      outcome: 'renewed',
    }),
    b: deal('funded', '2026-03-01T12:00:00.000Z', {
      broker: 'Keel',
      trade: 'bakery',
      offer: euros,
      outcome: 'paid_off',
    }),
    c: deal('funded', '2026-04-02T09:00:00.000Z', { at_upgrade: 1 }),
    d: deal('declined', '2026-03-01T09:30:00.000Z', { broker: 'Keel' }),
    e: deal('withdrawn', '2026-03-01T14:00:00.000Z', { decided: 'approved', trade: 'Bakery', offer: dollars }),
  };
  for (const [id, standing] of [...Object.entries(deals), ['a', deals.a]]) await count(id, standing);

  const portfolio = await viewPortfolio(platform.db, organisationId);
  expect(portfolio.total).toEqual({
    decided: 5,
    approved: 4,
    declined: 1,
    funded: 3,
    approval_rate: 0.8,
    funded_amounts: { USD: 2_000_000, EUR: 500_000 },
    funded_without_offer: 1,
    hours_to_decision: 2.5,
    outcomes: { performing: 0, paid_off: 1, renewed: 1, defaulted: 0 },
  });
  expect(portfolio).toMatchObject({
    month: [
      { name: '2026-03', decided: 4 },
      { name: '2026-04', decided: 1, hours_to_decision: null },
    ],
    broker: [
      { name: 'Keel', approval_rate: 0.6667 },
      { name: null, decided: 2 },
    ],
    trade: [
      { name: 'Bakery', decided: 3 },
      { name: null, decided: 2 },
    ],
  });

  await count('b', null);
  const { total } = await viewPortfolio(platform.db, organisationId);
  expect([total.funded, total.funded_amounts, total.hours_to_decision]).toEqual([2, { USD: 2_000_000 }, 2.33]);
});
