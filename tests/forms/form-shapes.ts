import { newDrawing } from '../support/drawing.ts';

/** Applications and credit reports as brokers and vendors lay them out. Every person and business is made up. */

const FACTS = {
  business_name: 'Juniper Tile LLC',
  ein: '93-1234567',
  amount_requested: 75_000,
  stated_monthly_revenue: 48_000,
};

async function draw(title, paint) {
  const drawing = await newDrawing();
  drawing.addPage();
  drawing.text(title, 40, 45, { size: 15, font: 'bold' });
  paint(drawing);
  return drawing.save();
}

const BOXES = [
  [
    ['Legal Name of Business', 'Juniper Tile LLC'],
    ['Federal Tax ID #', '93-1234567'],
  ],
  [
    ['Business Address', '12 Kiln Rd'],
    ['Business Start Date', '04/2019'],
  ],
  [
    ['Existing Loan Balance', '$31,500'],
    ['Amount of Capital Requested', '$75,000'],
  ],
  [
    ['Avg. Monthly Gross Sales', '$48,000'],
    ['Use of Funds', 'Inventory'],
  ],
  [
    ['Owner Name', 'Rosa Okafor'],
    ['Date of Birth', '02/03/1980'],
  ],
];

/** `place` draws one label with its value at a point. */
const grid = (place, pitch = 44) =>
  draw('Business Funding Application', (drawing) => {
    for (const [row, boxes] of BOXES.entries()) {
      for (const [column, [label, value]] of boxes.entries())
        place(drawing, label, value, 40 + 280 * column, 90 + pitch * row);
    }
  });

const lines = (title, texts, { pitch = 16, size = 10 } = {}) =>
  draw(title, (drawing) => {
    for (const [row, text] of texts.entries()) {
      for (const [column, cell] of text.split('|').entries()) {
        const width = 530 / text.split('|').length;
        const big = cell.startsWith('!');
        drawing.text(cell.replace(/^!/, ''), 40 + width * column, 80 + pitch * row + (big ? 6 : 0), {
          size: big ? 22 : size,
        });
      }
    }
  });

const NAMED = ['Legal Business Name: Juniper Tile LLC', 'EIN: 93-1234567', 'Signature:'];

export const APPLICATIONS = {
  'small labels inside boxes': [
    () =>
      grid((drawing, label, value, x, y) => {
        drawing.text(label.toUpperCase(), x, y, { size: 6 });
        drawing.text(value, x + 8, y + 22, { size: 11 });
      }),
    FACTS,
  ],
  'labels under their lines': [
    () =>
      grid((drawing, label, value, x, y) => {
        drawing.text(value, x + 4, y, { size: 11 });
        drawing.text(label, x, y + 11, { size: 7 });
      }, 30),
    FACTS,
  ],
  'values set to the right, a little off the line': [
    () =>
      grid((drawing, label, value, x, y) => {
        drawing.text(label, x, y, { size: 7 });
        drawing.text(value, x + 250, y + 7, { size: 10, right: true });
      }, 28),
    FACTS,
  ],
  'fillable fields under their labels': [
    () =>
      grid((drawing, label, value, x, y) => {
        drawing.text(`${label} *`, x, y, { size: 8 });
        drawing.field(value, [x, y + 4, x + 240, y + 24]);
      }),
    FACTS,
  ],
  'a questionnaire': [
    () =>
      lines('Working Capital Questionnaire', [
        '1. What is the legal name of your company?',
        'Juniper Tile LLC',
        '2. What is your EIN?',
        '931234567',
        '3. Roughly how much revenue does the business bring in each month?',
        'About $48k',
        '4. How much would you like to borrow?',
        '$75,000',
        '5. What will you use the money for?',
        'Inventory',
        '6. Do you currently have any open cash advances or business loans?',
        'No',
        'Signature: Rosa Okafor',
      ]),
    { ...FACTS, has_open_advances: 'no' },
  ],
  'an online form’s printout, with a wrapped question': [
    () =>
      lines('New submission: Apply for funding', [
        'Company Legal Name|Juniper Tile LLC',
        'Email|rosa@juniper.example',
        'EIN / Tax ID|93-1234567',
        'Monthly Revenue (avg. last 3 months)|48000',
        'How much working capital are you|75000',
        'looking for?|',
        'Any open advances?|Yes',
        'If yes, with whom?|Swift Advance',
        'Current balance|$31,500',
      ]),
    { ...FACTS, has_open_advances: 'yes', open_advance_lenders: 'Swift Advance', open_advance_balance: 31_500 },
  ],
  'ticks, blanks and a range of the lender’s own': [
    () =>
      lines('Merchant Pre-Qualification Form', [
        'Funding from $5,000 to $500,000',
        'Business Legal Name: __Juniper Tile LLC______ DBA: ______________',
        'Tax ID: __93-1234567____ Entity Type: [X] LLC [ ] Corp',
        'Gross Monthly Sales: $__48,000____ Desired Advance Amount: $__75,000.00____',
        'Do you have an existing cash advance? [ ] Yes [X] No',
        'Signature: ______________',
      ]),
    { ...FACTS, has_open_advances: 'no' },
  ],
  'a request in a sentence': [
    () =>
      lines('Commercial Loan Request', [
        'Applicant: Juniper Tile LLC',
        'Business Name: Juniper Tile LLC',
        'Taxpayer ID No.: 93-1234567',
        'Monthly sales: $48,000',
        'The applicant requests a loan of $75,000 for inventory, and authorizes a credit check.',
        'Signature: Rosa Okafor',
      ]),
    FACTS,
  ],
  'an amount left blank': [
    () =>
      lines('Merchant Application', [
        'Legal Business Name: Juniper Tile LLC|EIN: 93-1234567',
        'Amount Requested:|Monthly Rent: $3,200',
        'Outstanding loan amount: $31,500|Monthly Revenue: $48,000',
        'Signature:',
      ]),
    { ...FACTS, amount_requested: null },
  ],
  'questions and answers': [
    () =>
      lines('Funding Intake', [
        'Q: Business name?',
        'A: Juniper Tile LLC',
        'Q: How much funding are you seeking?',
        'A: $55,000',
        'Q: What is your annual revenue?',
        'A: $900,000',
        'Q: EIN',
        'A: 93-1234567',
      ]),
    { amount_requested: 55000, stated_annual_revenue: 900000, business_name: 'Juniper Tile LLC' },
  ],
  'a list of debts with amounts of their own': [
    () =>
      lines('Loan Application', [
        ...NAMED,
        'Loan Amount|$150,000',
        'Existing Business Debt',
        'Lender|Loan Amount|Balance',
        'Harbor Bank|$80,000|$41,000',
      ]),
    { amount_requested: 150000 },
  ],
  'a line of credit': [
    () => lines('Business Line of Credit Application', [...NAMED, 'Credit line requested $ 25,000.00 Purpose Payroll']),
    { amount_requested: 25000 },
  ],
  'a range for an amount': [
    () => lines('Funding Application', [...NAMED, 'Amount requested: $50,000 - $100,000']),
    { amount_requested: null },
  ],
  'one digit in each box': [
    () =>
      draw('Funding Application', (drawing) => {
        drawing.text('Business Name', 40, 90);
        drawing.text('Juniper Tile LLC', 140, 90);
        drawing.text('Amount Requested', 40, 120);
        drawing.text('$', 140, 120);
        for (const [at, digit] of [...'62000'].entries()) drawing.text(digit, 155 + 14 * at, 120);
        drawing.text('Tax ID', 40, 150);
        for (const [at, digit] of [...'931234567'].entries()) drawing.text(digit, 155 + 14 * at, 150);
        drawing.text('Signature', 40, 200);
      }),
    { amount_requested: 62000, ein: '93-1234567' },
  ],
  'tick boxes': [
    () =>
      draw('Funding Application', (drawing) => {
        drawing.text('Business Name', 40, 90);
        drawing.field('Juniper Tile LLC', [140, 78, 300, 96]);
        drawing.text('Amount Requested', 40, 120);
        drawing.field('62,000', [140, 108, 300, 126]);
        drawing.text('Any open advances?', 40, 150);
        for (const [at, word] of ['Yes', 'No'].entries()) {
          const box = drawing.pdf.getForm().createCheckBox(word);
          box.addToPage(drawing.page, { x: 160 + 60 * at, y: 792 - 152, width: 10, height: 10 });
          if (word === 'No') box.check();
          drawing.text(word, 175 + 60 * at, 150);
        }
        drawing.text('Tax ID', 40, 180);
        drawing.text('Signature', 40, 200);
      }),
    { amount_requested: 62000, has_open_advances: 'no' },
  ],
};

const ACCOUNTS = [
  'Creditor|Type|Balance|Monthly Payment',
  'HARBOR CARD|Revolving|$2,450|$75',
  'Inquiries: 2|Public Records: 0',
];

/** Each gives `[subject, score]` for every report in it. */
export const CREDIT_REPORTS = {
  'a dial with its scale and an average': [
    () =>
      lines(
        'Your Credit Report',
        [
          'Prepared for Rosa Okafor',
          'VantageScore 3.0',
          '!671',
          '300|580|670|740|850',
          'The average score in your state is 718.',
          ...ACCOUNTS,
        ],
        { pitch: 26 },
      ),
    [['person', 671]],
  ],
  'a bureau’s print image': [
    () =>
      lines('TRANSUNION CREDIT REPORT', [
        '<SUBJECT>|<SSN>',
        'OKAFOR, ROSA|123-45-6789',
        'M O D E L  P R O F I L E',
        '***FICO CLASSIC 04 SCORE +682 : 038, 013, 010, 018 ***',
        'TRADES',
        'SUBNAME|OPENED|HIGHCRED|BALANCE',
        'HARBOR CARD|3/19|$5,000|$2,450',
        'INQUIRIES',
      ]),
    [['person', 682]],
  ],
  'a table of models, with reason codes': [
    () =>
      lines('Soft Pull Prequalification Result', [
        'Applicant: Rosa Okafor',
        'Source|Model|Range|Result|Factors',
        'Experian|FICO 8|300-850|704|10, 14',
        ...ACCOUNTS,
      ]),
    [['person', 704]],
  ],
  'an earlier score and a lender’s minimum': [
    () =>
      lines(
        'Credit Monitoring Summary',
        [
          'Name: Rosa Okafor',
          'Minimum score required: 600',
          'Previous score|Current score|Change',
          '!655|!641|!-14',
          ...ACCOUNTS,
        ],
        { pitch: 26 },
      ),
    [['person', 641]],
  ],
  'a business’s report': [
    () =>
      lines(
        'Business Credit Report',
        [
          'Business Name: Juniper Tile LLC',
          'PAYDEX|Days beyond terms|Trade lines',
          '!76|!6|!12',
          'Dun & Bradstreet. Scores run from 1 to 100.',
          'Public Records: 0',
        ],
        { pitch: 26 },
      ),
    [['business', 76]],
  ],
  'a business and its owner together': [
    () =>
      lines('Business and Owner Credit Profile', [
        'Business Name: Juniper Tile LLC',
        'Intelliscore Plus: 58',
        'FICO SBSS score: 265',
        'Guarantor: Rosa Okafor',
        'Owner FICO Score: 693',
        ...ACCOUNTS,
      ]),
    [
      ['business', 58],
      ['person', 693],
    ],
  ],
  'a file with no score': [
    () =>
      lines('Equifax Credit Report', [
        'Name: Rosa Okafor',
        'FICO score: not scored, insufficient history',
        'Scores above 670 are good. Call 800 555 0100.',
        ...ACCOUNTS,
      ]),
    [['person', null]],
  ],
  'leading zeros': [
    () =>
      lines('EQUIFAX CREDIT FILE', [
        '*OKAFOR,ROSA SINCE 03/01/99',
        'BEACON 5.0 SCORE: 00688 00038/00013/00010/00018',
        ...ACCOUNTS,
      ]),
    [['person', 688]],
  ],
  'its score in a sentence': [
    () =>
      lines('Credit Score Disclosure', [
        'Your credit score is 712, based on Experian data of March 3, 2026.',
        'Scores range from a low of 300 to a high of 850.',
        'Key factors: delinquency, inquiries',
        ...ACCOUNTS,
      ]),
    [['person', 712]],
  ],
  'a history of scores': [
    () =>
      lines(
        'Your Credit Report',
        [
          'FICO Score 8',
          '!724',
          'Up 12 points since last month',
          'Score history',
          'Jan|Feb|Mar|Apr',
          '690|701|712|724',
          ...ACCOUNTS,
        ],
        { pitch: 26 },
      ),
    [['person', 724]],
  ],
};
