import { MockLanguageModelV3 } from 'ai/test';
import { afterAll, describe, expect, it } from 'vitest';
import { documentFactsSchema } from '../../src/documents/facts/facts.ts';
import { outcomeOf } from '../../src/documents/facts/outcome.ts';
import { rereadWithModel } from '../../src/documents/model-reading/reread-with-model.ts';
import { createReaderPool } from '../../src/documents/pool/reader-pool.ts';
import { CLOSING, isoDate, LEDGER, ledgerOf, OPENING, ROWS, smallStatement } from '../documents/small-statement.ts';
import { scanPdf } from '../support/scanner.ts';

const readers = createReaderPool({ size: 1 });
afterAll(() => readers.close());

const row = ([day, description, cents]) => ({
  page: 1,
  date: isoDate(day),
  description,
  amount: cents / 100,
  balance: null,
});

function transcript(rows = ROWS, changes = {}) {
  return {
    bank: 'Fernhill Bank',
    account_number: '40021873',
    account_type: 'checking',
    currency: 'USD',
    business_name: 'Quarry Lane Cafe LLC',
    period_start: '2026-03-01',
    period_end: '2026-03-31',
    opening_balance: OPENING / 100,
    closing_balance: CLOSING / 100,
    total_credits: null,
    total_debits: null,
    rows: rows.map(row),
    daily_balances: [],
    ...changes,
  };
}

function modelSaying(reply) {
  return new MockLanguageModelV3({
    doGenerate: {
      content: [{ type: 'text', text: typeof reply === 'string' ? reply : JSON.stringify({ statements: [reply] }) }],
      finishReason: { unified: 'stop' },
      usage: { inputTokens: {}, outputTokens: {} },
      warnings: [],
    },
  });
}

async function reread(bytes, reply, spoil = (facts) => facts) {
  const file = { name: 'march.pdf', bytes: await bytes };
  const before = spoil(await readers.read(file));
  const model = modelSaying(reply);
  return { before, model, after: await rereadWithModel({ model, readers, file, facts: before }) };
}

/** As if the reader had passed over the third row. */
function missingARow(facts) {
  const [statement] = facts.statements;
  const statements = [
    { ...statement, rows: statement.rows.toSpliced(2, 1), reconciled: false, discrepancy: ROWS[2][2] },
  ];
  return { ...facts, statements, ...outcomeOf({ ...facts, statements }) };
}

const plain = await smallStatement({ balances: false });

describe('a vision model', () => {
  it('is not asked about a statement that adds up', async () => {
    const { before, after, model } = await reread(plain, transcript());
    expect(after).toBe(before);
    expect(model.doGenerateCalls).toEqual([]);
  });

  it('supplies a row that the reader missed on a scan, marked and with its box', async () => {
    const { after, model } = await reread(scanPdf(plain, { dpi: 200, angle: 180 }), transcript(), missingARow);
    expect(documentFactsSchema.parse(after)).toMatchObject({ status: 'read', message: null });
    expect(ledgerOf(after)).toEqual(LEDGER);
    const { rows } = after.statements[0];
    expect(new Set(rows.map((each) => each.read_by))).toEqual(new Set(['model']));
    expect(Math.abs(rows[2].place.box[1] - (792 - 288))).toBeLessThan(5);

    const [request] = model.doGenerateCalls;
    expect(request.responseFormat.type).toBe('json');
    expect(request.toolChoice).toBeUndefined();
    expect(request.prompt[1].content.map((part) => part.mediaType ?? part.text)).toEqual(['Page 1:', 'image/png']);
  });

  it('reads a scan that OCR cannot, which stays in review', async () => {
    const { before, after } = await reread(scanPdf(plain, { dpi: 100, blur: 2, noise: 6 }), transcript());
    expect(ledgerOf(before)).not.toEqual(LEDGER);
    expect(ledgerOf(after)).toEqual(LEDGER);
    expect(after).toMatchObject({ status: 'needs_review', message: expect.stringContaining('too poor to confirm') });
  });
});

describe('a model’s reading is refused', () => {
  // The page prints 1,900.00 for the deposit of 950.00, so it really does not add up.
  const forged = smallStatement({ balances: false, printed: { 5: 190_000 } });
  const asPrinted = ROWS.with(5, [17, 'Mobile deposit', 190_000]);
  const wrongSum = (CLOSING + 95_000) / 100;
  // Here the gap equals the rent, so dropping or repeating one row would close it.
  const offByRent = smallStatement({ balances: false, printed: { 5: 275_000 } });
  const offTheOtherWay = smallStatement({ balances: false, printed: { 5: -85_000 } });

  it.each([
    ['copies the page faithfully', forged, transcript(asPrinted), 'does not add up either'],
    ['invents a row', forged, transcript([...asPrinted, [31, 'Adjustment', -95_000]]), 'row of -950.00 that could not'],
    ['alters a row', forged, transcript(), 'row of 950.00 that could not be found'],
    ['alters a balance', forged, transcript(asPrinted, { closing_balance: wrongSum }), 'balance of'],
    [
      'repeats a row',
      offByRent,
      transcript([...ROWS.with(5, [17, 'Mobile deposit', 275_000]), ROWS[6]]),
      'could not be found',
    ],
    [
      'drops a row',
      offTheOtherWay,
      transcript(ROWS.with(5, [17, 'Mobile deposit', -85_000]).toSpliced(6, 1)),
      'leaves out',
    ],
    ['answers in prose', forged, 'I cannot read this.', 'no usable answer'],
  ])('when it %s', async (_, bytes, reply, reason) => {
    const { before, after } = await reread(bytes, reply);
    expect(after).toEqual({ ...before, message: expect.stringContaining(reason) });
    expect(after.status).toBe('needs_review');
  });

  it.each([
    ['moves a row to another day', transcript(ROWS.with(2, [6, ROWS[2][1], ROWS[2][2]])), 'could not be found'],
    ['contradicts a total', transcript(ROWS, { total_credits: 5 }), 'does not add up'],
    ['gives no balances', transcript(ROWS, { opening_balance: null }), 'no opening and closing balance'],
  ])('when it %s', async (_, reply, reason) => {
    const { before, after } = await reread(plain, reply, missingARow);
    expect(after).toEqual({ ...before, message: expect.stringContaining(reason) });
  });
});
