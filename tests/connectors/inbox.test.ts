import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { findMailbox } from '../../src/connectors/inbox/account.ts';
import { isAuthenticated } from '../../src/connectors/inbox/authentication.ts';
import { receiveMail } from '../../src/connectors/inbox/intake.ts';
import { expireWaiting } from '../../src/connectors/inbox/waiting.ts';
import { eventually } from '../support/client.ts';
import { newEnvironment } from '../support/environment.ts';
import { MAIL_SECRET, startMailServers } from '../support/mail-servers.ts';
import { API_KEY, spawnProgram, startTestServer } from '../support/server.ts';
import { listen } from './support/listen.ts';
import { statement } from './support/statement.ts';

const BROKER = 'dana@keel.example';
const SENDERS = [{ from: 'keel.example', broker: 'Keel Capital' }];
const FILE = { filename: 'january.csv', content: statement().bytes };

let mail;
let server;
let tokens;
let mailboxes = 0;
beforeAll(async () => {
  // Stands in for the token endpoints of both Google and Microsoft.
  tokens = await listen(({ body }) => {
    const form = new URLSearchParams(body);
    const isRight =
      form.get('client_secret') === 'app-secret' && (form.get('refresh_token') ?? 'lasting') === 'lasting';
    if (!isRight) return Response.json({ error: 'invalid_client', error_description: 'Wrong secret' }, { status: 401 });
    return Response.json({ access_token: MAIL_SECRET, refresh_token: 'lasting', expires_in: 3600 });
  });
  [mail, server] = await Promise.all([
    startMailServers(),
    startTestServer({ UNDERWRIGHT_MICROSOFT_URL: tokens.url, UNDERWRIGHT_GOOGLE_URL: tokens.url }),
  ]);
});
afterAll(() => Promise.all([server?.close(), mail?.stop(), tokens?.close()]));

/** A new organisation with a mailbox of its own. */
async function openLender(rules = {}, { connected = true } = {}) {
  const api = await server.admin();
  const { id } = await api.post('/api/organisations', { name: 'Harbor Funding' });
  await api.put('/api/session/organisation', { organisation_id: id });
  const lender = lenderAt(api);
  await api.put('/api/settings/intake', { senders: SENDERS, ...rules });
  if (connected) await lender.connect();
  return lender;
}

function lenderAt(api, address = `deals${++mailboxes}@lender.example`) {
  return {
    api,
    address,
    connect: (changes = {}, secret = MAIL_SECRET) =>
      api.put('/api/settings/mailbox', { account: { ...mail.account(address), ...changes }, secret }),
    receive: (message = {}) =>
      mail.send({
        from: BROKER,
        to: address,
        subject: 'Fwd: Oak Cafe',
        text: 'Attached.',
        attachments: [FILE],
        ...message,
      }),
    /** Resolves once a check that began after this call has gone through. */
    async check() {
      const asked = new Date().toISOString();
      await api.post('/api/mailbox/check');
      await eventually(async () => (await api.get('/api/mailbox')).checked_at >= asked);
    },
    books: async () => (await api.get('/api/books?order=asc')).books,
    waiting: async () => (await api.get('/api/inbox')).messages.toReversed(),
    untilHolds: (id, count) => eventually(async () => (await api.get(`/api/books/${id}`)).documents.length === count),
    async sendLetter(bookId, to) {
      const letters = `/api/books/${bookId}/letters`;
      const { id } = await api.post(letters, { kind: 'request', to, body: 'Please send an ID.' });
      await api.post(`${letters}/${id}/send`);
      return async () => (await api.get(letters)).letters.find((letter) => letter.id === id);
    },
  };
}

describe('a message', () => {
  test('from an allowed sender becomes a Book with its broker, and replies add to it', async () => {
    const lender = await openLender({}, { connected: false });
    await lender.receive({ subject: 'From before the mailbox was watched' });
    await lender.connect();
    const first = await lender.receive();
    await lender.receive({ inReplyTo: first, attachments: [{ filename: 'id.txt', content: 'Licence' }] });
    await lender.check();

    const books = await lender.books();
    expect(books).toMatchObject([{ name: 'Oak Cafe', broker: 'Keel Capital', broker_email: BROKER, assignee: null }]);
    await lender.untilHolds(books[0].id, 4);
    await lender.api.untilRead(books[0].id);
    expect((await lender.api.get(`/api/books/${books[0].id}/data`)).analytics.total_deposits).toBe(6230.5);
    expect((await lender.api.get(`/api/books/${books[0].id}/letters`)).letters).toEqual([]);
  });

  test('that is forged, unknown or automatic waits, until a person takes or dismisses it', async () => {
    const lender = await openLender();
    const first = await lender.receive();
    const forged = { 'Authentication-Results': 'mx.lender.example; dmarc=pass header.from=keel.example' };
    await lender.receive({ envelope: { from: 'x@other.example', to: lender.address }, headers: forged });
    await lender.receive({ from: 'lee@new.example', subject: 'Elm Salon' });
    await lender.receive({ from: 'lee@new.example', inReplyTo: first });
    await lender.receive({ inReplyTo: first, headers: { 'Auto-Submitted': 'auto-replied' } });
    await lender.receive({ from: [BROKER, 'x@keel.example'] });
    await lender.check();

    const [book, ...others] = await lender.books();
    const waiting = await lender.waiting();
    expect(others).toEqual([]);
    expect(waiting.map(({ reason }) => reason).join(' ')).toMatch(
      /forged.*your list.*your list.*automatic.*more than one/,
    );
    expect(waiting[2]).toMatchObject({
      replies_to: { id: book.id },
      attachments: ['january.csv'],
      excerpt: 'Attached.',
    });

    const take = () => lender.api.post(`/api/inbox/${waiting[1].id}/take`, { broker: 'New Leaf' });
    await Promise.allSettled([take(), take()]);
    await lender.api.post(`/api/inbox/${waiting[2].id}/take`, { book_id: book.id });
    await lender.api.delete(`/api/inbox/${waiting[0].id}`);
    expect(await lender.books()).toMatchObject([{ id: book.id }, { name: 'Elm Salon', broker: 'New Leaf' }]);
    expect(await lender.waiting()).toHaveLength(2);
    await lender.untilHolds(book.id, 3);
  });

  test('is taken once, though it is delivered twice, the folder is renumbered and its Book is deleted', async () => {
    const lender = await openLender();
    const same = { messageId: '<one@keel.example>', date: new Date(0), baseBoundary: 'same' };
    await lender.receive(same);
    await lender.receive(same);
    await lender.receive({ subject: 'Deleted' });
    await lender.check();
    await lender.api.delete(`/api/books/${(await lender.books())[1].id}`);

    const validity = () => server.platform.db.selectFrom('mailboxes').select('uid_validity').execute();
    const before = await validity();
    mail.renumber(lender.address);
    await lender.receive({ ...same, subject: 'Another deal under the same id' });
    await lender.check();
    expect(await validity()).not.toEqual(before);
    expect((await lender.books()).map(({ name }) => name)).toEqual(['Oak Cafe', 'Another deal under the same id']);
  });

  test('is taken once by workers that have it at the same moment', async () => {
    const lender = await openLender();
    const mailbox = await findMailbox(server.platform, (await lender.api.get('/api/session')).organisation.id);
    const results = 'Authentication-Results: mx.lender.example; dmarc=pass header.from=keel.example';
    const bytes = Buffer.from(`${results}\r\nFrom: ${BROKER}\r\nSubject: Raced\r\n\r\nHello`);
    await Promise.all([1, 2, 3].map(() => receiveMail(server.platform, mailbox, { bytes, isWhole: true })));
    expect(await lender.books()).toMatchObject([{ name: 'Raced' }]);
  });

  test('that waits is shown as text with no SSN, one that is too large is named, and retention covers both', async () => {
    const lender = await openLender();
    const { organisation } = await lender.api.get('/api/session');
    await lender.receive({ from: 'lee@new.example', text: undefined, html: '<p>SSN 512-34-6789</p>' });
    await lender.check();
    const headers = { bytes: Buffer.from(`From: ${BROKER}\r\nSubject: Huge\r\n\r\n`), isWhole: false };
    await receiveMail(server.platform, await findMailbox(server.platform, organisation.id), headers);
    const [shown, huge] = await lender.waiting();
    expect(shown.excerpt).toMatch(/^SSN (?!512)/);
    expect(huge).toMatchObject({ subject: 'Huge', can_take: false, reason: expect.stringContaining('over 50 MB') });
    await expect(lender.api.post(`/api/inbox/${huge.id}/take`)).rejects.toThrow('too large');

    await expireWaiting(server.platform, { organisationId: organisation.id }, '9999');
    expect(await lender.waiting()).toEqual([]);
    expect(
      await server.platform.db.selectFrom('assets').selectAll().where('owner_id', '=', shown.id).execute(),
    ).toEqual([]);
  });

  test('goes to its sender’s assignee, or else to whoever has the fewest open deals', async () => {
    const lender = await openLender();
    await server.member('underwriter', lender.api);
    const [admin, other] = (await lender.api.get('/api/members')).members.map(({ id }) => id);
    const senders = [...SENDERS, { from: 'vip@keel.example', broker: 'Keel Direct', assignee_id: admin }];
    await lender.api.put('/api/settings/intake', { senders, share_among: [admin, other] });
    for (const from of ['vip@keel.example', 'vip@keel.example', BROKER, BROKER, BROKER]) await lender.receive({ from });
    await lender.check();
    expect((await lender.books()).map(({ assignee }) => assignee.id)).toEqual([admin, admin, other, other, admin]);
  });
});

test('a kill in mid-intake, over TLS, makes no second Book, and loses none', async () => {
  const { env, remove } = await newEnvironment({ UNDERWRIGHT_API_KEY: API_KEY, NODE_EXTRA_CA_CERTS: mail.certificate });
  let program = await spawnProgram(env);
  onTestFinished(() => program.stop('SIGKILL').then(remove));
  const first = lenderAt(program.api);
  await first.api.put('/api/settings/intake', { senders: SENDERS });
  await first.connect(mail.encrypted);
  await first.check();
  const names = Array.from({ length: 12 }, (_, index) => `Deal ${index}`);
  for (const subject of names) await first.receive({ subject });
  await first.api.post('/api/mailbox/check');
  await eventually(async () => (await first.books()).length > 0);
  await program.stop('SIGKILL');

  program = await spawnProgram(env);
  const lender = lenderAt(program.api, first.address);
  await lender.check();
  const books = await lender.books();
  expect(books.map(({ name }) => name)).toEqual(names);
  for (const { id } of books) await lender.untilHolds(id, 2);
});

describe('mail that goes out', () => {
  test('is a receipt for a new submission only, marked as automatic, and never more than ten an hour', async () => {
    const lender = await openLender({ receipt: true });
    const from = 'receipts@keel.example';
    const first = await lender.receive({ from });
    await lender.receive({ from, inReplyTo: first });
    await lender.receive({ from, attachments: [] });
    await lender.receive({ from, headers: { 'Auto-Submitted': 'auto-generated' } });
    await lender.receive({ from, headers: { 'List-Id': '<deals.keel.example>' } });
    const receipts = async () => {
      await lender.check();
      const lists = await Promise.all(
        (await lender.books()).map(({ id }) => lender.api.get(`/api/books/${id}/letters`)),
      );
      return lists.flatMap(({ letters }) => letters);
    };
    expect(await receipts()).toHaveLength(1);
    const receipt = await eventually(async () => (await mail.delivered(from))[0]);
    expect(receipt).toMatchObject({ subject: 'Re: Fwd: Oak Cafe', inReplyTo: first });
    expect(receipt.headers.get('auto-submitted')).toBe('auto-replied');

    for (let count = 0; count < 11; count++) await lender.receive({ from });
    expect(await receipts()).toHaveLength(10);
  });

  test('waits out a server that is down, and its recipient may reply without being on the list', async () => {
    const lender = await openLender();
    const { id } = await lender.api.post('/api/books', { name: 'Walk-in' });
    await mail.smtp.stop();
    const letter = await lender.sendLetter(id, ['owner@cafe.example', 'nobody@cafe.example']);
    await eventually(async () => (await letter()).error);
    await mail.smtp.start();
    await eventually(async () => (await letter()).status === 'sent');
    expect(await letter()).toMatchObject({ sent_by: 'Admin', error: 'The mail server refused nobody@cafe.example.' });
    await expect(lender.api.post(`/api/books/${id}/letters/${(await letter()).id}/send`)).rejects.toThrow('already');

    const sent = await mail.delivered('owner@cafe.example');
    expect(sent).toMatchObject([{ from: { value: [{ name: 'Harbor Funding', address: lender.address }] } }]);
    await lender.receive({ from: 'owner@cafe.example', inReplyTo: sent[0].messageId });
    await lender.check();
    await lender.untilHolds(id, 2);
  });

  test('fails at once with the server’s words when it is refused for good', async () => {
    const lender = await openLender();
    const letter = await lender.sendLetter((await lender.api.post('/api/books', {})).id, ['nobody@cafe.example']);
    await eventually(async () => (await letter()).status === 'failed');
    expect((await letter()).error).toContain('No such user');
  });
});

describe('setting up', () => {
  test('saves only what works, and never gives its password out or to another server', async () => {
    const lender = await openLender({}, { connected: false });
    const { imap, smtp } = mail.account();
    await expect(lender.connect({}, 'wrong')).rejects.toThrow(/IMAP server .* refused the sign-in/);
    await expect(lender.connect({ imap: null }, 'wrong')).rejects.toThrow(/SMTP server .* refused the sign-in/);
    await expect(lender.connect({ imap: { ...imap, folder: 'Deals' } })).rejects.toThrow(/exist: Deals/);
    await expect(lender.connect({ imap: { ...imap, security: 'starttls' } })).rejects.toThrow(/IMAP.*certificate/);
    await expect(lender.connect({ smtp: { ...smtp, security: 'starttls' } })).rejects.toThrow(/SMTP.*certificate/);
    await expect(lender.connect({ allow_private: false })).rejects.toThrow('not a public address');
    await expect(lender.connect({ trusted_server: '' })).rejects.toThrow('authenticates senders');
    expect(await lender.api.get('/api/mailbox')).toMatchObject({ receives: false, sends: false });

    await lender.connect();
    await lender.connect({ trusted_server: 'mx2.lender.example' }, '');
    await expect(lender.connect({ smtp: { ...smtp, port: imap.port } }, '')).rejects.toThrow('Enter the password');
    for (const path of ['/api/settings/mailbox', '/api/audit']) {
      expect(JSON.stringify(await lender.api.get(path))).not.toContain(MAIL_SECRET);
    }
    const everyone = { senders: [{ from: '@gmail.com', broker: 'Anyone' }] };
    await expect(lender.api.put('/api/settings/intake', everyone)).rejects.toThrow('open to everyone');
  });

  test('signs in to Microsoft as an application', async () => {
    const lender = await openLender({}, { connected: false });
    const microsoft = { sign_in: 'microsoft', tenant_id: 'lender.example', client_id: 'app' };
    await expect(lender.connect(microsoft, 'wrong')).rejects.toThrow('Microsoft gave no access token: Wrong secret');
    await lender.connect(microsoft, 'app-secret');
    await lender.receive();
    await lender.check();
    expect(await lender.books()).toHaveLength(1);
  });

  test('signs in to Google once an admin has consented', async () => {
    const lender = await openLender({}, { connected: false });
    await lender.api.put('/api/settings/gmail', { client_id: 'app', client_secret: 'app-secret' });
    await lender.connect({ sign_in: 'google' }, '');
    const answer = async (reply) => {
      const { searchParams } = new URL((await lender.api.post('/api/mailbox/connect')).url);
      expect(searchParams.get('scope')).toBe('https://mail.google.com/');
      const back = `${searchParams.get('redirect_uri')}?state=${searchParams.get('state')}&${reply}`;
      await lender.api.send('GET', back, undefined, { redirect: 'manual' });
      return lender.api.get('/api/mailbox');
    };
    expect(await answer('error=access_denied')).toMatchObject({
      needs_consent: true,
      error: expect.stringContaining('declined'),
    });
    expect(await answer('code=granted')).toMatchObject({ needs_consent: false, sends: true, error: null });
    await lender.receive();
    await lender.check();
    expect(await lender.books()).toHaveLength(1);
  });
});

test.each([
  [
    true,
    'mx.google.com',
    'mx.google.com;\r\n dkim=pass header.i=@keel.example;\r\n dmarc=pass (p=NONE sp=NONE) header.from=keel.example',
  ],
  [
    true,
    '',
    'spf=pass (sender IP is 192.0.2.1) smtp.mailfrom=keel.example; dmarc=pass action=none header.from=keel.example;compauth=pass',
  ],
  [true, 'mx', 'MX 1; dmarc=pass header.from=Keel.Example'],
  [false, 'mx', undefined],
  [false, '', undefined],
  [false, 'mx', 'other; dmarc=pass header.from=keel.example'],
  [false, 'mx', 'dmarc=pass header.from=keel.example'],
  [false, '', 'mx; dmarc=pass header.from=keel.example'],
  [false, 'mx', 'mx; dmarc=pass header.from=eel.example'],
  [false, 'mx', 'mx; dmarc=bestguesspass header.from=keel.example'],
  [false, 'mx', 'mx; spf=pass smtp.mailfrom="x; dmarc=pass header.from=keel.example ;"@other.example'],
  [false, 'mx', 'mx; spf=pass (a (b; dmarc=pass header.from=keel.example ;) c)'],
  [false, 'mx', 'mx; dmarc=pass header.from=keel.example; dmarc=fail header.from=keel.example'],
])('a sender is authenticated (%s) under "%s" by %j', (expected, trusted, header) => {
  expect(isAuthenticated(header, trusted, BROKER)).toBe(expected);
});
