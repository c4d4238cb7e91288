import { randomBytes } from 'node:crypto';
import { tmpdir } from 'node:os';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { eachDocumentIn, expandArchive } from '../../src/documents/envelopes/archives.ts';
import { contentOf } from '../../src/platform/blobs/content.ts';
import { sha256 } from '../../src/platform/ids.ts';
import { factsOf } from '../support/drawing.ts';

const text = strToU8('Date,Amount\n2026-03-02,10.50\n');
const namesIn = async (bytes) => (await expandArchive({ name: 'a.zip', bytes }))?.map((file) => file.name);

/** Changes the directory record of a ZIP's only entry. */
function edited(zip: Uint8Array, edit: (record: Buffer) => void) {
  const copy = Buffer.from(zip);
  edit(copy.subarray(copy.indexOf('PK\x01\x02')));
  return copy;
}

describe('a ZIP', () => {
  it('gives its documents, nested ones too, without the system’s clutter', async () => {
    const bytes = zipSync({
      'bank/märz.csv': text,
      '__MACOSX/bank/._märz.csv': text,
      'bank/.DS_Store': text,
      'older.zip': zipSync({ 'feb.csv': [text, { level: 0 }] }),
    });
    const files = await expandArchive({ name: 'a.zip', bytes });
    expect(files.map(({ name }) => name)).toEqual(['märz.csv', 'feb.csv']);
    for (const file of files) expect(new Uint8Array(file.bytes)).toEqual(text);
  });

  it('is read a small part at a time, however large its documents are', async () => {
    const scan = randomBytes(3_000_000);
    const whole = contentOf({ bytes: zipSync({ 'scan.pdf': scan, 'march.csv': text }, { level: 0 }) });
    const parts = [];
    const read = async (start, end) => {
      const part = await whole.read(start, end);
      parts.push(part.length);
      return part;
    };
    const found = [];
    await eachDocumentIn({ name: 'a.zip', content: { ...whole, read } }, tmpdir(), async ({ name, content }) => {
      found.push([name, sha256(await content.read())]);
    });
    expect(found).toEqual([
      ['scan.pdf', sha256(scan)],
      ['march.csv', sha256(text)],
    ]);
    expect(Math.max(...parts)).toBeLessThan(scan.length / 4);
  });

  it('keeps folders in a name only to tell files apart, and never as a path', async () => {
    const bytes = zipSync({ 'checking/march.csv': text, 'savings/march.csv': text, '../../april.csv': text });
    expect(await namesIn(bytes)).toEqual(['checking - march.csv', 'savings - march.csv', 'april.csv']);
  });

  it('is not what a workbook or a Word file is', async () => {
    expect(await namesIn(zipSync({ '[Content_Types].xml': text, 'word/document.xml': text }))).toBeUndefined();
  });

  const one = zipSync({ 'march.csv': text });
  const nested = [1, 2, 3].reduce((inner) => zipSync({ 'inner.zip': inner }), one);
  const crowded = zipSync(Object.fromEntries(Array.from({ length: 1_001 }, (_, index) => [`${index}.csv`, text])));
  const bomb = zipSync({ 'zeros.csv': new Uint8Array(5_000_000) });

  it.each([
    ['cut short', one.subarray(0, 60), 'damaged'],
    ['with a wrong checksum', edited(one, (record) => record.writeUInt32LE(1, 16)), 'damaged'],
    ['that understates its size', edited(bomb, (record) => record.writeUInt32LE(100, 24)), 'damaged'],
    ['that expands too far', edited(one, (record) => record.writeUInt32LE(2e9, 24)), '500 MB'],
    ['with a password', edited(one, (record) => record.writeUInt16LE(1, 8)), 'password'],
    ['nested too deep', nested, 'nested'],
    ['of too many files', crowded, '1,000 files'],
    ['that is empty', zipSync({}), 'no documents'],
  ])('%s stays whole, and reading it says why', async (_, bytes, cause) => {
    expect(await namesIn(bytes)).toBeUndefined();
    expect(await factsOf(bytes)).toMatchObject({ status: 'failed', message: expect.stringContaining(cause) });
  });
});
