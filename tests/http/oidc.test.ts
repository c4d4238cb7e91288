import { createHash, createSign, generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { serve } from '@hono/node-server';
import { Hono } from 'hono';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createClient } from '../support/client.ts';
import { startTestServer } from '../support/server.ts';

/** An OpenID provider that checks PKCE, and signs in whoever `provider.claims` names. */
async function startProvider() {
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const grants = new Map();
  const app = new Hono();
  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0, overrideGlobalObjects: false });
  await once(server, 'listening');
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const provider = { issuer, claims: null, close: () => server.close() };
  const encode = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');

  app.get('/.well-known/openid-configuration', (http) =>
    http.json({
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/token`,
      jwks_uri: `${issuer}/keys`,
      id_token_signing_alg_values_supported: ['RS256'],
    }),
  );
  app.get('/keys', (http) => http.json({ keys: [{ ...publicKey.export({ format: 'jwk' }), kid: '1', alg: 'RS256' }] }));
  app.get('/authorize', (http) => {
    const code = randomUUID();
    const query = http.req.query();
    grants.set(code, query);
    return http.redirect(`${query.redirect_uri}?code=${code}&state=${query.state}`);
  });
  app.post('/token', async (http) => {
    const { code, code_verifier } = await http.req.parseBody();
    const { code_challenge, nonce } = grants.get(code);
    if (createHash('sha256').update(code_verifier).digest('base64url') !== code_challenge)
      return http.json({ error: 'invalid_grant' }, 400);
    const iat = Math.floor(Date.now() / 1000);
    const signed = `${encode({ alg: 'RS256', kid: '1' })}.${encode({ iss: issuer, aud: 'client', iat, exp: iat + 600, nonce, ...provider.claims })}`;
    const id_token = `${signed}.${createSign('RSA-SHA256').update(signed).sign(privateKey, 'base64url')}`;
    return http.json({ access_token: 'provider-token', token_type: 'Bearer', id_token });
  });
  return provider;
}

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
