import { createHash, createSign, generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { serve } from '@hono/node-server';
import { Hono } from 'hono';

/** An OpenID provider that checks PKCE, and signs in whoever `provider.claims` names. `provider.userinfo` is what it says of them when asked. */
export async function startProvider() {
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const grants = new Map();
  const app = new Hono();
  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0, overrideGlobalObjects: false });
  await once(server, 'listening');
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const provider = { issuer, claims: null, userinfo: null, close: () => server.close() };
  const encode = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');

  app.get('/.well-known/openid-configuration', (http) =>
    http.json({
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/token`,
      userinfo_endpoint: `${issuer}/userinfo`,
      jwks_uri: `${issuer}/keys`,
      id_token_signing_alg_values_supported: ['RS256'],
    }),
  );
  app.get('/keys', (http) => http.json({ keys: [{ ...publicKey.export({ format: 'jwk' }), kid: '1', alg: 'RS256' }] }));
  app.get('/userinfo', (http) =>
    provider.userinfo && http.req.header('authorization') === 'Bearer provider-token'
      ? http.json(provider.userinfo)
      : http.json({ error: 'invalid_token' }, 401),
  );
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
