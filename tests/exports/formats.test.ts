import { describe, expect, test } from 'vitest';
import { lines, read } from './read.ts';
import { BAI2, CAMT, MT940, OFX, ofxFile, ofxRow, QIF } from './samples.ts';

describe('OFX', () => {
  test('SGML with bent rules and a reused id', async () => {
    const { first, format, findings } = await read(OFX);
    expect([format, findings]).toEqual(['ofx', []]);
    expect(first).toMatchObject({
      account: { last4: '6789', bank: 'Harbor Bank', type: 'savings', currency: 'USD' },
      period_start: '2025-03-01',
      closing_balance: 50_000,
      reconciled: null,
      rows: [
        { date: '2025-03-04', amount: 120_000, description: 'CLIENT PAYMENT 7', place: { row: 8 } },
        { date: '2025-03-05', amount: -1250, description: 'AT&T & CO', place: { row: 7 } },
      ],
    });
  });

  test('XML on one line, for a card, with a pending row', async () => {
    const row = (tag: string, date: string) =>
      `<${tag}><${date}>20250304</${date}><TRNAMT>-5</TRNAMT><NAME><![CDATA[A <B>]]></NAME></${tag}>`;
    const rows = row('STMTTRN', 'DTPOSTED').repeat(2) + row('STMTTRNP', 'DTTRAN');
    const { first } = await read(
      `<?xml version="1.0"?><OFX><CCSTMTRS><ACCTID>4000123412349999</ACCTID>${rows}</CCSTMTRS></OFX>`,
    );
    expect(first).toMatchObject({
      account: { type: 'credit_card', last4: '9999' },
      rows: [{ description: 'A <B>', place: { row: 1 } }, { place: { row: 2 } }],
      pending: [{ amount: -500 }],
    });
  });

  test('a balance from long after the period is not its closing balance', async () => {
    expect((await read(ofxFile([ofxRow('DEBIT', '20250305', '-1')], '20250620'))).first.closing_balance).toBeNull();
  });

  test('unsigned amounts follow their types, with a doubt', async () => {
    const { amounts, findings } = await read(
      ofxFile([ofxRow('DEBIT', '20250304', '5'), ofxRow('CREDIT', '20250305', '7')]),
    );
    expect([amounts, findings.length]).toEqual([[-5, 7], 1]);
  });

  test('a bad row, a cut file and a refusal are named', async () => {
    expect((await read(OFX.replace('20250304', '20250231'))).findings).toEqual([
      'Line 8 was left out: "20250231" is not a readable date.',
    ]);
    expect((await read(OFX.slice(0, OFX.lastIndexOf('<STMTTRN>')))).findings).toEqual([
      expect.stringContaining('ends before'),
    ]);
    await expect(read('<OFX><STATUS><SEVERITY>ERROR<MESSAGE>Bad login</STATUS></OFX>')).rejects.toThrow('"Bad login"');
  });
});

describe('QIF', () => {
  test('several accounts, with lists, splits and an opening balance', async () => {
    const { statements, findings } = await read(QIF);
    expect(findings).toEqual([]);
    expect(statements).toMatchObject([
      {
        account: { name: 'Operating' },
        opening_balance: 10_000,
        rows: [{ date: '2005-03-14', amount: -100_000, check_number: '1044' }],
      },
      {
        account: { name: 'Card', type: 'credit_card' },
        rows: [{ date: '2005-03-15', amount: -2000, description: 'Fuel' }],
      },
    ]);
  });

  test('asks for the date order, and takes the answer', async () => {
    const file = lines('!Type:Bank', 'D01/02/2025', 'T-1.50', '^');
    expect((await read(file)).needs).toBe('date_order');
    expect(await read(file, { date_order: 'day_first' })).toMatchObject({ needs: null, dates: ['2025-02-01'] });
  });
});

describe('MT940', () => {
  test('joins the messages of an account, and dates rows by their posting day', async () => {
    const { statements, findings } = await read(MT940);
    expect(findings).toEqual([]);
    expect(statements).toMatchObject([
      {
        account: { last4: '4567', currency: 'EUR' },
        opening_balance: -10_000,
        closing_balance: 9550,
        reconciled: true,
        rows: [
          { date: '2024-12-31', amount: 25_050, description: 'Kunde GmbH GUTSCHRIFT Rechnung 7', place: { row: 6 } },
          { date: '2025-01-03', amount: -5000, description: 'Bakker BV Storno' },
          { date: '2025-02-28', amount: -500, description: 'Kosten om :12:30 uur' },
        ],
      },
    ]);
  });

  test('a missing message shows, though each one adds up', async () => {
    const { first } = await read(
      MT940.replace(':60M:C241231EUR150,50', ':60M:C241231EUR160,50').replace('EUR95,50', 'EUR105,50'),
    );
    expect(first).toMatchObject({ reconciled: false, discrepancy: 1000, gaps: [{ check: 'missing_page' }] });
  });

  test('MT942 has nothing to check against', async () => {
    const result = await read(
      lines(':20:A', ':25:123456', ':34F:EUR0,', ':13D:2503041200+0100', ':61:250304D7,NTRFX', ':61:250304EC9,NTRFY'),
    );
    expect(result).toMatchObject({
      format: 'mt942',
      amounts: [-7],
      first: { reconciled: null, pending: [{ amount: 900 }] },
    });
  });
});

describe('CAMT', () => {
  test('a batch is one row, a reversal keeps its direction, and a pending entry stays out', async () => {
    const { first, format, findings } = await read(CAMT);
    expect([format, findings]).toEqual(['camt.053', []]);
    expect(first).toMatchObject({
      account: { last4: '5566', currency: 'EUR' },
      holder: { business: 'Müller GmbH' },
      period_start: '2025-03-01',
      opening_balance: -1000,
      reconciled: true,
      rows: [
        { date: '2025-03-04', amount: 20_000, description: 'A & B 0007', place: { row: 4 } },
        { amount: 10_000 },
        { amount: -3000 },
      ],
      pending: [{ amount: -900 }],
    });
  });

  test.each([
    ['camt.052', 'BkToCstmrAcctRpt', 'Rpt'],
    ['camt.054', 'BkToCstmrDbtCdtNtfctn', 'Ntfctn'],
  ])('%s, with a namespace prefix', async (format, message, report) => {
    const file = CAMT.replaceAll('BkToCstmrStmt', message)
      .replaceAll('Stmt>', `${report}>`)
      .replace(/<(\/?)(?=[A-Z])/g, '<$1ns2:');
    expect(await read(file)).toMatchObject({ format, amounts: [200, 100, -30] });
  });
});

describe('BAI2', () => {
  test('continuations, funds types, and a currency without decimals', async () => {
    const { statements, findings } = await read(BAI2);
    expect(findings).toEqual([]);
    expect(statements).toMatchObject([
      {
        opening_balance: -5000,
        reconciled: true,
        rows: [
          { date: '2025-03-04', amount: 120_000, description: 'CLIENT INC 01/16 25 INVOICE 7', place: { row: 5 } },
          { amount: -10_000, description: 'Check paid', check_number: '1044' },
        ],
      },
      { account: { currency: 'JPY' }, reconciled: null, rows: [{ amount: 70_000 }] },
    ]);
  });

  test('without balances, the control total is the check', async () => {
    expect((await read(BAI2.replace('16,195,700', '16,195,900'))).findings).toEqual([
      expect.stringContaining('control total is 700'),
    ]);
  });

  test('days that print only a closing balance are checked against each other', async () => {
    const day = (date: string, closing: number) => [
      `02,C,B,1,${date},,,2/`,
      `03,1234,,015,${closing},,/`,
      '16,195,100,Z,,,/',
      `49,${closing + 100},3/`,
    ];
    const file = (closing: number) =>
      lines('01,B,C,250305,0600,1,,,2/', ...day('250303', 500), ...day('250304', closing));
    expect((await read(file(600))).first.reconciled).toBe(true);
    expect((await read(file(700))).first.reconciled).toBe(false);
  });
});
