import { utils, write } from '@e965/xlsx';
import { describe, expect, test } from 'vitest';
import { lines, read } from './read.ts';
import { ofxFile, ofxRow } from './samples.ts';

const HEADING = 'Date,Description,Amount';
const MARCH = ['03/13/2026,Deposit,930.00', '03/16/2026,Rent,-200.00', '03/24/2026,Payroll,-500.00'];

describe('rows pasted in twice count once', () => {
  test.each([
    ['with their heading', [...MARCH, HEADING, ...MARCH]],
    ['without it', [...MARCH, ...MARCH]],
    ['in part', [...MARCH.slice(0, 2), HEADING, ...MARCH]],
    ['under a new title', [...MARCH, 'Second download', HEADING, ...MARCH]],
  ])('%s', async (_, rows) => {
    expect((await read(lines(HEADING, ...rows))).amounts).toEqual([930, -200, -500]);
  });

  test('but equal rows of one day all stay, also across a page', async () => {
    const pair = ['03/13/2026,Toll,-4.00', '03/13/2026,Parking,-9.00'];
    const { amounts, findings } = await read(lines(HEADING, ...pair, HEADING, ...pair, ...MARCH));
    expect([amounts.length, findings]).toEqual([7, []]);
  });
});

describe('a fee column', () => {
  test.each([
    ['Amount,Fee', '1500.00,15.00', '-200.00,4.00'],
    ['Type,Amount,Fee', 'CR,1500.00,15.00', 'DR,200.00,4.00'],
    ['Debit,Credit,Fees', ',1500.00,15.00', '200.00,,4.00'],
  ])('is taken off, with a doubt, under %s', async (titles, first, second) => {
    const found = await read(
      lines(`Date,Description,${titles}`, `2026-03-14,Orr,${first}`, `2026-03-16,Ferris,${second}`),
    );
    expect([found.amounts, found.findings]).toEqual([[1485, -204], [expect.stringContaining('fee')]]);
  });

  test('is not taken off an amount that the balances show to include it', async () => {
    const rows = ['2026-03-14,Orr,1500.00,15.00,1500.00', '2026-03-16,Ferris,-200.00,4.00,1300.00'];
    expect(await read(lines(`${HEADING},Fee,Balance`, ...rows))).toMatchObject({ amounts: [1500, -200], findings: [] });
  });
});

test('a cancelled row is left out, though no title is known', async () => {
  const rows = [
    'COMPLETED,IN,2026-03-14,Orr,12.00',
    'COMPLETED,OUT,2026-03-16,Gas,3.00',
    'CANCELLED,OUT,2026-03-18,Rent,7.50',
  ];
  expect((await read(lines('Stand,Way,Made,Who,Size', ...rows))).amounts).toEqual([12, -3]);
});

test.each(['Additions,Subtractions', 'Deposits,Withdrawals'])(
  '%s give the signs, also to whole numbers',
  async (titles) => {
    const found = await read(
      lines(`Date,Description,${titles},Balance`, '03/14/2026,Job,800,,900.50', '03/16/2026,Pipe,,120,780.50'),
    );
    expect(found).toMatchObject({ amounts: [800, -120], findings: [] });
  },
);

test('a first row without a sign goes the way that the balances prove for its twin', async () => {
  const rows = ['2026-01-01,ORR STUDIO,500.00,500.00', '2026-01-31,ORR STUDIO,95.00,595.00'];
  expect(await read(lines(`${HEADING},Balance`, ...rows))).toMatchObject({ amounts: [500, 95], findings: [] });
});

test.each([
  ['Amount,Service Charge,Interest Earned', '100.00,,', '-20.00,1.00,0.50', '-5.00,,'],
  ['Amount in GBP,Amount out GBP', '100.00,', ',20.00', ',5.00'],
  ['Charges,Payments', ',100.00', '20.00,', '5.00,'],
  ['Amount in EUR', '100.00', '-20.00', '-5.00'],
])('the money is found under %s', async (titles, ...cells) => {
  const rows = cells.map((figures, at) => `2026-03-1${at},Row,${figures}`);
  expect((await read(lines(`Date,Description,${titles}`, ...rows))).amounts).toEqual([100, -20, -5]);
});

test.each(['OPEN BALANCE YOGA', 'BALANCE FORWARD CAPITAL', 'Closing', 'Report'])('%s is a payee', async (name) => {
  expect((await read(lines(HEADING, ...MARCH, `03/25/2026,${name},-7.00`))).amounts).toEqual([930, -200, -500, -7]);
});

test.each([
  ['starts as a picture’s file does', 'BMO Bank\n', ''],
  ['is padded', '', '\0'.repeat(200)],
  ['is framed', '\x01', '\x03'],
])('text that %s is read', async (_, before, after) => {
  expect((await read(before + lines(HEADING, ...MARCH) + after)).amounts).toEqual([930, -200, -500]);
});

test('a mistyped year is in doubt, though the balances add up', async () => {
  const rows = ['03/13/2026,A,10.00,10.00', '03/14/2025,B,-4.00,6.00', '03/15/2026,C,5.00,11.00'];
  expect((await read(lines(`${HEADING},Balance`, ...rows))).findings).toEqual([expect.stringContaining('(line 3)')]);
});

describe('balances around a workbook’s table show a gap', () => {
  const table = [HEADING.split(','), [new Date(2026, 2, 13), 'Deposit', 930], [new Date(2026, 2, 16), 'Rent', -200]];
  test.each([
    ['above and below', [['Opening balance', 45_000]], [['Closing balance', 45_700]]],
    ['under the amounts', [['', 'Beginning Balance:', 45_000]], [[], ['', 'Ending Balance:', 45_700]]],
    ['on one line', [['Opening balance', 45_000, 'Closing balance', 45_700]], []],
    [
      'under their labels',
      [
        ['Opening balance', 'Closing balance'],
        [45_000, 45_700],
      ],
      [],
    ],
    [
      'under their labels, below',
      [],
      [
        ['Opening balance', 'Closing balance'],
        [45_000, 45_700],
      ],
    ],
    ['in one cell each', [['Opening balance: $45,000.00', 'Closing balance: $45,700.00']], []],
    ['without a colon', [['Opening balance $45,000.00']], [['Closing balance $45,700.00']]],
    ['with dates', [['03/01/2026', 'Previous balance', 45_000]], [['Ending balance on 03/31/2026', '', 45_700]]],
    ['in other words', [['Balance at start of period', 45_000]], [['Balance at end of period', 45_700]]],
    [
      'after totals',
      [['Balance forward', 45_000]],
      [
        ['Total', '', 730],
        ['Statement ending balance', '', 45_700],
      ],
    ],
  ])('%s', async (_, above, below) => {
    const book = utils.book_new();
    utils.book_append_sheet(book, utils.aoa_to_sheet([...above, ...table, ...below]));
    const { first, amounts } = await read(write(book, { type: 'buffer' }));
    expect(amounts).toEqual([930, -200]);
    expect(first).toMatchObject({ opening_balance: 4_500_000, closing_balance: 4_570_000, discrepancy: -3000 });
  });
});

describe('OFX', () => {
  test('gives the long name', async () => {
    const row = ofxRow('DEBIT', '20250304', '-5.00', '<NAME>NORTHGATE PRO<EXTDNAME>NORTHGATE PRODUCE CO');
    expect((await read(ofxFile([row]))).rows[0].description).toBe('NORTHGATE PRODUCE CO');
  });

  test.each([
    ['20250401000000.000[-5:EST]', '2025-03-31'],
    ['20250401', '2025-03-31'],
    ['20250401120000', '2025-04-01'],
    ['20250331000000', '2025-03-31'],
  ])('that ends at %s runs to %s', async (end, last) => {
    const file = ofxFile([ofxRow('DEBIT', '20250304', '-5.00')]).replace('<DTEND>20250331', `<DTEND>${end}`);
    expect((await read(file)).first.period_end).toBe(last);
  });
});

test('a reversal that keeps its entry’s mark is signed by the balances', async () => {
  const file = (mark) =>
    lines(
      ':20:A',
      ':25:1234',
      ':60F:C260301EUR100,00',
      ':61:260314D80,00NTRF',
      `:61:260315${mark}80,00NTRF`,
      ':62F:C260331EUR100,00',
    );
  for (const mark of ['RD', 'RC']) expect(await read(file(mark))).toMatchObject({ amounts: [-80, 80], findings: [] });
});

describe('BAI2', () => {
  const [A, B] = ['16,195,100,Z,A,,WIRE A', '16,195,200,Z,B,,WIRE B'];
  const group = (status, modifier, ...details) => {
    const total = details.reduce((sum, detail) => sum + (Number(detail.split(',')[2]) || 0), 0);
    return [`02,C,B,${status},250304,,,${modifier}/`, '03,1234,/', ...details, `49,${total},3/`];
  };
  const file = (...groups) => lines('01,B,C,250305,0600,1,,,2/', ...groups.flat());

  test.each([
    ['a test', [group(1, 2, A), group(4, 2, B)], [1]],
    ['a correction', [group(1, 2, A), group(3, 2, B)], [2]],
    ['a deletion', [group(1, 2, A), group(2, 2), group(1, 2, B)], [2]],
    ['an interim report and the final one', [group(1, 3, A), group(1, 2, A, B)], [1, 2]],
    ['the final report and an interim one', [group(1, 2, A, B), group(1, 3, A)], [1, 2]],
    ['interim reports that repeat', [group(1, 3, A), group(1, 3, A, B)], [1, 2]],
    ['interim reports of what is new', [group(1, 3, A), group(1, 3, B)], [1, 2]],
  ])('with %s', async (_, groups, amounts) => {
    expect(await read(file(...groups))).toMatchObject({ amounts, findings: [] });
  });

  test('that is only a test is refused', async () => {
    await expect(read(file(group(4, 2, A)))).rejects.toThrow('test');
  });

  test('joins a word that the end of a record cut', async () => {
    const cut = `${'16,195,100,Z,A,,WIRE '.padEnd(73, 'X')} NORTHG`;
    expect((await read(file(group(1, 2, cut, '88,ATE PRODUCE')))).rows[0].description).toMatch(/X NORTHGATE PRODUCE$/);
  });
});

describe('Plaid', () => {
  const row = (id, date, amount, more = {}) => ({
    transaction_id: id,
    account_id: 'a',
    date,
    amount,
    iso_currency_code: 'USD',
    pending: false,
    original_description: `ROW ${id}`,
    ...more,
  });
  const ROWS = [
    row('3', '2026-03-30', 9, { pending: true }),
    row('2', '2026-03-20', 40.1),
    row('1', '2026-03-05', -500),
  ];
  const ACCOUNT = {
    account_id: 'a',
    mask: '4321',
    type: 'depository',
    subtype: 'checking',
    balances: { current: 1000 },
  };
  const report = (more = {}) => {
    const account = {
      ...ACCOUNT,
      days_available: 31,
      transactions: ROWS,
      owners: [{ names: ['Ashgrove LLC', 'Ada Orr'] }],
      ...more,
    };
    const items = [{ institution_name: 'Harbor Bank', accounts: [account] }];
    return JSON.stringify({ report: { date_generated: '2026-03-31T18:00:00Z', items } }, null, 1);
  };

  test('an Asset Report: signs turned, pending rows apart, and a balance that proves nothing', async () => {
    const { format, first, amounts, findings, rows } = await read(report());
    expect([format, amounts, findings]).toEqual(['plaid', [500, -40.1], []]);
    expect(first).toMatchObject({
      account: { last4: '4321', bank: 'Harbor Bank', type: 'checking', currency: 'USD' },
      holder: { business: 'Ashgrove LLC', people: ['Ada Orr'] },
      period_start: '2026-03-01',
      period_end: '2026-03-31',
      closing_balance: 100_000,
      reconciled: null,
      pending: [{ amount: -900 }],
    });
    expect(report().split('\n')[rows[0].place.row - 1]).toContain('"1"');
  });

  test('a card’s balance is owed', async () => {
    const historical_balances = [
      { date: '2026-03-31', current: 70 },
      { date: '2026-03-02', current: 5 },
    ];
    const { first } = await read(report({ type: 'credit', subtype: 'credit card', historical_balances }));
    expect(first).toMatchObject({ period_start: '2026-03-02', closing_balance: -7000, reconciled: null });
  });

  test('a page of transactions says when others are missing', async () => {
    const page = (total) => JSON.stringify({ accounts: [ACCOUNT], transactions: ROWS, total_transactions: total });
    expect(await read(page(3))).toMatchObject({
      amounts: [500, -40.1],
      findings: [],
      first: { closing_balance: null },
    });
    expect((await read(page(9))).findings).toEqual([expect.stringContaining('9 transactions')]);
  });

  test('changes are applied in order', async () => {
    const later = {
      added: [row('4', '2026-03-31', 9)],
      modified: [row('2', '2026-03-20', 41)],
      removed: [{ transaction_id: '1' }],
    };
    const pages = [
      { added: ROWS, has_more: true },
      { ...later, has_more: false },
    ];
    expect(await read(JSON.stringify(pages))).toMatchObject({ amounts: [-41, -9], findings: [] });
  });

  test('a damaged file names the cause', async () => {
    await expect(read(report().slice(0, -9))).rejects.toThrow('cut short');
    await expect(read(report({ transactions: 7 }))).rejects.toThrow('items.0.accounts.0.transactions');
  });
});
