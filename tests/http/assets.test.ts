import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { deleteAssetsOf, grantAsset, linkTo, storeAsset } from '../../src/assets/assets.ts';
import { createClient, eventually } from '../support/client.ts';
import { onSeveralMachines } from '../support/environment.ts';
import { startTestServer } from '../support/server.ts';

let server;
let anyone;
let organisationId;
beforeAll(async () => {
  server = await startTestServer();
  anyone = createClient(server.url);
  organisationId = (await server.api.get('/api/session')).organisation.id;
});
afterEach(() => server.api.put('/api/settings/files', {}));
afterAll(() => server.close());

async function store(name, ownerId = 'chat_1') {
  const asset = await storeAsset(server.platform, { organisationId, ownerId, name, bytes: Buffer.from('content') });
  return { asset, url: linkTo(asset).url };
}

const redirectOf = async (url) => {
  const response = await anyone.send('GET', url, undefined, { redirect: 'manual' });
  expect(response.status).toBe(302);
  return new URL(response.headers.get('location'), server.url);
};

test('a link needs no sign-in, and redirects to a signed address that cannot be altered', async () => {
  const signed = await redirectOf((await store('Übersicht 明細.png')).url);
  expect(signed.origin).toBe(onSeveralMachines ? process.env.TEST_S3_URL : server.url);
  const response = await fetch(signed);
  expect(await response.text()).toBe('content');
  expect(response.headers.get('content-type')).toBe('image/png');
  expect(response.headers.get('content-disposition')).toContain(
    `filename*=UTF-8''${encodeURIComponent('Übersicht 明細.png')}`,
  );

  signed.searchParams.set(onSeveralMachines ? 'X-Amz-Expires' : 'expires', onSeveralMachines ? '9999' : '9999999999');
  expect((await fetch(signed)).status).toBe(403);
});

test('a signed address ends after five minutes', async () => {
  const signed = await redirectOf(`${(await store('a.png')).url}?via=server`);
  const now = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 301_000);
  onTestFinished(() => now.mockRestore());
  expect((await fetch(signed)).status).toBe(403);
});

test.each(['report.html', 'chart.svg'])(
  '%s gets an opaque origin and no network, and runs no script alone',
  async (name) => {
    const policy = (await anyone.send('GET', (await store(name)).url)).headers.get('content-security-policy');
    expect(policy).toMatch(/^sandbox; default-src 'none'/);
  },
);

test('a type that a browser might run is only downloaded', async () => {
  const response = await anyone.send('GET', (await store('page.xhtml')).url);
  expect(response.headers.get('content-disposition')).toMatch(/^attachment/);
});

test('with sign-in required, only the organisation opens a file, and a grant still works', async () => {
  const { asset, url } = await store('statement.pdf');
  const grant = linkTo(await grantAsset(server.platform.db, asset, 'embed_1', null));
  await server.api.put('/api/settings/files', { links_need_sign_in: true });
  const statusFor = async (client, link) => (await client.send('GET', link, undefined, { redirect: 'manual' })).status;
  expect(await statusFor(anyone, url)).toBe(401);
  expect(await statusFor(await server.outsider(), url)).toBe(404);
  expect(await statusFor(await server.member('viewer'), url)).toBe(302);
  expect(await statusFor(anyone, grant.url)).toBe(302);
});

test('Office Online gets an address only when it is turned on', async () => {
  const { url } = await store('book.xlsx');
  await expect(anyone.get(`${url}?embed=office`)).rejects.toThrow('previews are off');
  await server.api.put('/api/settings/files', { office_preview: true });
  const embed = new URL((await anyone.get(`${url}?embed=office`)).embed_url);
  const source = new URL(embed.searchParams.get('src'));
  expect([embed.host, source.pathname.endsWith('.xlsx')]).toEqual(['view.officeapps.live.com', true]);
  expect(await (await fetch(source)).text()).toBe('content');
});

test('deleting an owner kills its links, their grants and signed addresses, and then the bytes', async () => {
  const { platform } = server;
  const { asset, url } = await store('a.txt', 'chat_2');
  const grant = linkTo(await grantAsset(platform.db, asset, 'embed_2', null));
  const signed = await redirectOf(`${url}?via=server`);
  await platform.transaction((trx) => deleteAssetsOf(platform, trx, 'chat_2'));
  for (const link of [url, grant.url, signed]) expect((await anyone.send('GET', link)).status).toBe(404);
  await eventually(async () => !(await platform.blobs.has(asset.blob_key)));
});
