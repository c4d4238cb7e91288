import { afterAll, beforeAll, expect, test } from 'vitest';
import { createClient } from '../support/client.ts';
import { startTestServer } from '../support/server.ts';
import { startProvider } from './oidc-provider.ts';

let provider;
let server;
let admin;
beforeAll(async () => {
  provider = await startProvider();
  server = await startTestServer({
    OIDC_ISSUER: provider.issuer,
    OIDC_CLIENT_ID: 'client',
    OIDC_CLIENT_SECRET: 'secret',
  });
  admin = await server.admin();
});
afterAll(() => server.close().finally(provider.close));

async function signInAs(email, claims = {}, browser = createClient(server.url)) {
  provider.claims = { sub: `id of ${email}`, email, email_verified: true, name: 'From the provider', ...claims };
  const { url } = await browser.post('/api/session/oidc');
  const back = (await fetch(url, { redirect: 'manual' })).headers.get('location');
  const landing = (await browser.send('GET', back, undefined, { redirect: 'manual' })).headers.get('location');
  return { landing, ...(await browser.get('/api/session')) };
}

test('an invited person comes in with the invitation’s role, now and later', async () => {
  await admin.post('/api/invitations', { email: 'invited@example.com', role: 'underwriter' });
  expect(await signInAs('invited@example.com')).toMatchObject({ landing: '/', organisation: { role: 'underwriter' } });
  expect((await signInAs('invited@example.com')).user.name).toBe('From the provider');
  expect(JSON.stringify(await server.platform.db.selectFrom('credentials').selectAll().execute())).not.toContain(
    'provider-token',
  );
});

test('nobody comes in without an invitation, a verified address and a token meant for us', async () => {
  await admin.post('/api/invitations', { email: 'waiting@example.com', role: 'admin' });
  const refused = { user: null, landing: expect.stringContaining('/sign-in?error=') };
  expect(await signInAs('stranger@example.com')).toMatchObject(refused);
  expect(await signInAs('waiting@example.com', { email_verified: false })).toMatchObject(refused);
  expect(await signInAs('waiting@example.com', { aud: 'another client' })).toMatchObject(refused);
});

test('an account with a password takes single sign-on only once its owner links it', async () => {
  expect((await signInAs('admin@example.com')).user).toBeNull();
  await signInAs('admin@example.com', {}, admin);
  expect(await signInAs('admin@example.com')).toMatchObject({
    user: { name: 'Admin' },
    organisation: { role: 'admin' },
  });
});

// Neither puts email_verified in an ID token. Okta gives it at userinfo. Entra never does, and can add xms_edov.
test.each([
  ['Okta', {}, { email_verified: true }, true],
  ['Okta with no address in the token', { email: undefined }, { email_verified: true }, true],
  ['Okta, unverified', {}, { email_verified: false }, false],
  ['Okta, of another address', {}, { email_verified: true, email: 'other@example.com' }, false],
  ['Okta, of another person', {}, { email_verified: true, sub: 'another' }, false],
  ['Entra', { xms_edov: true }, {}, true],
  ['Entra, as text', { xms_edov: '1' }, {}, true],
  ['Entra, unverified', { xms_edov: false }, {}, false],
  ['Entra, unverified as text', { xms_edov: '0' }, {}, false],
  ['Entra without the optional claim', {}, {}, false],
  ['Entra with no address in the token', { xms_edov: true, email: undefined }, {}, false],
  ['a token that denies it', { email_verified: false, xms_edov: true }, { email_verified: true }, false],
])('%s', async (name, claims, userinfo, comesIn) => {
  const email = `${name.toLowerCase().replace(/\W/g, '')}@example.com`;
  await admin.post('/api/invitations', { email, role: 'viewer' });
  provider.userinfo = { sub: `id of ${email}`, email, ...userinfo };
  const { user, landing } = await signInAs(email, { email_verified: undefined, ...claims });
  expect(user !== null, landing).toBe(comesIn);
});
