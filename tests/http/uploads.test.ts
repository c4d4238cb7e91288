import { readdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { receiveFiles } from '../../src/http/uploads.ts';
import { openSpool } from '../../src/platform/blobs/content.ts';
import { sha256 } from '../../src/platform/ids.ts';
import { formOf } from '../support/client.ts';
import { startTestServer } from '../support/server.ts';

const MEGABYTE = 1024 * 1024;

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

async function encoded(form) {
  const response = new Response(form);
  return [Buffer.from(await response.arrayBuffer()), response.headers.get('content-type')];
}

function* inPieces(body, size) {
  for (let at = 0; at < body.length; at += size) yield body.subarray(at, at + size);
}

async function received(chunks, type, route = { upload: 'multipart' }) {
  const init = { method: 'POST', body: ReadableStream.from(chunks), duplex: 'half', headers: { 'content-type': type } };
  const spool = await openSpool(tmpdir());
  try {
    const files = [];
    for (const { name, content } of await receiveFiles(new Request('http://localhost/', init), route, spool)) {
      const bytes = await content.read();
      expect([content.size, content.sha256]).toEqual([bytes.length, sha256(await buffer(content.chunks()))]);
      files.push({ name, bytes });
    }
    return files;
  } finally {
    await spool.close();
  }
}

test('files come out of a form as they went in, whatever they hold and however it is cut into packets', async () => {
  const content = fc.array(fc.constantFrom('\r\n', '\r\n\r\n', '--', '0', '1', 'é', '\0', 'Content-Type: x'));
  const file = fc.record({
    name: fc.constantFrom('a.pdf', 'relevé de compte.csv', '報告 "final"; v2.xlsx', '100%25 a%20b.csv'),
    bytes: fc
      .tuple(content, fc.constantFrom(1, 3000))
      .map(([pieces, times]) => Buffer.from(pieces.join('').repeat(times))),
  });
  const files = fc.array(file, { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(files, fc.integer({ min: 1, max: 400 }), async (sent, packets) => {
    const form = new FormData();
    for (const { name, bytes } of sent) {
      form.append('note', bytes.toString());
      form.append('other', new Blob([bytes]), name);
      form.append('file', new Blob([bytes]), name);
    }
    const [body, type] = await encoded(form);
    const digest = (each) => each.map(({ name, bytes }) => [name, sha256(bytes)]);
    expect(digest(await received(inPieces(body, Math.ceil(body.length / packets)), type))).toEqual(digest(sent));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a form that was cut short, one of too many files and what is no form are refused', async () => {
  const [body, type] = await encoded(await formOf(['a', 'b'].map((name) => ({ name, bytes: '0'.repeat(200) }))));
  for (let cut = 5; cut <= body.length; cut += 7) {
    await expect(received([body.subarray(0, -cut)], type)).rejects.toThrow('multipart/form-data');
  }
  for (const wrong of ['application/json', 'multipart/form-data', 'application/x-www-form-urlencoded']) {
    await expect(received([body], wrong)).rejects.toThrow('multipart/form-data');
  }
  const [many, manyType] = await encoded(await formOf(Array(501).fill({ name: 'a', bytes: 'a' })));
  await expect(received([many], manyType)).rejects.toThrow('at most 500');
});

test.each(['raw', 'multipart'])(
  'an endless %s upload is refused at the limit, and no more is taken',
  async (upload) => {
    let taken = 0;
    function* endless() {
      yield Buffer.from('--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n');
      for (; ; taken++) yield Buffer.alloc(MEGABYTE);
    }
    const route = { upload, uploadMegabytes: 3 };
    await expect(received(endless(), 'multipart/form-data; boundary=b', route)).rejects.toThrow('at most 3 MB');
    expect(taken).toBeLessThan(6);
  },
);

test('a body that does not state its length is told the limit once it passes it', async () => {
  const body = ReadableStream.from(Array(9).fill(Buffer.alloc(MEGABYTE, ' ')));
  const reply = await server.api.send('POST', '/api/books', undefined, { body, duplex: 'half' });
  expect([reply.status, (await reply.json()).error.message]).toEqual([413, 'This request may hold at most 8 MB.']);
});

test('a large file is stored whole, and the spool leaves nothing behind', async () => {
  const bytes = Buffer.alloc(9 * MEGABYTE + 17, 'not a statement \0');
  const { id } = await server.api.post('/api/chats', {});
  const { url } = await server.api.upload(`/api/chats/${id}/attachments`, [{ name: 'large.bin', bytes }]);
  expect(sha256(Buffer.from(await (await server.api.send('GET', url)).arrayBuffer()))).toBe(sha256(bytes));
  expect((await readdir(server.env.UNDERWRIGHT_DATA_DIR)).join()).not.toContain('spool');
});
