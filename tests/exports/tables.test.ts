import { utils, write } from '@e965/xlsx';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { lines, read, tryRead } from './read.ts';

const HEADING = 'Date,Description,Amount';

describe('encodings', () => {
  const text = lines(HEADING, '03/13/2025,Café €5 “lunch”,-5.00', '03/14/2025,Client,50.00').replaceAll('\n', '\r\n');
  test.each([
    ['utf8', true],
    ['windows-1252', false],
    ['utf16le', true],
    ['utf16le', false],
    ['utf16be', true],
    ['utf16be', false],
  ] as const)('%s, with a mark: %s', async (encoding, addBOM) => {
    const { rows } = await read(iconv.encode(text, encoding, { addBOM }));
    expect(rows[0]).toMatchObject({ description: 'Café €5 “lunch”', amount: -500, place: { row: 2 } });
  });
});

describe('day and month', () => {
  const ambiguous = lines(HEADING, '03/04/2025,A,-5.00', '03/05/2025,B,50.00');

  test('asks when both orders fit, and honours the answer', async () => {
    const asked = await read(ambiguous);
    expect(asked.needs).toBe('date_order');
    expect(asked.findings).toEqual([expect.stringContaining('"03/04/2025"')]);
    expect(await read(ambiguous, { date_order: 'day_first' })).toMatchObject({
      needs: null,
      findings: [],
      dates: ['2025-04-03', '2025-05-03'],
    });
  });

  test('one date settles the file, whatever the choice', async () => {
    const { dates, needs } = await read(`${ambiguous}13/05/2025,C,1.00`, { date_order: 'month_first' });
    expect({ dates, needs }).toEqual({ dates: ['2025-04-03', '2025-05-03', '2025-05-13'], needs: null });
  });

  test('a time and its zone never move the day', async () => {
    const { dates } = await read(lines(HEADING, '2025-03-13T23:30:00-08:00,A,-5.00', '3/14/2025 11:59 PM,B,5.00'));
    expect(dates).toEqual(['2025-03-13', '2025-03-14']);
  });

  test('doubts a column that a spreadsheet half converted', async () => {
    const { findings } = await read(
      lines(HEADING, '2025-11-03,A,-5.00', '2025-12-03,B,-5.00', '13/03/2025,C,1.00', '14/03/2025,D,1.00'),
    );
    expect(findings[0]).toContain('swapped');
  });
});

describe('what cannot be read is named', () => {
  test.each([
    ['03/15/2025,C,12.3O', 'Line 4 was left out: "12.3O" is not a readable amount.'],
    ['03/15/2025,C,', 'Line 4 was left out: it has no amount.'],
    ['03/15/2025,C,N/A', 'Line 4 was left out: it has no amount.'],
    ['02/30/2025,C,1.00', 'Line 4 was left out: "02/30/2025" is not a readable date.'],
    ['03/15/2025,C,1,234.50', 'Line 4 was left out: "03/15/2025,C,1,234.50" has more cells than columns.'],
    ['03/15/2025;C;1.00', 'Line 4 was left out: "03/15/2025;C;1.00" is not a readable row.'],
    ['Mrach 15,TOTAL WINE,-9.00', 'Line 4 was left out: "Mrach 15" is not a readable date.'],
  ])('%s', async (line, doubt) => {
    const { amounts, findings } = await read(lines(HEADING, '03/13/2025,A,-5.00', '03/14/2025,B,50.00', line));
    expect({ amounts, findings }).toEqual({ amounts: [-5, 50], findings: [doubt] });
  });

  test('a damaged first row of a file without headings', async () => {
    const { findings } = await read(lines('03/13/2025,Fuel,-5.O0', '03/14/2025,Client,50.00', '03/15/2025,Fee,-1.00'));
    expect(findings).toEqual(['Line 1 was left out: "-5.O0" is not a readable amount.']);
  });

  test('a first row with a balance but no amount', async () => {
    const { findings } = await read(lines(`${HEADING},Balance`, '03/13/2025,A,,95.00', '03/14/2025,B,-1.5E+01,80.00'));
    expect(findings).toEqual(['Line 2 was left out: it has no amount.']);
  });

  test('a missing row breaks the balance at the next one', async () => {
    const { first } = await read(
      lines(`${HEADING},Balance`, '03/13/2025,A,-5.00,95.00', '03/14/2025,B,50.00,145.00', '03/16/2025,D,-1.00,124.00'),
    );
    expect(first).toMatchObject({ reconciled: false, discrepancy: -2000, gaps: [{ place: { row: 4 } }] });
  });

  test('amounts that are all positive', async () => {
    const { findings } = await read(lines(HEADING, '03/13/2025,A,5.00', '03/14/2025,B,50.00'));
    expect(findings).toEqual([expect.stringContaining('Every amount is positive')]);
  });

  test('headings without rows', async () => {
    await expect(read(lines(HEADING))).rejects.toThrow('headings but no rows');
  });

  test('more rows than the limit', async () => {
    await expect(read(`${HEADING}\n${'2025-03-13,A,1\n'.repeat(500_001)}`)).rejects.toThrow('more than 500,000 rows');
  });
});

test('identical payments both stay, each with its line', async () => {
  const { rows } = await read(lines(HEADING, '03/13/2025,"A\nB",-5.00', '', '03/13/2025,"A\nB",-5.00'));
  expect(rows.map((row) => row.place.row)).toEqual([2, 5]);
});

describe('what a table leaves unsaid', () => {
  const table = (...rows: string[]) => read(lines('Date,Description,Amount', ...rows));

  test('a shop named like a summary line stays a row', async () => {
    const { amounts, findings } = await table(
      '03/13/2025,New Balance Athletics,-80.00',
      '03/14/2025,Total,-40.00',
      '03/17/2025,Client,900.00',
      '03/17/2025,Total,780.00',
    );
    expect(amounts).toEqual([-80, -40, 900]);
    expect(findings).toEqual([expect.stringContaining('Line 3: "Total"')]);
  });

  test('a negative payment received shows a card', async () => {
    const { amounts, first } = await table('03/13/2025,Corner Deli,5.20', '03/14/2025,Payment Received,-45.00');
    expect([first.account.type, amounts]).toEqual(['credit_card', [-5.2, 45]]);
  });

  test.each([
    ['shops', ['03/13/2025,STARBUCKS 12,5.20', '03/14/2025,COSTCO 4,45.00', '03/17/2025,FIRST BANK,-50.00']],
    ['a payment to nobody', ['03/13/2025,Deli,5.20', '03/14/2025,Garage,45.00', '03/17/2025,ACH PMT,-50.00']],
  ])('positive charges are read as a card’s and doubted, given %s', async (_clue, rows) => {
    const { amounts, findings } = await table(...rows);
    expect([amounts, findings]).toEqual([[-5.2, -45, 50], [expect.stringContaining('read as a card')]]);
  });

  test('categories under "Account" are one account', async () => {
    const file = lines(
      'Date,Description,Account,Amount',
      '03/13/2025,Client,Sales,500.00',
      '03/14/2025,Oak,Rent,-30.00',
    );
    const { statements, first } = await read(file);
    expect([statements.length, first.account.name]).toEqual([1, null]);
  });

  test('debit and credit flags outweigh the descriptions', async () => {
    const rows = ['03/13/2025,Transfer from A,10.00,debit', '03/14/2025,Transfer to B,20.00,credit'];
    const { amounts, findings } = await read(lines('Date,Description,Amount,Type', ...rows));
    expect([amounts, findings]).toEqual([[-10, 20], []]);
  });
});

test('a table for each account', async () => {
  const table = (number: string) =>
    lines(`Account Number: ${number}`, HEADING, '03/13/2025,A,-5.00', '03/14/2025,B,9.00');
  const { statements } = await read(table('xxxx1111') + table('xxxx2222'));
  expect(statements.map(({ account, rows }) => [account.last4, rows.length])).toEqual([
    ['1111', 2],
    ['2222', 2],
  ]);
});

test('the user can say that a file is a card’s', async () => {
  const { amounts } = await read(lines(HEADING, '03/13/2025,A,5.00', '03/14/2025,B,50.00'), { kind: 'card_statement' });
  expect(amounts).toEqual([-5, -50]);
});

test.each([
  [
    'an invoice list',
    [
      'Invoice No,Date,Customer,Description,Amount,Balance',
      '1,03/13/2025,Acme,Tiles,500.00,0.00',
      '2,03/14/2025,Bolt,Credit note,-20.00,0.00',
    ],
  ],
  [
    'a portfolio tape',
    ['Deal ID,Merchant,Funding Date,Funded Amount,Factor Rate,Balance', '7,Acme,03/13/2025,50000.00,1.35,41000.00'],
  ],
  [
    'a journal',
    [
      'Date,Journal,Account,Description,Debit,Credit',
      '03/13/2025,J1,Rent,March,500.00,',
      '03/13/2025,J1,Cash,March,,500.00',
    ],
  ],
  ['daily sales', ['Date,Store,Total', '03/13/2025,North,500.00', '03/14/2025,North,620.00']],
  ['share prices', ['Date,Open,High,Low,Close', '2025-03-13,1.10,1.20,1.00,1.15', '2025-03-14,1.15,1.30,1.10,1.25']],
  ['temperatures', ['Date,City,Low', '2025-01-13,Oslo,-3.5', '2025-01-14,Oslo,1.5']],
  ['a letter', ['Dear Sir,', 'on 03/13/2025, we paid 500.00, as agreed.']],
])('%s is no export', async (_name, file) => {
  expect(await tryRead(lines(...file))).toBeNull();
});

describe('workbooks', () => {
  const heading = ['Date', 'Description', 'Amount', 'Balance'];
  const day = (serial: number) => ({ t: 'n', v: serial, z: 'm/d/yy' });
  const march = [
    ['Account number', '000123456789'],
    [],
    heading,
    [day(45_720), 'Client', 1234.5, 1234.5],
    [day(45_721), 'Fuel', -0.1 - 0.2, 1234.2],
  ];
  const workbook = (bookType, sheets: Record<string, unknown[][]>, date1904 = false) => {
    const book = utils.book_new();
    for (const [name, rows] of Object.entries(sheets)) utils.book_append_sheet(book, utils.aoa_to_sheet(rows), name);
    book.Workbook = { WBProps: { date1904 } };
    return write(book, { bookType, type: 'buffer' });
  };

  test.each(['xlsx', 'xlsb', 'biff8', 'biff5', 'xlml', 'ods'])('%s, after a sheet of notes', async (bookType) => {
    const result = await read(workbook(bookType, { Notes: [['Prepared for the lender']], March: march }));
    expect(result).toMatchObject({ amounts: [1234.5, -0.3], dates: ['2025-03-04', '2025-03-05'], findings: [] });
    expect(result.first).toMatchObject({ account: { last4: '6789', name: null }, reconciled: true });
    expect(result.rows[0]?.place).toEqual({ row: 4 });
  });

  test('dates counted from 1904', async () => {
    expect((await read(workbook('xlsx', { March: march }, true))).dates[0]).toBe('2029-03-05');
  });

  test('a sheet a month is one account, and sheets of the same days are in doubt', async () => {
    const month = (date: string) => [heading.slice(0, 3), [date, 'Client', 9], [date, 'Fuel', -2]];
    const months = await read(workbook('xlsx', { March: month('2025-03-04'), April: month('2025-04-04') }));
    expect([months.statements.length, months.rows.length, months.findings]).toEqual([1, 4, []]);
    const copies = await read(workbook('xlsx', { One: month('2025-03-04'), Two: month('2025-03-04') }));
    expect(copies.statements.map((statement) => statement.account.name)).toEqual(['One', 'Two']);
    expect(copies.findings).toEqual([expect.stringContaining('separate accounts')]);
  });

  test('a web page named as a workbook', async () => {
    const html = `<html><style>td{}</style><table><tr><td colspan=3>Account: 99887766</td></tr></table>
      <TABLE><TR><TH>Date<TH>Description<TH>Amount
      <TR><TD>13/03/2025</TD><TD><b>Caf&eacute;</b><br>A&amp;B</TD><TD>-1.234,50&nbsp;&euro;</TD></TR></TABLE>`;
    const { rows, first } = await read(html);
    expect(rows).toMatchObject([{ date: '2025-03-13', description: 'Café A&B', amount: -123_450 }]);
    expect(first.account).toMatchObject({ last4: '7766', currency: 'EUR' });
  });

  test('a workbook cut short is damaged', async () => {
    await expect(read(workbook('xlsx', { March: march }).subarray(0, 3000))).rejects.toThrow('damaged');
  });
});
