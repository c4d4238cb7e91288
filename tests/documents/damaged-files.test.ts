import { readFileSync } from 'node:fs';
import { PDFDocument } from '@cantoo/pdf-lib';
import { zipSync } from 'fflate';
import { afterAll, expect, it } from 'vitest';
import { expandArchive } from '../../src/documents/envelopes/archives.ts';
import { documentFactsSchema } from '../../src/documents/facts/facts.ts';
import { createReaderPool } from '../../src/documents/pool/reader-pool.ts';
import { scanPages, seededRandom } from '../support/scanner.ts';
import { LEDGER, ledgerOf, smallStatement } from './small-statement.ts';

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 1);
const pool = createReaderPool({ size: 1 });
afterAll(() => pool.close());

const pdf = await smallStatement();
const [thumbnail] = await scanPages(pdf, { dpi: 30 });
const csv = Buffer.from(
  ['Date,Description,Amount', ...LEDGER.map(([date, cents]) => `${date},Row,${cents / 100}`)].join('\n'),
);
const pictures = {
  PNG: await thumbnail.encode('png'),
  JPEG: await thumbnail.encode('jpeg'),
  TIFF: readFileSync(new URL('fixtures/fax.tif', import.meta.url)),
};

function damage(original: Uint8Array, random: () => number) {
  const bytes = Buffer.from(original);
  // Headers and directories sit at the ends of a file, so a third of the damage goes to each.
  const somewhere = () => {
    const [zone, offset] = [random(), Math.floor(random() * Math.min(300, bytes.length))];
    return zone < 0.33 ? offset : zone < 0.66 ? bytes.length - 1 - offset : Math.floor(random() * bytes.length);
  };
  const [kind, at] = [Math.floor(random() * 4), somewhere()];
  if (kind === 0) return bytes.subarray(0, at);
  if (kind === 1) return Buffer.concat([bytes.subarray(0, at), bytes.subarray(somewhere())]);
  if (kind === 2) return bytes.fill(random() < 0.5 ? 0 : 255, at, Math.min(bytes.length, at + 1 + (at % 40)));
  for (let count = 0; count < 3; count++) bytes[somewhere()] = random() * 256;
  return bytes;
}

const OUR_FAULT = /reader stopped|no progress|more memory/;

it.each([
  ['PDF', pdf, 40],
  ['PDF with object streams', await (await PDFDocument.load(pdf, { updateMetadata: false })).save(), 15],
  ['CSV', csv, 25],
  ['ZIP', zipSync({ 'a.pdf': pdf, 'b.csv': csv }, { mtime: '2026-04-01' }), 25],
  ['JPEG', pictures.JPEG, 2],
  ['PNG', pictures.PNG, 2],
])('a damaged %s is read or refused in plain words', async (name, original, count) => {
  const random = seededRandom(7);
  for (let round = 0; round < count * ROUNDS; round++) {
    const file = { name: 'damaged', bytes: damage(original, random) };
    for (const each of (await expandArchive(file)) ?? [file]) {
      const facts = documentFactsSchema.parse(await pool.read(each));
      expect(facts.message ?? '', `round ${round}`).not.toMatch(OUR_FAULT);
      expect(facts.message === null).toBe(facts.status === 'read');
      if (name.startsWith('PDF') && facts.status === 'read') expect(ledgerOf(facts)).toEqual(LEDGER);
    }
  }
});

it.each(Object.entries(pictures))('a damaged %s is drawn or refused in plain words', async (_, original) => {
  const random = seededRandom(11);
  for (let round = 0; round < 12 * ROUNDS; round++) {
    const file = { name: 'damaged', bytes: damage(original, random) };
    const outcome = await pool.renderPage(file, 1, { maxSide: 100 }).then(
      ({ width }) => `${width} wide`,
      ({ message }) => message,
    );
    expect(outcome, `round ${round}`).not.toMatch(OUR_FAULT);
  }
});
