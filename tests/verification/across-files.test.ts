import { describe, expect, it } from 'vitest';
import { roundTripSignals } from '../../src/underwriting/verification/round-trips.ts';
import { APPLICATION } from '../forms/papers.ts';
import { mergePdfs, pdfOfLines } from '../support/drawing.ts';
import { closingOf, drawStatement, withRow } from '../tampering/statement.ts';
import { april, march, may, readBook } from './book.ts';

async function risksOf(files) {
  const { tampering } = (await readBook(files))().parsed;
  const summary = ({ risk, signals }) => [risk, ...new Set(signals.map(({ code }) => code))].join(' ');
  return Object.fromEntries(tampering.map((entry) => [entry.document_id, summary(entry)]));
}

const withMarchAndMay = (files) => risksOf({ march: drawStatement(march), may: drawStatement(may), ...files });

describe('what shows only across a Book’s files', () => {
  it('finds nothing in honest months, also when one comes twice or with its application', async () => {
    const risks = await withMarchAndMay({
      april: drawStatement(april),
      again: drawStatement(april),
      application: pdfOfLines(APPLICATION),
    });
    expect(new Set(Object.values(risks))).toEqual(new Set(['none']));
  });

  it('does not take a missing month for a forgery', async () => {
    expect(await withMarchAndMay({})).toEqual({ march: 'none', may: 'none' });
  });

  const inflated = withRow(april, 4, { amount: 3_000_000 });

  it('finds a month that was made again with a larger deposit, by the next month’s opening', async () => {
    expect(await withMarchAndMay({ april: drawStatement(inflated) })).toEqual({
      march: 'none',
      april: 'medium broken_continuity',
      may: 'medium broken_continuity',
    });
  });

  it('finds the same break inside one merged file', async () => {
    expect(await risksOf({ both: mergePdfs(await drawStatement(inflated), await drawStatement(may)) })).toEqual({
      both: 'medium broken_continuity',
    });
  });

  it('finds two versions of one month', async () => {
    expect(await risksOf({ a: drawStatement(april), b: drawStatement(inflated) })).toEqual({
      a: 'medium conflicting_copies',
      b: 'medium conflicting_copies',
    });
  });

  it('finds a month whose deposits were copied from the one before', async () => {
    const rows = april.rows.map((row, index) => ({ ...row, amount: march.rows[index].amount }));
    expect(await risksOf({ march: drawStatement(march), april: drawStatement({ ...april, rows }) })).toEqual({
      march: 'none',
      april: 'high copied_rows',
    });
  });

  it('finds a holder who is not the applicant, or not the account’s', async () => {
    const other = drawStatement({ ...april, holder: 'Birch Road Motors Inc' });
    expect(await risksOf({ april: other, application: pdfOfLines(APPLICATION) })).toMatchObject({
      april: 'medium holder_mismatch',
    });
    expect(await withMarchAndMay({ april: other })).toEqual({
      march: 'none',
      april: 'medium holder_mismatch',
      may: 'none',
    });
  });

  it('rates a changed producer alone low', async () => {
    const printed = drawStatement(april, { info: { producer: 'Microsoft: Print To PDF' } });
    expect(await withMarchAndMay({ april: printed })).toEqual({
      march: 'none',
      april: 'low unlike_other_statements',
      may: 'none',
    });
  });

  it('rates two kinds of evidence together high', async () => {
    const info = { producer: 'Sejda PDF Editor', modified: new Date('2026-06-01') };
    const forged = drawStatement(april, { info, printed: { 'Ending balance': closingOf(april) + 100_000 } });
    expect((await risksOf({ forged })).forged).toMatch(/^high /);
  });

  it('finds round trips while they count as revenue', async () => {
    const trips = [4, 20].reduce((month, at) => {
      const sent = withRow(month, at, { description: 'ZELLE FROM QUARRY HILL TRADING', amount: 840_025 });
      return withRow(sent, at + 3, { description: 'ZELLE TO QUARRY HILL TRADING', amount: -840_025 });
    }, march);
    const build = await readBook({ march: drawStatement(trips) });
    const { tampering, transactions } = build().parsed;
    const deposits = transactions.filter(({ amount }) => amount === 840_025);
    expect(tampering).toMatchObject([
      { risk: 'medium', signals: deposits.map(({ source }) => ({ code: 'round_trip', box: source.box })) },
    ]);

    const retag = { type: 'retag', transaction_ids: deposits.map(({ id }) => id), tag: 'owner_contribution' };
    expect(build(retag).parsed.tampering[0].risk).toBe('none');
  });

  it('calls an export and an unreadable file unassessed', async () => {
    const csv = Buffer.from('Date,Description,Amount\n2026-03-02,Sale,100.00\n2026-03-13,Rent,-50.00\n');
    expect(await risksOf({ csv, broken: Buffer.from('%PDF-1.7 cut short') })).toEqual({
      csv: 'unassessed',
      broken: 'unassessed',
    });
  });
});

it.each([
  ['the same name, four days later', 'HOLT BROS INC', 1000, '09', true],
  ['the same name, five days later', 'HOLT BROS INC', 1000, '10', false],
  ['the same name, too little', 'HOLT BROS INC', 999, '06', false],
  ['another name, a large round sum', 'ALDER SUPPLY', 5000, '07', true],
  ['another name, three days later', 'ALDER SUPPLY', 5000, '08', false],
  ['another name, the day before', 'ALDER SUPPLY', 5000, '04', false],
  ['another name, an odd sum', 'ALDER SUPPLY', 5100, '06', false],
  ['another name, a smaller sum', 'ALDER SUPPLY', 4500, '06', false],
])('a deposit that leaves to %s', (_, payee, amount, day, isRoundTrip) => {
  const row = (date, counterparty, units, tag) => ({
    date,
    counterparty,
    description: counterparty,
    amount: 100 * units,
    tag,
  });
  const signals = roundTripSignals([
    row('2026-01-05', 'HOLT BROS INC', amount, 'revenue'),
    row(`2026-01-${day}`, payee, -amount, 'expense'),
    row('2026-01-20', 'STRIPE', 3 * amount, 'revenue'),
  ]);
  const expected = { signal: { severity: 'low', message: expect.stringContaining('25%') } };
  expect(signals).toMatchObject(isRoundTrip ? [expected] : []);
});
