import fc from 'fast-check';
import { expect, test } from 'vitest';
import { filesInForm } from '../../src/http/multipart.ts';
import { readJson } from '../../src/http/read-input.ts';
import { formOf } from '../support/client.ts';

async function encoded(form) {
  const response = new Response(form);
  return [Buffer.from(await response.arrayBuffer()), response.headers.get('content-type')];
}

test('files come out of a form as they went in, whatever they hold and whatever lies between them', async () => {
  const content = fc.array(fc.constantFrom('\r\n', '\r\n\r\n', '--', '0', '1', 'é', '\0', 'Content-Type: x'));
  const file = fc.record({
    name: fc.constantFrom('a.pdf', 'relevé de compte.csv', '報告 "final"; v2.xlsx'),
    bytes: content.map((pieces) => Buffer.from(pieces.join(''))),
  });
  const property = fc.asyncProperty(fc.array(file, { maxLength: 4 }), async (files) => {
    const form = new FormData();
    for (const { name, bytes } of files) {
      form.append('note', bytes.toString());
      form.append('file', new Blob([bytes]), name);
    }
    expect(await filesInForm(...(await encoded(form)), 'file')).toEqual(files);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a form that was cut short gives no file, and one of too many files is refused', async () => {
  const [body, type] = await encoded(await formOf(['a', 'b'].map((name) => ({ name, bytes: '0'.repeat(200) }))));
  for (const cut of [10, 100, 400]) expect(await filesInForm(body.subarray(0, -cut), type, 'file')).toEqual([]);
  const many = await encoded(await formOf(Array(501).fill({ name: 'a', bytes: 'a' })));
  await expect(filesInForm(...many, 'file')).rejects.toThrow('at most 500');
});

test('a body that does not state its length is refused once it passes the limit', async () => {
  const spaces = Array(9).fill(Buffer.alloc(1024 * 1024, ' '));
  const raw = new Request('http://localhost/', { method: 'POST', body: ReadableStream.from(spaces), duplex: 'half' });
  await expect(readJson({ req: { raw, header: () => undefined } })).rejects.toThrow('at most 8 MB');
});
