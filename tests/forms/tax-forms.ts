import { newDrawing } from '../support/drawing.ts';

// Our own drawings of the returns: their titles, and their lines in the order and with the numbers of the year.

const RECEIPTS = [
  ['2', 'Cost of goods sold (attach Form 1125-A)', 'cost_of_goods_sold'],
  ['3', 'Gross profit. Subtract line 2 from line 1c', 'gross_profit'],
];
const STACKED = [
  ['1a', 'Gross receipts or sales', 'gross_receipts', 'inner'],
  ['1b', 'Returns and allowances', 'returns_and_allowances', 'inner'],
  ['1c', 'Balance. Subtract line 1b from line 1a', 'net_receipts'],
];

const FORMS = {
  1120: () => ({
    title: 'U.S. Corporation Income Tax Return',
    lines: [
      ...STACKED,
      ...RECEIPTS,
      ['5', 'Interest', 'interest_received'],
      ['6', 'Gross rents', 'rent_received'],
      ['11', 'Total income. Add lines 3 through 10', 'total_income'],
      ['12', 'Compensation of officers (see instructions—attach Form 1125-E)', 'officer_compensation'],
      ['13', 'Salaries and wages (less employment credits)', 'wages'],
      ['16', 'Rents', 'rent'],
      ['18', 'Interest (see instructions)', 'interest'],
      ['20', 'Depreciation from Form 4562 not claimed on Form 1125-A or elsewhere on return', 'depreciation'],
      ['27', 'Total deductions. Add lines 12 through 26', 'total_deductions'],
      [
        '28',
        'Taxable income before net operating loss deduction and special deductions. Subtract line 27 from line 11',
        'net_profit',
      ],
      ['30', 'Taxable income. Subtract line 29c from line 28. See instructions', 'taxable_income'],
      ['31', 'Total tax (Schedule J, Part I, line 11)', 'total_tax'],
    ],
  }),
  '1120-S': (year) => ({
    title: 'U.S. Income Tax Return for an S Corporation',
    lines: [
      ...(year >= 2023 ? ['receipts'] : STACKED),
      ...RECEIPTS,
      ['6', 'Total income (loss). Add lines 3 through 5', 'total_income'],
      ['7', 'Compensation of officers (see instructions—attach Form 1125-E)', 'officer_compensation'],
      ['8', 'Salaries and wages (less employment credits)', 'wages'],
      ['11', 'Rents', 'rent'],
      ['13', 'Interest (see instructions)', 'interest'],
      ['14', 'Depreciation not claimed on Form 1125-A or elsewhere on return (attach Form 4562)', 'depreciation'],
      [year >= 2023 ? '21' : '20', 'Total deductions. Add lines 7 through 19', 'total_deductions'],
      [
        year >= 2023 ? '22' : '21',
        'Ordinary business income (loss). Subtract line 20 from line 6',
        'ordinary_business_income',
      ],
    ],
  }),
  1065: (year) => ({
    title: 'U.S. Return of Partnership Income',
    lines: [
      ...(year >= 2023 ? ['receipts'] : STACKED),
      ...RECEIPTS,
      ['4', 'Ordinary income (loss) from other partnerships, estates, and trusts', 'other_income'],
      ['8', 'Total income (loss). Combine lines 3 through 7', 'total_income'],
      ['9', 'Salaries and wages (other than to partners) (less employment credits)', 'wages'],
      ['10', 'Guaranteed payments to partners', 'officer_compensation'],
      ['13', 'Rent', 'rent'],
      ['15', 'Interest (see instructions)', 'interest'],
      ['16a', 'Depreciation (if required, attach Form 4562)', 'depreciation', 'inner'],
      ['16c', 'Less depreciation reported on Form 1125-A and elsewhere on return', 'depreciation'],
      [
        year >= 2023 ? '22' : '21',
        'Total deductions. Add the amounts shown in the far right column for lines 9 through 20',
        'total_deductions',
      ],
      [
        year >= 2023 ? '23' : '22',
        'Ordinary business income (loss). Subtract line 21 from line 8',
        'ordinary_business_income',
      ],
    ],
  }),
  1040: (year) => ({
    title: 'U.S. Individual Income Tax Return',
    lines: [
      year >= 2022
        ? ['1a', 'Total amount from Form(s) W-2, box 1 (see instructions)', 'wages']
        : ['1', 'Wages, salaries, tips, etc. Attach Form(s) W-2', 'wages'],
      ['8', 'Additional income from Schedule 1, line 10', 'other_income'],
      ['9', 'Add lines 1, 2b, 3b, 4b, 5b, 6b, 7, and 8. This is your total income', 'total_income'],
      year === 2018
        ? [
            '7',
            [
              'Adjusted gross income. If you have no adjustments to income, enter the amount from line 6; otherwise,',
              'subtract Schedule 1, line 36, from line 6',
            ],
            'adjusted_gross_income',
          ]
        : ['11', 'Subtract line 10 from line 9. This is your adjusted gross income', 'adjusted_gross_income'],
      [
        '15',
        'Subtract line 14 from line 11. If zero or less, enter -0-. This is your taxable income',
        'taxable_income',
      ],
      ['24', 'Add lines 22 and 23. This is your total tax', 'total_tax'],
    ],
  }),
  '1040 Schedule C': () => ({
    title: 'Profit or Loss From Business',
    lines: [
      [
        '1',
        [
          'Gross receipts or sales. See instructions for line 1 and check the box if this income was reported to you on',
          'Form W-2 and the “Statutory employee” box on that form was checked',
        ],
        'gross_receipts',
      ],
      ['2', 'Returns and allowances', 'returns_and_allowances'],
      ['3', 'Subtract line 2 from line 1', 'net_receipts'],
      ['4', 'Cost of goods sold (from line 42)', 'cost_of_goods_sold'],
      ['5', 'Gross profit. Subtract line 4 from line 3', 'gross_profit'],
      ['7', 'Gross income. Add lines 5 and 6', 'gross_income'],
      'expenses',
      ['28', 'Total expenses before expenses for business use of home. Add lines 8 through 27b', 'total_expenses'],
      [
        '31',
        [
          'Net profit or (loss). Subtract line 30 from line 29.',
          '• If a profit, enter on both Schedule 1 (Form 1040), line 3, and on Schedule SE, line 2. (If you',
          'checked the box on line 1, see instructions.) Estates and trusts, enter on Form 1041, line 3.',
        ],
        'net_profit',
      ],
      ['32', 'If you have a loss, check the box that describes your investment in this activity'],
    ],
  }),
};

const PITCH = 12;
const SMALL = { size: 8 };

/** `values` are as printed, by field; a line without one is blank. With `typed`, they go into form fields. */
export async function drawTaxReturn(form, year, values, { typed = false } = {}) {
  const drawing = await newDrawing();
  drawing.addPage();
  const write = (value, left, right, y, flushRight = true) => {
    if (value === undefined) return;
    if (typed) drawing.field(value, [left, y - 9, right, y + 3]);
    else drawing.text(value, flushRight ? right - 2 : left + 2, y + 0.8, { right: flushRight, font: 'serif' });
  };
  const { title, lines } = FORMS[form](year);
  drawHeading(drawing, form, year, title, (value, left, right, y) => write(values[value], left, right, y, false));

  let y = 200;
  for (const line of lines) {
    if (line === 'receipts') drawReceiptsInOneLine(drawing, y, write, values);
    else if (line === 'expenses') y = drawExpensesInTwoColumns(drawing, y, write, values);
    else y = drawLine(drawing, line, y, write, values);
    y += PITCH;
  }
  drawing.text('For Paperwork Reduction Act Notice, see separate instructions.', 36, 750, SMALL);
  drawing.text(form === '1040 Schedule C' ? `Schedule C (Form 1040) ${year}` : `Form ${form} (${year})`, 576, 750, {
    ...SMALL,
    right: true,
  });
  return drawing.save();
}

function drawLine(drawing, [number, wording, field, inner], top, write, values) {
  const texts = [wording].flat();
  const y = top + PITCH * (texts.length - 1);
  drawing.text(number, 58, top, SMALL);
  for (const [index, text] of texts.entries()) drawing.text(text, 78, top + PITCH * index, SMALL);
  const boxAt = inner ? 390 : 486;
  for (let x = 84 + drawing.fonts.sans.widthOfTextAtSize(texts.at(-1), 8); x < boxAt - 10; x += 12)
    drawing.text('.', x, y, SMALL);
  drawing.text(number, boxAt, y, SMALL);
  write(values[field], boxAt + 18, boxAt + 90, y);
  return y;
}

function drawReceiptsInOneLine(drawing, y, write, values) {
  const labels = [
    [58, '1a'],
    [78, 'Gross receipts or sales'],
    [245, 'b'],
    [254, 'Less returns and allowances'],
    [436, 'c'],
    [444, 'Balance'],
    [486, '1c'],
  ];
  for (const [x, text] of labels) drawing.text(text, x, y, SMALL);
  write(values.gross_receipts, 168, 240, y);
  write(values.returns_and_allowances, 362, 432, y);
  write(values.net_receipts, 504, 576, y);
}

function drawExpensesInTwoColumns(drawing, top, write, values) {
  const rows = [
    [
      ['13', 'Depreciation and section 179'],
      ['20', 'Rent or lease (see instructions):'],
    ],
    [
      ['', 'expense deduction (not'],
      ['a', 'Vehicles, machinery, and equipment', '20a', 'equipment_rent'],
    ],
    [
      ['', 'included in Part III)', '13', 'depreciation'],
      ['b', 'Other business property', '20b', 'property_rent'],
    ],
    [
      ['16', 'Interest (see instructions):'],
      ['25', 'Utilities', '25', 'utilities'],
    ],
    [
      ['a', 'Mortgage (paid to banks, etc.)', '16a', 'mortgage_interest'],
      ['26', 'Wages (less employment credits)', '26', 'wages'],
    ],
    [
      ['b', 'Other', '16b', 'other_interest'],
      ['27a', 'Other expenses (from line 48)', '27a', 'other_expenses'],
    ],
  ];
  for (const [index, halves] of rows.entries()) {
    const y = top + PITCH * index;
    for (const [half, [number, label, box = '', field]] of halves.entries()) {
      const [left, boxAt] = half === 0 ? [58, 200] : [312, 486];
      for (const [x, text] of [
        [left, number],
        [left + 20, label],
        [boxAt, box],
      ])
        drawing.text(text, x, y, SMALL);
      write(values[field], boxAt + 18, boxAt + 90, y);
    }
  }
  return top + PITCH * (rows.length - 1);
}

function drawHeading(drawing, form, year, title, write) {
  drawing.text(form === '1040 Schedule C' ? 'SCHEDULE C (Form 1040)' : `Form ${form}`, 36, 44, { font: 'bold' });
  drawing.text(title, 190, 44, { font: 'bold', size: 12 });
  drawing.text('OMB No. 1545-0123', 500, 44, { size: 7 });
  drawing.text('Department of the Treasury', 36, 58, { size: 7 });
  drawing.text('Internal Revenue Service', 36, 66, { size: 7 });
  drawing.text(String(year), 510, 66, { font: 'bold', size: 18 });
  const street = ['Number, street, and room or suite no. If a P.O. box, see instructions.', 'street'];
  const boxes = {
    1040: [
      [
        ['Your first name and middle initial', 'first_name'],
        ['Last name', 'last_name'],
        ['Your social security number', 'ssn'],
      ],
    ],
    '1040 Schedule C': [
      [['Name of proprietor', 'name'], [], ['Social security number (SSN)', 'ssn']],
      [
        ['Business name. If no separate business name, leave blank.', 'business_name'],
        [],
        ['Employer ID number (EIN)', 'ein'],
      ],
    ],
  }[form] ?? [
    [
      [form === '1065' ? 'Name of partnership' : 'Name', 'business_name'],
      [],
      ['Employer identification number', 'ein'],
    ],
    [street, [], ['Date incorporated']],
    [
      ['City or town, state or province, country, and ZIP or foreign postal code', 'city'],
      [],
      ['Total assets (see instructions)'],
    ],
  ];
  for (const [row, cells] of boxes.entries()) {
    for (const [column, [label, field]] of cells.entries()) {
      const [x, y] = [[100, 290, 460][column], 90 + 24 * row];
      if (label) drawing.text(label, x, y, { size: 7 });
      if (field) write(field, x, x + 115, y + 12);
    }
  }
}

export const COMPANY = {
  business_name: 'Alder Street Cycles LLC',
  ein: '93-1234567',
  street: '18 Alder St',
  city: 'Salem, OR 97301',
};
