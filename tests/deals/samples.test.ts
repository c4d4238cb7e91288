import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { today } from '../../src/books/today.ts';
import { isOutOfDate } from '../../src/underwriting/analytics/red-flags.ts';
import { listen } from '../connectors/support/listen.ts';
import { eventually } from '../support/client.ts';
import { sample } from '../support/samples.ts';
import { startTestServer } from '../support/server.ts';

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

const flagsOf = ({ analytics }) => analytics.red_flags.map(({ code }) => code);

test('the samples show a question, an offer and a portfolio, tell no webhook, and leave nothing behind', async () => {
  const { api } = server;
  const receiver = await listen(() => new Response('ok'));
  onTestFinished(receiver.close);
  const events = ['book.ready', 'book.changed', 'book.deleted', 'offer.saved', 'decision.recorded', 'outcome.recorded'];
  const webhook = await api.post('/api/webhooks', { url: receiver.url, allow_private: true, events });

  await Promise.all([api.post('/api/samples'), api.post('/api/samples')]);
  const { books } = await api.get('/api/samples');
  expect(books).toHaveLength(6);
  const pathOf = (name) => `/api/books/${books.find((book) => book.name.startsWith(`Sample: ${name}`)).id}`;
  await eventually(async () => !(await api.get('/api/samples')).preparing);
  for (const { id } of books) {
    const data = await api.get(`/api/books/${id}/data`);
    expect(new Set(data.parsed.documents.map(({ status }) => status))).toEqual(new Set(['read']));
    expect(flagsOf(data)).not.toContain('out_of_date');
  }

  const { parsed, analytics } = await api.get(`${pathOf('Juniper')}/data`);
  // Its email is no document to forge.
  expect(parsed.tampering.map(({ risk }) => risk)).toEqual(['none', 'none', 'none', 'none']);
  expect(analytics.questions).toMatchObject([{ decisive: true, effect: 13 * 1650 }]);
  expect((await api.get(`${pathOf('Little Wren')}/offers`)).offers).toMatchObject([
    { status: 'saved', amount: 25_000 },
  ]);
  const portfolio = () => api.get('/api/portfolio');
  await expect.poll(portfolio).toMatchObject({
    total: { declined: 1, funded: 2, funded_amounts: { USD: 78_000 }, outcomes: { performing: 2 } },
  });
  await eventually(async () => (await portfolio()).month.length > 1);

  // The older route makes an ordinary Book, which ages, is announced and is not removed with the samples.
  const own = await api.post('/api/books/sample');
  await api.untilRead(own.id);
  const data = await api.get(`/api/books/${own.id}/data`);
  expect(data.analytics.true_revenue).toBe(sample().truth.analytics.true_revenue);
  expect(flagsOf(data).includes('out_of_date')).toBe(isOutOfDate(data.analytics.basis.period_end, today()));
  expect(data.parsed.earlier_submissions).toEqual([]);

  await api.delete('/api/samples');
  expect((await api.get('/api/books')).books.map(({ id }) => id)).toEqual([own.id]);
  await eventually(async () => (await portfolio()).total.decided === 0);
  const { deliveries } = await api.get(`/api/webhooks/${webhook.id}/deliveries`);
  expect(new Set(deliveries.map(({ event }) => event.data.book_id))).toEqual(new Set([own.id]));
});
