import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { emptyFacts } from '../../src/documents/facts/facts.ts';
import { outcomeOf } from '../../src/documents/facts/outcome.ts';
import type { StatementFacts } from '../../src/documents/facts/statement-facts.ts';
import {
  DATE_ORDER_DOUBT,
  readStatements,
  type StatementOptions,
} from '../../src/documents/statements/read-statements.ts';
import { sample } from '../support/samples.ts';
import { typedPages } from './support/paper.ts';
import { pagesOfPdf } from './support/read-pdf.ts';

function read(text: string, options?: StatementOptions): StatementFacts {
  const [statement, ...others] = readStatements(typedPages(text), options);
  if (!statement || others.length > 0) throw new Error('Expected one statement');
  return statement;
}

function checks({ gaps }: StatementFacts): string[] {
  return gaps.map(({ check }) => check);
}

const SECTIONS = `
Quillfield Bank       Account Number 40017788       12/16/2025 - 01/15/2026       Page 1 of 1

     HOLLOW OAK JOINERY LLC
     ATTN RUTH OKAFOR
     18 MILL RACE RD
     DAYTON OH 45402

Beginning Balance                   1,000.00
Deposits                 2            700.00
Withdrawals              3            290.00
Ending Balance                      1,410.00

Deposits
Date      Description                 Amount
12/30     Tidewater                   500.00
01/02     Kestrel                     200.00
Total Deposits                        700.00

Withdrawals
Date      Description                 Amount
12/31     Harbor Funding              120.00
          ID 4410 for 312.86 due
12/31     Harbor Funding              120.00
01/09     Check 1044                   50.00

Items Returned Unpaid
Date      Description                 Amount
01/05     Harbor Funding              120.00

Daily Balances
Date      Balance      Date      Balance
12/30    1,500.00      01/02    1,460.00
12/31    1,260.00      01/09    1,410.00`;

const LEDGER = `
Account Number 40017788       03/01/2026 - 03/31/2026       Page 1 of 2
Beginning Balance     100.00
Ending Balance        325.00
Date      Description        Debits      Credits      Balance
03/02     Tidewater                       300.00       400.00
03/09     Pinewood            50.00                    350.00
~~~
Page 2 of 2
Date      Description        Debits      Credits      Balance
03/20     Fuel Stop           25.00                    325.00`;

describe('a clean statement', () => {
  const statement = read(SECTIONS);

  test('has neither gaps nor doubts', () => {
    expect(statement).toMatchObject({ reconciled: true, discrepancy: 0, gaps: [], doubts: [], pages: [1] });
  });

  test('puts rows without a year on the right side of New Year, and keeps identical payments', () => {
    expect(statement.rows.map(({ date, amount }) => [date, amount])).toEqual([
      ['2025-12-30', 50_000],
      ['2025-12-31', -12_000],
      ['2025-12-31', -12_000],
      ['2026-01-02', 20_000],
      ['2026-01-09', -5_000],
    ]);
  });

  test('joins a wrapped description without taking an amount from it', () => {
    expect(statement.rows[1]?.description).toBe('Harbor Funding ID 4410 for 312.86 due');
    expect(statement.rows[4]?.check_number).toBe('1044');
  });

  test('lists a returned item apart from the rows', () => {
    expect(statement.returned_items).toMatchObject([
      { date: '2026-01-05', description: 'Harbor Funding', amount: 12_000 },
    ]);
  });

  test('names the holder and the account', () => {
    expect(statement.holder).toEqual({
      business: 'HOLLOW OAK JOINERY LLC',
      people: ['RUTH OKAFOR'],
      address: '18 MILL RACE RD, DAYTON OH 45402',
    });
    expect(statement.account).toMatchObject({
      last4: '7788',
      bank: 'Quillfield Bank',
      type: 'checking',
      currency: 'USD',
    });
  });

  test('explains its reading', () => {
    const lines: string[] = [];
    read(SECTIONS, { explain: (line) => lines.push(line) });
    expect(lines).toContain('  Page 1: 3 rows worth -$290.00, signed by the heading.');
    expect(lines).toContain('  Page 1: 1 row worth $120.00 left out: their heading marks them as a memo.');
  });

  test('printed twice in one file is found twice', () => {
    const statements = readStatements(typedPages(`${SECTIONS}\n~~~${SECTIONS}`));
    expect(statements.map(({ rows, reconciled }) => [rows.length, reconciled])).toEqual([
      [5, true],
      [5, true],
    ]);
  });
});

describe('gaps', () => {
  test('name the first page and row where the balance breaks', () => {
    const statement = read(LEDGER.replace('25.00  ', '95.00  '));
    expect(statement).toMatchObject({ reconciled: false, discrepancy: 7_000 });
    expect(statement.gaps[0]).toMatchObject({
      check: 'running_balance',
      message:
        'The balance after "Fuel Stop" of Mar 20, 2026 on page 2 is printed as 325.00, but the rows lead to 255.00.',
      place: { page: 2 },
    });
  });

  test('name the day and the section of a changed amount', () => {
    const statement = read(SECTIONS.replace('200.00', '900.00'));
    expect(checks(statement)).toEqual(['daily_balance', 'total', 'total', 'closing_balance']);
    expect(statement.gaps[0]?.message).toContain('Jan 2, 2026');
    expect(statement.rows.map(({ amount }) => amount)).toContain(90_000);
  });

  test('show two changes that cancel each other out', () => {
    const statement = read(
      LEDGER.replace('Ending', 'Deposits              300.00\nWithdrawals            75.00\nEnding')
        .replace('300.00       400', '310.00       410')
        .replace('50.00  ', '60.00  '),
    );
    expect(statement.discrepancy).toBe(0);
    expect(checks(statement)).toEqual(['total', 'total']);
  });

  test('show a count that the rows contradict', () => {
    expect(checks(read(SECTIONS.replace('Withdrawals              3', 'Withdrawals              4')))).toEqual([
      'count',
    ]);
  });

  test('show a closing balance that is printed in two ways', () => {
    const statement = read(
      `${LEDGER.replace('Balance        325.00', 'Balance      9,325.00')}\nEnding Balance                                         325.00`,
    );
    expect(statement.gaps[0]?.message).toBe(
      'The closing balance is printed as 9,325.00 on page 1, but as 325.00 on page 2.',
    );
  });

  test('tell of a missing page before the breaks that it causes', () => {
    const statement = read(LEDGER.replace('1 of 2', '1 of 3').replace('2 of 2', '3 of 3').replace(' 25.00', ' 15.00'));
    expect(checks(statement)[0]).toBe('running_balance');
    const { message } = outcomeOf({ ...emptyFacts('other', 'read', null), statements: [statement] });
    expect(message).toContain('Page 2 of 3 is missing.');
  });

  test('name a missing page, but not a blank one', () => {
    const renumbered = LEDGER.replace('1 of 2', '1 of 3').replace('2 of 2', '3 of 3');
    expect(read(renumbered).gaps).toMatchObject([
      { check: 'missing_page', message: 'Page 2 of 3 is missing. Ask for the whole statement.' },
    ]);
    expect(read(renumbered.replace('~~~', '~~~\n~~~')).gaps).toEqual([]);
  });

  test('are not closed by leaving out the one row that would close them', () => {
    const statement = read(`
      Account Number 40017788       03/01/2026 - 03/31/2026
      Beginning Balance     100.00
      Ending Balance         25.00
      Date      Description         Amount
      03/02     Tidewater           300.00
      03/09     Pinewood            -50.00
      03/20     Fuel Stop           -25.00`);
    expect(statement).toMatchObject({ reconciled: false, discrepancy: -30_000 });
    expect(statement.rows).toHaveLength(3);
  });
});

describe('doubts', () => {
  test('nothing to check against, and guessed signs', () => {
    const { reconciled, doubts } = read(`
      03/01/2026 - 03/31/2026
      Date      Description         Amount
      03/02     Tidewater           300.00
      03/19     Pinewood             50.00`);
    expect(reconciled).toBeNull();
    expect(doubts).toEqual([
      expect.stringContaining('no opening and closing balance'),
      expect.stringContaining('guessed: 2 rows'),
    ]);
  });

  test('two readings that both add up', () => {
    const { doubts } = read(`
      03/01/2026 - 03/31/2026
      Beginning Balance     100.00
      Ending Balance         80.00
      Date      Description         Amount
      03/02     Tidewater           300.00
      03/19     Pinewood            300.00
      03/20     Kestrel              20.00`);
    expect(doubts).toEqual([expect.stringContaining('more than one way')]);
  });

  test('dates outside the period', () => {
    expect(read(LEDGER.replace('03/20', '08/20')).doubts).toEqual([
      expect.stringContaining("outside the statement's period: 1 row"),
    ]);
  });

  test('a day that does not exist', () => {
    expect(read(LEDGER.replace('03/20', '02/30')).doubts).toEqual([expect.stringContaining('Without a readable date')]);
  });

  test('day and month that could be either, until a person chooses', () => {
    const text = `
      Opening Balance     100.00
      Closing Balance     400.00
      Date           Description         Credit
      03/04/2026     Tidewater           300.00`;
    expect(read(text).doubts).toEqual([DATE_ORDER_DOUBT]);
    expect(read(text, { date_order: 'day_first' })).toMatchObject({ doubts: [], rows: [{ date: '2026-04-03' }] });
  });
});

test('a person can say that an account is a card', () => {
  const text = `
    03/01/2026 - 03/31/2026
    Opening Balance     100.00
    Closing Balance      40.00
    Date      Description         Amount
    03/02     Kestrel              40.00
    03/19     Transfer           -100.00`;
  expect(read(text).rows.map(({ amount }) => amount)).toEqual([4_000, -10_000]);
  expect(read(text, { account_type: 'credit_card' })).toMatchObject({
    opening_balance: -10_000,
    reconciled: true,
    rows: [{ amount: -4_000 }, { amount: 10_000 }],
  });
});

test('a letter that mentions dates and amounts is no statement', () => {
  const letter = `
    Dear Ms Okafor, as agreed we will collect the sum that remains open on your account on
    03/15/2026 and it comes to $450.00 in all, unless we hear from you before that day.`;
  expect(readStatements(typedPages(letter))).toEqual([]);
});

test('the sample Book is read to the cent', async () => {
  const { files, truth } = sample();
  for (const [index, file] of files.entries()) {
    const [statement] = readStatements(await pagesOfPdf(readFileSync(file)));
    const rows: { date: string; amount: number; description: string }[] =
      truth.accounts[0].statements[index].transactions;
    expect(statement).toMatchObject({ reconciled: true, gaps: [], doubts: [] });
    expect(statement?.rows.map(({ date, amount }) => `${date} ${amount}`).sort()).toEqual(
      rows.map(({ date, amount }) => `${date} ${Math.round(amount * 100)}`).sort(),
    );
  }
});
