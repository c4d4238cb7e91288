import { createHmac } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { signatureOf } from '../../src/connectors/webhooks/post.ts';
import { checkDestination, SECRET_PREFIX } from '../../src/connectors/webhooks/webhooks.ts';
import { mayConnect } from '../../src/platform/network/addresses.ts';
import { guardedRequest, RefusedAddress } from '../../src/platform/network/guarded-request.ts';
import { eventually } from '../support/client.ts';
import { startTestServer } from '../support/server.ts';
import { listen } from './support/listen.ts';
import { retag, statement } from './support/statement.ts';

describe('destinations, judged without a connection', () => {
  test.each([
    'https://10.1.2.3/',
    'https://localhost/',
    'https://2130706433/',
    'https://[::ffff:192.168.0.1]/',
    'https://[fd12::1]/',
  ])('%s needs the allowance', (address) => {
    expect(() => checkDestination(address, false)).toThrow(/not a public address/);
    expect(checkDestination(address, true)).toBeInstanceOf(URL);
  });

  test.each([
    '169.254.169.254',
    '[fd00:ec2::254]',
    '100.100.100.200',
    '168.63.129.16',
    '[64:ff9b::a9fe:a9fe]',
    '0.0.0.0',
    '[fe80::1]',
  ])('%s is refused even with it', (host) =>
    expect(() => checkDestination(`http://${host}/`, true)).toThrow(/reserved/),
  );

  test('a public one needs https and no password', () => {
    expect(checkDestination('https://example.com/in?key=1', false).href).toBe('https://example.com/in?key=1');
    for (const address of ['http://example.com', 'ftp://example.com', 'example.com', 'https://a:b@example.com']) {
      expect(() => checkDestination(address, false)).toThrow(/https|password/);
    }
    expect(mayConnect('fd00:ec2::254%eth0', true)).toBe(false);
  });
});

test('the signature is that of the Standard Webhooks example', () => {
  const signature = signatureOf(
    `${SECRET_PREFIX}MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw`,
    'msg_p5jXN8AQM9LWM0D4loKWxJek',
    '1614265330',
    '{"test": 2432232314}',
  );
  expect(signature).toBe('v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=');
});

describe('deliveries', () => {
  let server;
  beforeAll(async () => {
    server = await startTestServer();
  });
  afterAll(() => server.close());

  async function receiver(options = {}, answer = () => new Response('ok'), client = server.api) {
    const listener = await listen(answer);
    const webhook = await client.post('/api/webhooks', { url: `${listener.url}/in`, allow_private: true, ...options });
    const path = `/api/webhooks/${webhook.id}`;
    onTestFinished(() => client.delete(path).finally(listener.close));
    const deliveries = async () => (await client.get(`${path}/deliveries`)).deliveries;
    return {
      ...listener,
      webhook,
      path,
      deliveries,
      events: () => listener.requests.map(({ body }) => JSON.parse(body)),
      until: (status) => eventually(async () => (await deliveries()).find((each) => each.status === status)),
    };
  }

  test('offers, decisions and outcomes arrive with their ids, but only where they were chosen', async () => {
    const deals = await receiver({ events: ['offer.saved', 'offer.sent', 'decision.recorded', 'outcome.recorded'] });
    const usual = await receiver();
    const book_id = await server.api.bookOf([statement()]);
    const path = `/api/books/${book_id}`;
    const { id: offer_id } = await server.api.post(`${path}/offers`, {
      amount: 5000,
      factor_rate: 1.3,
      term_months: 6,
    });
    await server.api.post(`${path}/offers/${offer_id}/sent`);
    await server.api.patch(path, { deal_status: 'funded' });
    await server.api.post(`${path}/outcomes`, { outcome: 'performing' });
    await eventually(() => deals.events().length === 4);
    const [{ id: decision_id }] = (await server.api.get(`${path}/decisions`)).decisions;
    expect(Object.fromEntries(deals.events().map(({ type, data }) => [type, data]))).toMatchObject({
      'offer.saved': { book_id, offer_id },
      'offer.sent': { book_id, offer_id },
      'decision.recorded': { book_id, decision_id },
      'outcome.recorded': { book_id },
    });
    expect((await usual.deliveries()).filter(({ event }) => !event.type.startsWith('book.'))).toEqual([]);
  });

  test('ready, changed, failed and deleted arrive signed, to those of the organisation that chose them', async () => {
    const all = await receiver();
    const readyOnly = await receiver({ events: ['book.ready'] });
    const foreign = await receiver({}, undefined, await server.outsider());
    const heard = (type, id) => all.events().filter((event) => event.type === type && event.data.book_id === id).length;

    const good = await server.api.bookOf([statement()]);
    await eventually(() => heard('book.ready', good) === 1 && heard('book.changed', good) === 2);
    await retag(server.api, good, 4000, 'owner_contribution');
    const bad = await server.api.bookOf([{ name: 'broken.pdf', bytes: Buffer.from('%PDF-1.7 and no more') }]);
    await server.api.delete(`/api/books/${good}`);
    await eventually(
      () => heard('book.changed', good) === 3 && heard('book.failed', bad) && heard('book.deleted', good),
    );

    const key = Buffer.from(all.webhook.secret.replace('whsec_', ''), 'base64');
    for (const { headers, body } of all.requests) {
      const signed = `${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`;
      expect(headers['webhook-signature']).toBe(`v1,${createHmac('sha256', key).update(signed).digest('base64')}`);
    }
    expect((await readyOnly.deliveries()).map(({ event }) => event.type)).toEqual(['book.ready']);
    expect(await foreign.deliveries()).toEqual([]);
    expect(JSON.stringify(await server.api.get('/api/webhooks'))).not.toContain('whsec_');
  });

  test('a failure is tried again as the same event', async () => {
    const answers = [new Response('', { status: 500 }), null, new Response(null, { status: 204 })];
    const flaky = await receiver({}, () => answers.shift());
    await server.api.post(`${flaky.path}/test`);
    expect(await flaky.until('delivered')).toMatchObject({ attempts: 3, error: null });
    expect(new Set(flaky.requests.map(({ headers, body }) => headers['webhook-id'] + body)).size).toBe(1);
  });

  test('a redirect is not followed, and the event can be sent again', async () => {
    const answers = [new Response('', { status: 307, headers: { location: '/elsewhere' } }), new Response('ok')];
    const moved = await receiver({}, () => answers.shift());
    await server.api.post(`${moved.path}/test`);
    const { id, error } = await moved.until('failed');
    expect(error).toMatch(/Redirects are not followed/);
    await server.api.post(`${moved.path}/deliveries/${id}/retry`);
    await moved.until('delivered');
    expect(moved.requests.map(({ url }) => url.pathname)).toEqual(['/in', '/in']);
  });

  test('our own receiver is not called without an admin’s allowance, by address or by name', async () => {
    const own = await listen(() => new Response('ok'));
    onTestFinished(own.close);
    await expect(server.api.post('/api/webhooks', { url: own.url })).rejects.toThrow(/not a public address/);
    const underwriter = await server.member('underwriter');
    await expect(underwriter.post('/api/webhooks', { url: own.url, allow_private: true })).rejects.toMatchObject({
      status: 403,
    });
    const url = new URL(own.url.replace('127.0.0.1', 'localhost'));
    await expect(guardedRequest({ url, allowPrivate: false, signal: new AbortController().signal })).rejects.toThrow(
      RefusedAddress,
    );
    expect(own.requests).toEqual([]);
  });
});
