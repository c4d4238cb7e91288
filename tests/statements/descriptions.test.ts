import { expect, test } from 'vitest';
import { readStatements } from '../../src/documents/statements/read-statements.ts';
import { typedPages } from './support/paper.ts';
import { typedCases } from './support/typed-cases.ts';

const cases = typedCases('unusual.txt');

function statementOf(name: string) {
  return readStatements(typedPages(cases.find((one) => one.name.startsWith(name))?.text ?? ''))[0];
}

test.each([
  [
    'descriptions above and below their dated rows',
    [
      'External Deposit TIDEWATER - PAYOUT 8812',
      'External Withdrawal TVX SERVICING - PAYMENT 99',
      'Draft 1041',
      'Courtesy Pay Fee for item 99',
    ],
  ],
  [
    'descriptions above bare dated rows',
    ['Mobile Deposit', 'External Withdrawal TVX SERVICING', 'Draft 1041', 'Courtesy Pay Fee for item 99'],
  ],
  [
    'a previous statement balance with a sentence',
    ['TIDEWATER PAYOUT 8812', 'POS PURCHASE FUEL STOP 03/04 14:22 DAYTON OH', 'CHECK # 1041', 'SERVICE CHARGE'],
  ],
  [
    'two summaries side by side',
    [
      'Corporate ACH Payout Tidewater 8812 00026062001122334',
      'ACH Debit Daily Pmt Total Merchant Resources 00026064001122999',
      'Check 1041',
      'Service Charge Period Ending 02/28/2026',
    ],
  ],
  ['a balance on its own line', ['Tidewater ACH deposit', 'Fuel Stop Card purchase', 'Corner Books Card purchase']],
  ['checks with a date first', ['DEPOSITS', 'Check 1041', 'Check 1042', 'Check 1044']],
])('each row keeps its own words: %s', (name, descriptions) => {
  expect(statementOf(name)?.rows.map((row) => row.description)).toEqual(descriptions);
});

test.each([
  ['returned checks and debits listed after a ledger', [418_750]],
  ['returned items under a heading that also names fees', [418_750, 200_000]],
])('items returned unpaid are listed: %s', (name, amounts) => {
  expect(statementOf(name)?.returned_items.map((item) => item.amount)).toEqual(amounts);
});

test.each(['a reference with a dash', 'an overdrawn month', 'dates with a dash'])('the owner is found: %s', (name) => {
  expect(statementOf(name)?.holder).toMatchObject({ business: 'OTTER CREEK TILE LLC', people: ['ROSA VELDT'] });
});

test('rows after another opening balance are never dropped in silence', () => {
  const read = readStatements(
    typedPages(`
Account 7700214410     03/01/2026 - 03/31/2026
Previous balance     1,000.00
New balance          1,380.00
Date     Description        Amount
03/03    Tidewater          500.00
03/05    Fuel Stop         -120.00

Previous balance      70.00
03/09    Corner Books       -35.00
`),
  );
  expect(read.flatMap(({ doubts }) => doubts).join()).toContain('Corner Books');
});

test('a last row whose amount cannot be read is a doubt', () => {
  const [read] = readStatements(
    typedPages(`
Account 7700214410     03/01/2026 - 03/31/2026
Opening balance     1,000.00
Date     Description        Amount      Balance
03/03    Tidewater          500.00     1,500.00
03/05    Fuel Stop         -120.00     1,380.00
03/20    Corner Books       -35·00     1,345·00
`),
  );
  expect(read?.doubts.join()).toContain('Corner Books');
});

test.each([
  [
    'an indented line carries on over a page break',
    `03/03    Tidewater          500.00
03/05    Fuel Stop         -120.00
~~~
Date     Description        Amount
            Dayton OH
03/20    Corner Books       -35.00`,
    ['Tidewater', 'Fuel Stop Dayton OH', 'Corner Books'],
  ],
  [
    'among evenly spaced lines, those that begin as descriptions do lead their rows',
    `03/03    Deposit Tidewater  500.00
         Withdrawal POS
03/05    Fuel Stop         -120.00
03/09    Draft 1041         -10.00
         Deposit ACH
03/20    Corner Books        35.00`,
    ['Deposit Tidewater', 'Withdrawal POS Fuel Stop', 'Draft 1041', 'Deposit ACH Corner Books'],
  ],
  [
    'a line belongs to the row that it stands nearer',
    `03/03    Tidewater          500.00

         Fuel Stop
03/05    Dayton OH         -120.00

03/20    Corner Books       -35.00`,
    ['Tidewater', 'Fuel Stop Dayton OH', 'Corner Books'],
  ],
])('%s', (_, rows, descriptions) => {
  const head = 'Account 7700214410     03/01/2026 - 03/31/2026\n\nDate     Description        Amount\n';
  expect(readStatements(typedPages(head + rows))[0]?.rows.map((row) => row.description)).toEqual(descriptions);
});

test('a description centred on its row starts above it', () => {
  const [page] = typedPages(`Account 7700214410     03/01/2026 - 03/31/2026
Date     Description        Amount
03/03    Deposit            500.00
         Card purchase
03/05    Fuel Stop         -120.00
         Dayton OH`);
  const words = (page?.words ?? []).map((word) => {
    const [left, top, right, bottom] = word.box;
    const padding = top > 60 ? 5 : 0;
    return { ...word, box: [left, top + padding, right, bottom + padding] };
  });
  expect(readStatements([{ ...page, words }])[0]?.rows.map((row) => row.description)).toEqual([
    'Deposit',
    'Card purchase Fuel Stop Dayton OH',
  ]);
});
