import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { changeSetting, readSetting, writeSetting } from '../../src/platform/settings.ts';
import { eventually } from '../support/client.ts';
import { openTestPlatform } from '../support/platform.ts';

let installation;
let platform;
beforeAll(async () => {
  installation = await openTestPlatform();
  platform = installation.platform;
});
afterAll(() => installation.close());

async function keysBelow(prefix) {
  const keys = [];
  for await (const key of platform.blobs.list(prefix)) keys.push(key);
  return keys.sort();
}

describe('blobs', () => {
  test('come back as they were put, also empty or from a file', async () => {
    const { blobs, config } = platform;
    await blobs.put('a/bytes', new Uint8Array([0, 255, 13, 10]));
    await blobs.put('a/empty', new Uint8Array());
    await writeFile(join(config.dataDir, 'source'), 'from a file');
    await blobs.putFile('a/deep/file', join(config.dataDir, 'source'));

    expect([...(await blobs.get('a/bytes'))]).toEqual([0, 255, 13, 10]);
    expect(await blobs.get('a/empty')).toHaveLength(0);
    expect(await text(await blobs.stream('a/deep/file'))).toBe('from a file');
  });

  test('are deleted by folder, sparing a folder whose name only begins alike', async () => {
    for (const key of ['x/b/1', 'x/b/c/2', 'x/bb/3']) await platform.blobs.put(key, Buffer.from(key));
    expect(await keysBelow('x/b/')).toEqual(['x/b/1', 'x/b/c/2']);
    await platform.blobs.deleteAll('x/b/');
    expect(await keysBelow('x/')).toEqual(['x/bb/3']);
  });

  test('that are missing say so, and can be deleted again', async () => {
    await expect(platform.blobs.get('no/such')).rejects.toMatchObject({ code: 'not_found' });
    await expect(platform.blobs.stream('no/such')).rejects.toMatchObject({ code: 'not_found' });
    await platform.blobs.delete('no/such');
    expect(await platform.blobs.has('no/such')).toBe(false);
  });

  test.each(['../outside', 'a/../../b', '/absolute', 'a//b', ''])('refuse the key %j', async (key) => {
    await expect(platform.blobs.put(key, Buffer.from('x'))).rejects.toThrow('blob key');
  });
});

describe('the cache', () => {
  test('forgets a value when its time is up', async () => {
    await platform.cache.set('lasting', 'kept', 60_000);
    await platform.cache.set('brief', 'gone', 1);
    await eventually(async () => (await platform.cache.get('brief')) === null);
    expect(await platform.cache.get('lasting')).toBe('kept');
  });

  test('counts each of many increments at once', async () => {
    const counts = await Promise.all(Array.from({ length: 12 }, () => platform.cache.increment('count', 60_000)));
    expect(counts.sort((a, b) => a - b)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
  });
});

test('a feed can be followed, and replayed by someone who comes late', async () => {
  const { live } = platform;
  let notices = 0;
  const stop = await live.subscribe('feed', () => notices++);
  await live.append('feed', ['a', 'b']);
  await live.append('feed', ['c']);
  await eventually(() => notices === 2);
  stop();
  expect(await live.read('feed', 1)).toEqual(['b', 'c']);
  await live.expire('feed', 1);
  await eventually(async () => (await live.read('feed', 0)).length === 0);
});

test('a secret setting is not stored as text', async () => {
  const setting = { name: 'vendor', schema: z.object({ key: z.string().default('') }), secret: true };
  expect(await readSetting(platform, installation.organisationId, setting)).toEqual({ key: '' });
  await writeSetting(platform, installation.organisationId, setting, { key: 'sk-very-secret' });

  expect(JSON.stringify(await platform.db.selectFrom('settings').selectAll().execute())).not.toContain('sk-very');
  expect(await readSetting(platform, installation.organisationId, setting)).toEqual({ key: 'sk-very-secret' });
});

test('of many changes to a setting at once, none is lost', async () => {
  const setting = { name: 'counter', schema: z.object({ count: z.int().default(0) }) };
  const addOne = () =>
    changeSetting(platform, installation.organisationId, setting, ({ count }) => ({ count: count + 1 }));
  await Promise.all(Array.from({ length: 8 }, addOne));
  expect(await readSetting(platform, installation.organisationId, setting)).toEqual({ count: 8 });
});
