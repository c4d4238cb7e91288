import { expect, test } from 'vitest';
import { JANUARY, ledger } from '../deals/support.ts';
import { expectAccessible, expectText, screenshot } from '../support/browser.ts';
import { eventually } from '../support/client.ts';
import { button, dialog, openDesk, openTab, submitDialog } from './desk.ts';

const desk = openDesk();
const card = (page, name) => page.getByRole('region', { name, exact: true });
const field = (page, label) => page.getByLabel(label, { exact: true });
const TALL = { viewport: { width: 1440, height: 1700 } };

test('two people approve an offer outside the program, and its record outlasts a change of policy', async () => {
  const { api } = desk.server;
  await api.put('/api/settings/approvals', { second_approver: 'exceptions' });
  const id = await api.bookOf([ledger(JANUARY)], 'Farrow Bakery');
  const page = await desk.visit(`/books/${id}/decision`, TALL);
  await button(page, 'Save offer').click();
  await card(page, 'Saved offers').waitFor();
  await field(page, 'Amount').fill('300000');
  await expectText(card(page, 'Replay'), /added 1 negative day, the first on Jan 31, 2026/);
  await screenshot(page, 'replay');
  await field(page, 'Amount').fill('90000');
  await page.reload();
  await expectText(card(page, 'Offer'), /189 payments of \$642\.85 APR \d+\.\d\d% Total holdback 32\.1%/);
  await button(page, 'Save offer').dblclick();
  await expectText(card(page, 'Saved offers'), /Amount \$90,000\.00 \$21,000\.00 Rate/);

  await openTab(page, 'Overview');
  await button(page, /^Deal status/).click();
  await page.getByRole('menuitemradio', { name: 'Approved' }).click();
  await page.getByText('This needs a reason.').waitFor();
  await button(page, 'Save decision').click();
  await page.getByText('Give a reason').waitFor();
  await field(page, 'Reason').fill('A signed contract doubles revenue from May');
  await button(page, 'Save decision').click();
  await button(page, 'Withdraw the request').waitFor();
  expect(await button(page, 'Approve it too').count()).toBe(0);

  const colleague = await desk.visit(`/books/${id}/decision`, {
    client: await desk.server.member('underwriter'),
    ...TALL,
  });
  await button(colleague, 'Approve it too').waitFor();
  await screenshot(colleague, 'second approver');
  await button(colleague, 'Approve it too').click();
  await expectText(card(colleague, 'Record'), /Approved Admin and underwriter .* Offer 2: \$90,000/);

  await page.reload();
  await field(page, 'Deal status').selectOption('funded');
  await button(page, 'Save decision').click();
  await button(page, 'Record an outcome').click();
  await submitDialog(page, 'Record', { Outcome: 'defaulted' });
  await api.put('/api/policy', { revenue: { factoring_is_revenue: false } });
  await page.reload();
  await expectText(
    card(page, 'Changed since the decision'),
    /The policy changed.* True revenue \$42,000\.00 \$27,000\.00/,
  );
  await expectAccessible(page);
  await screenshot(page, 'funded deal');
  await button(page, 'Decide again').click();
  await expectText(card(page, 'Decision'), 'Total holdback of 50% is over the limit');
  await openTab(page, 'Overview');
  await page.getByText('This Book has changed since it was funded.').waitFor();

  await eventually(async () => (await api.get('/api/portfolio')).total.outcomes.defaulted === 1);
  await page.getByRole('link', { name: 'Portfolio' }).click();
  await expectText(page.getByRole('table'), /Total 1 100% .* 1 \$90,000 0 0 0 1/);
  await expectAccessible(page);
  await screenshot(page, 'portfolio');
});

test('an admin sees what new rules would have turned, and adds a program that a Book then shows', async () => {
  const admin = await desk.server.outsider();
  const id = await admin.bookOf([ledger(JANUARY)], 'Farrow Bakery');
  await admin.patch(`/api/books/${id}`, { deal_status: 'funded' });
  await admin.post(`/api/books/${id}/outcomes`, { outcome: 'paid_off' });
  const page = await desk.visit('/settings/buy-box', { client: admin });
  await page.getByLabel('Threshold for Average monthly true revenue').fill('50000');
  await page.reload();
  await button(page, 'Save').click();
  await expectText(dialog(page), /would have turned 1 of 1 decided deal.* Farrow Bakery .* Funded Paid off Pass Fail/);
  await screenshot(page, 'backtest');
  expect((await admin.get('/api/policy')).buy_box[0].threshold).toBe(15_000);
  await submitDialog(page, 'Save the rules');

  await button(page, 'Add a program').click();
  await field(page, 'Name').fill('East');
  await field(page, 'Metric').first().selectOption('state');
  await field(page, 'Comparison').first().selectOption('at_least');
  await field(page, 'Values for State').fill('ny, nj');
  await button(page, 'Limits on offers').click();
  await field(page, 'Most amount').fill('15000');
  await screenshot(page, 'new program');
  await button(page, 'Save').click();
  await submitDialog(page, 'Save the rules');
  const { buy_box, programs } = await admin.get('/api/policy');
  expect(buy_box[0].threshold).toBe(50_000);
  expect(programs).toMatchObject([{ name: 'East', pricing: { max_amount: 15_000 } }]);

  await admin.post(`/api/books/${id}/corrections`, {
    corrections: [{ type: 'edit_business', address: '4 Bay St, Troy, NY 12180' }],
  });
  await page.goto(`/books/${id}/decision`);
  await expectText(card(page, 'Programs'), /Default .*below the minimum of \$50,000\.00\. Fail East Pass/);
  await field(page, 'Program').selectOption('East');
  await expectText(card(page, 'Offer'), 'above the maximum of $15,000.00');
});
