import { fileURLToPath } from 'node:url';
import { afterEach, describe, expect, it } from 'vitest';
import { createReaderPool } from '../../src/documents/pool/reader-pool.ts';
import { LEDGER, ledgerOf, smallStatement } from './small-statement.ts';

const script = fileURLToPath(new URL('fixtures/faulty-worker.js', import.meta.url));
const bytes = await smallStatement({ rowsOnFirstPage: 4 });
const good = { name: 'march.pdf', bytes };
let pool;
afterEach(() => pool.close());

describe('the reader pool', () => {
  it('reads more files than it has threads, with progress', async () => {
    pool = createReaderPool({ size: 2 });
    const steps = [];
    const progress = (done, total) => steps.push(`${done}/${total}`);
    const all = await Promise.all([pool.read(good, {}, { progress }), pool.read(good), pool.read(good)]);
    expect(all.map(ledgerOf)).toEqual([LEDGER, LEDGER, LEDGER]);
    expect(steps).toEqual(['1/2', '2/2']);
  });

  it('draws a page and gives its words', async () => {
    pool = createReaderPool();
    const picture = await pool.renderPage(good, 2, { maxSide: 396 });
    expect(picture).toMatchObject({ width: 306, height: 396, pageCount: 2 });
    expect(Buffer.from(picture.png).toString('latin1', 1, 4)).toBe('PNG');
    await expect(pool.renderPage(good, 3)).rejects.toThrow('There is no page 3');
    expect((await pool.pageTexts(good))[1].words.map((word) => word.text)).toContain('Alder');
  });

  it.each([
    ['hoard', 'more memory'],
    ['exit', 'stopped'],
  ])('survives a reader that is made to %s', async (name, cause) => {
    pool = createReaderPool({ script, size: 1, heapMb: 128 });
    const [bad, next] = await Promise.all([pool.read({ name, bytes }), pool.read(good)]);
    expect(bad).toMatchObject({ status: 'failed', message: expect.stringContaining(cause) });
    expect(ledgerOf(next)).toEqual(LEDGER);
  });

  it('ends a reader that hangs', async () => {
    pool = createReaderPool({ script, stallMs: 1_000 });
    const facts = await pool.read({ name: 'hang', bytes });
    expect(facts).toMatchObject({ status: 'failed', message: expect.stringContaining('no progress') });
  });

  it('stops running and waiting reads on a signal, and then goes on', async () => {
    pool = createReaderPool({ script, size: 1 });
    const stop = new AbortController();
    const reads = [1, 2].map(() => pool.read({ name: 'hang', bytes }, {}, { signal: stop.signal }));
    setImmediate(() => stop.abort(new Error('deleted')));
    await Promise.all(reads.map((read) => expect(read).rejects.toThrow('deleted')));
    expect(ledgerOf(await pool.read(good))).toEqual(LEDGER);
  });

  it('does not blame the file when it is closed', async () => {
    pool = createReaderPool({ script, size: 1 });
    const reads = [1, 2].map(() => expect(pool.read({ name: 'hang', bytes })).rejects.toThrow('closed'));
    await new Promise(setImmediate);
    await Promise.all([pool.close(), ...reads]);
  });
});
