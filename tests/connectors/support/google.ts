import { createEmulator } from 'emulate';
import { listen } from './listen.ts';

export const MAILBOX = 'lender@example.com';
const CLIENT = { client_id: 'client.apps.example', client_secret: 'the-client-secret' };

/** A message for the emulator's mailbox. Attachments are `{ name, bytes, type }`. */
export function mail({ id, thread = id, from, subject, date, text = 'See attached.', attachments = [] }) {
  const parts = [
    `Content-Type: text/plain; charset=utf-8\r\n\r\n${text}`,
    ...attachments.map(({ name, bytes, type = 'application/pdf' }) =>
      [
        `Content-Type: ${type}; name="${name}"`,
        `Content-Disposition: attachment; filename="${name}"`,
        'Content-Transfer-Encoding: base64',
        '',
        Buffer.from(bytes).toString('base64'),
      ].join('\r\n'),
    ),
  ];
  const raw = [
    `From: ${from}`,
    `To: ${MAILBOX}`,
    `Subject: ${subject}`,
    `Date: ${new Date(date).toUTCString()}`,
    'Content-Type: multipart/mixed; boundary="part"',
    '',
    ...parts.map((part) => `--part\r\n${part}`),
    '--part--',
  ].join('\r\n');
  return {
    id,
    thread_id: thread,
    internal_date: String(Date.parse(date)),
    raw: Buffer.from(raw).toString('base64url'),
  };
}

export function googleError(status, reason, headers = { 'retry-after': '0' }) {
  return Response.json({ error: { code: status, message: reason, errors: [{ reason }] } }, { status, headers });
}

/**
 * The Gmail emulator, behind a front that supplies what it lacks. `intercept(pattern, answer, times)` answers the
 * requests whose path and query match; an answer of undefined lets one through.
 */
export async function startGoogle(messages = []) {
  const seed = { google: { users: [{ email: MAILBOX, name: 'Lender' }], messages } };
  const emulator = await createEmulator({ service: 'google', port: 0, hostname: '127.0.0.1', seed });
  const behind = `http://127.0.0.1:${new URL(emulator.url).port}`;
  let rules = [];

  async function forward({ method, url, headers, body }) {
    const sent = Object.entries(headers).filter(([name]) => name === 'authorization' || name === 'content-type');
    const init = { method, headers: sent, body: body || undefined, redirect: 'manual' };
    return fetch(behind + url.pathname + url.search, init);
  }
  const front = await listen(async (request) => {
    const rule = rules.find(
      ({ pattern, times }) => times > 0 && pattern.test(request.url.pathname + request.url.search),
    );
    if (rule) rule.times--;
    return (await rule?.answer(request, () => forward(request))) ?? forward(request);
  });

  /** Plays the person at the consent screen, and returns the address that Google sends the browser back to. */
  async function consent(address, changes = {}) {
    const body = new URLSearchParams({
      ...Object.fromEntries(new URL(address).searchParams),
      email: MAILBOX,
      ...changes,
    });
    const response = await fetch(`${front.url}/o/oauth2/v2/auth/callback`, {
      method: 'POST',
      body,
      redirect: 'manual',
    });
    return response.headers.get('location');
  }

  return {
    url: front.url,
    requests: front.requests,
    client: CLIENT,
    /** Only the address: every test server gets it, so that nothing can reach Google. */
    env: { UNDERWRIGHT_GOOGLE_URL: front.url },
    consent,
    async connect(client, changes = {}) {
      const { url } = await client.post('/api/gmail/connect', {});
      await client.send('GET', await consent(url, changes), undefined, { redirect: 'manual' });
      return client.get('/api/gmail');
    },
    intercept(pattern, answer, times = Number.POSITIVE_INFINITY) {
      rules.push({ pattern, answer, times });
    },
    reset() {
      rules = [];
      front.requests.length = 0;
    },
    async close() {
      front.close();
      await emulator.close();
    },
  };
}
