import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { startTestServer } from '../support/server.ts';
import { googleError, MAILBOX, mail, startGoogle } from './support/google.ts';
import { statement } from './support/statement.ts';

let google;
let server;
let person;

const newsletters = Array.from({ length: 45 }, (_, day) =>
  mail({
    id: `news${day}`,
    from: 'news@example.com',
    subject: `Issue ${day}`,
    date: new Date(Date.UTC(2026, 0, day + 1)).toISOString(),
  }),
);
const submission = mail({
  id: 'deal',
  from: 'broker@example.com',
  subject: 'Fwd: Harbor Cafe',
  date: '2026-03-01T10:00:00Z',
  attachments: [
    { ...statement(), type: 'text/csv' },
    { name: 'terms.txt', bytes: Buffer.from('Terms'), type: 'text/plain' },
  ],
});

beforeAll(async () => {
  google = await startGoogle([submission, ...newsletters]);
  server = await startTestServer(google.env);
  person = await server.admin();
  expect(await person.get('/api/gmail')).toMatchObject({ status: 'not_set_up' });
  await server.api.put('/api/settings/gmail', google.client);
});
beforeEach(async () => {
  google.reset();
  await google.connect(person);
  google.reset();
});
afterAll(() => Promise.all([server.close(), google.close()]));

const search = (query = 'from:broker@example.com') =>
  person.get(`/api/gmail/messages?${new URLSearchParams({ query })}`);
const sentTo = (path) => google.requests.filter(({ url }) => url.pathname.endsWith(path));
const LIST = /\/messages\?/;

describe('connecting', () => {
  test('asks for offline, read-only access with PKCE, and keeps the tokens encrypted', async () => {
    const { url } = await person.post('/api/gmail/connect', { return_to: '/chats' });
    expect(Object.fromEntries(new URL(url).searchParams)).toMatchObject({
      scope: 'https://www.googleapis.com/auth/gmail.readonly',
      access_type: 'offline',
      prompt: 'consent',
      code_challenge_method: 'S256',
    });
    const back = await person.send('GET', await google.consent(url), undefined, { redirect: 'manual' });
    expect(back.headers.get('location')).toBe('/chats');
    expect(await person.get('/api/gmail')).toEqual({ status: 'connected', email: MAILBOX, problem: null });
    const stored = await server.platform.db.selectFrom('gmail_accounts').select('tokens').execute();
    expect(stored).toEqual([{ tokens: expect.not.stringContaining('google_') }]);
    expect(JSON.stringify(await person.get('/api/settings/gmail'))).not.toContain(google.client.client_secret);
  });

  test('a state works once, and only for the person who began', async () => {
    const colleague = await server.member('underwriter');
    const callback = await google.consent((await person.post('/api/gmail/connect', {})).url);
    for (const client of [colleague, person, person])
      await client.send('GET', callback, undefined, { redirect: 'manual' });
    expect(await colleague.get('/api/gmail')).toMatchObject({
      status: 'disconnected',
      problem: expect.stringMatching(/not started here/),
    });
    expect(sentTo('/oauth2/token')).toHaveLength(1);
    await expect(colleague.get('/api/gmail/messages')).rejects.toThrow(/not connected/);
  });

  test('an unticked scope is explained, and the way back stays within the app', async () => {
    expect((await google.connect(person, { scope: 'openid' })).problem).toMatch(/leave its box ticked/);
    for (const return_to of ['//example.com', 'https://example.com', '/\\example.com']) {
      await expect(person.post('/api/gmail/connect', { return_to })).rejects.toThrow(/path of this app/);
    }
  });

  test('disconnecting revokes the grant and turns Gmail off in chats', async () => {
    const { id } = await person.post('/api/chats', {});
    await person.put(`/api/chats/${id}/connectors/gmail`, { enabled: true });
    expect(await person.delete('/api/gmail')).toEqual({ revoked: true });
    expect(sentTo('/oauth2/revoke')[0].url.searchParams.get('token')).toMatch(/^google_refresh_/);
    expect((await person.get(`/api/chats/${id}/state`)).connectors).toEqual([]);
    await expect(person.put(`/api/chats/${id}/connectors/gmail`, { enabled: true })).rejects.toThrow(/not connected/);
  });

  test('no API key opens a mailbox, and it goes when its owner does', async () => {
    await expect(server.api.get('/api/gmail/messages')).rejects.toMatchObject({ status: 403 });
    const leaver = await server.member('underwriter');
    await google.connect(leaver);
    await server.api.delete(`/api/members/${(await leaver.get('/api/session')).user.id}`);
    expect(await server.platform.db.selectFrom('gmail_accounts').select('id').execute()).toHaveLength(1);
    expect(sentTo('/oauth2/revoke')).toHaveLength(1);
  });

  test('a declined consent is not logged as a connection', async () => {
    const state = new URL((await person.post('/api/gmail/connect', {})).url).searchParams.get('state');
    await person.send('GET', `/api/gmail/callback?state=${state}&error=access_denied`, undefined, {
      redirect: 'manual',
    });
    expect((await person.get('/api/audit')).entries[0]).toMatchObject({
      action: 'gmail.connection_refused',
      detail: { problem: expect.stringContaining('declined') },
    });
  });
});

describe('when Google refuses', () => {
  test('a 401 refreshes, and the refresh token outlives a reply without one', async () => {
    for (const refreshes of [1, 2]) {
      google.intercept(LIST, () => googleError(401, 'authError'), 1);
      expect((await search()).messages).toHaveLength(1);
      expect(sentTo('/oauth2/token')).toHaveLength(refreshes);
    }
    expect(new Set(sentTo('/messages').map(({ headers }) => headers.authorization)).size).toBe(3);
  });

  test('a token near its end is refreshed before it is used', async () => {
    google.intercept(
      /token/,
      async (_, forward) => Response.json({ ...(await (await forward()).json()), expires_in: 30 }),
      1,
    );
    await google.connect(person);
    google.reset();
    await search();
    await search();
    expect(google.requests[0].body).toContain('grant_type=refresh_token');
    expect(sentTo('/oauth2/token')).toHaveLength(1);
  });

  test('a revoked grant asks for a reconnection, is not tried again, and is mended by one', async () => {
    google.intercept(LIST, () => googleError(401, 'authError'));
    google.intercept(/token/, () => Response.json({ error: 'invalid_grant' }, { status: 400 }));
    await expect(search()).rejects.toThrow(/Reconnect it/);
    await expect(search()).rejects.toThrow(/Reconnect it/);
    expect(google.requests).toHaveLength(2);
    expect(await person.get('/api/gmail')).toMatchObject({ status: 'reconnect', email: MAILBOX });
    google.reset();
    await google.connect(person);
    expect((await search()).messages).toHaveLength(1);
  });

  test.each([
    [403, 'userRateLimitExceeded'],
    [429, 'rateLimitExceeded'],
    [503, 'backendError'],
  ])('%i %s is tried again', async (status, reason) => {
    google.intercept(LIST, () => googleError(status, reason), 2);
    expect((await search()).messages).toHaveLength(1);
    expect(sentTo('/messages')).toHaveLength(3);
  });

  test.each([
    ['dailyLimitExceeded', /quota for today/, 1],
    ['domainPolicy', /administrator/, 1],
    ['accessNotConfigured', /Gmail API is off/, 1],
    ['insufficientPermissions', /Reconnect/, 1],
    ['rateLimitExceeded', /limiting requests/, 4],
  ])('a lasting 403 %s is put in plain words', async (reason, words, tries) => {
    google.intercept(LIST, () => googleError(403, reason));
    await expect(search()).rejects.toThrow(words);
    expect(google.requests).toHaveLength(tries);
  });
});

describe('searching', () => {
  test('no match is an empty list, however Gmail says it', async () => {
    const none = { messages: [], next_query: null, incomplete: null };
    expect(await search('from:nobody@example.com')).toEqual(none);
    google.intercept(LIST, () => new Response(null, { status: 204 }));
    expect(await search()).toEqual(none);
  });

  test('pages reach every match, also past an empty one', async () => {
    // The emulator does not know Gmail's `before:` with seconds.
    google.intercept(LIST, ({ url: { searchParams } }) => {
      if (!searchParams.has('pageToken')) return Response.json({ nextPageToken: 'more', resultSizeEstimate: 201 });
      const before = Number(/before:(\d+)$/.exec(searchParams.get('q'))?.[1] ?? Number.POSITIVE_INFINITY);
      const older = newsletters.filter(({ internal_date }) => internal_date / 1000 < before).reverse();
      return Response.json({
        messages: older.slice(0, 20).map(({ id }) => ({ id })),
        nextPageToken: older[20] && 'more',
      });
    });
    const seen = [];
    for (let query = 'from:news@example.com'; query; ) {
      const page = await search(query);
      seen.push(...page.messages.map(({ message_id }) => message_id));
      query = page.next_query;
    }
    expect([...new Set(seen)]).toEqual(newsletters.map(({ id }) => id).reverse());
  });

  test('a deleted match is passed over; throttled ones are flagged, and the rest are not asked for', async () => {
    google.intercept(/messages\/news44\?/, () => googleError(404, 'notFound'));
    google.intercept(/messages\/news38\?/, () => googleError(429, 'rateLimitExceeded'));
    const { messages, incomplete } = await search('from:news@example.com');
    expect(messages).toHaveLength(8);
    expect(incomplete).toMatch(/^11 of 20 could not be read. Gmail is limiting/);
    expect(sentTo('/news30')).toEqual([]);
  });

  test('snippets are unescaped once', async () => {
    google.intercept(/messages\/deal\?/, () => Response.json({ id: 'deal', snippet: 'Bob&#39;s &amp;lt;' }));
    expect((await search()).messages[0].snippet).toBe("Bob's &lt;");
  });
});

test('a Book is made of the chosen attachments', async () => {
  const { attachments } = await person.get('/api/gmail/messages/deal');
  const chosen = attachments.filter(({ filename }) => filename === 'january.csv').map(({ id }) => id);
  const book = await person.post('/api/gmail/messages/deal/book', { name: 'Harbor Cafe', attachments: chosen });
  expect(book.documents.map(({ name }) => name)).toEqual(['january.csv']);
  await person.untilRead(book.id);
  expect((await person.get(`/api/books/${book.id}/data`)).analytics.total_deposits).toBe(6230.5);

  await expect(person.post('/api/gmail/messages/news1/book', { name: 'None' })).rejects.toThrow(/no attachments/);
  expect((await person.get('/api/books')).books).toHaveLength(1);
});
