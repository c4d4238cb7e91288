import { describe, expect, it } from 'vitest';
import { maskSsns } from '../../src/documents/values/ssn.ts';
import { factsOf, newDrawing, pdfOfLines } from '../support/drawing.ts';
import { APPLICATION } from './papers.ts';

describe('applications', () => {
  it('reads the business, the request and owners who stand side by side', async () => {
    const facts = await factsOf(pdfOfLines(APPLICATION));
    const [{ fields, owners, sources }] = facts.applications;
    expect(fields).toEqual({
      business_name: 'Alder Street Cycles LLC',
      dba: 'Alder Cycles',
      address: '18 Alder St, Salem, OR 97301',
      phone: '(503) 555-0144',
      email: null,
      website: null,
      ein: '93-1234567',
      entity_type: 'LLC',
      has_open_advances: null,
      open_advance_lenders: null,
      open_advance_balance: null,
      industry: 'Bicycle sales and repair',
      start_date: '06/2017',
      amount_requested: 7_500_000,
      use_of_funds: 'Spring inventory',
      stated_monthly_revenue: 4_800_000,
      stated_annual_revenue: null,
    });
    expect(owners).toMatchObject([
      {
        name: 'Rosa Okafor',
        title: 'President',
        ownership_percent: 60,
        ssn: '***-**-6789',
        address: '4 Fern Ct, Salem, OR 97302',
      },
      { name: 'Daniel Reyes', title: 'Partner', ownership_percent: 40, ssn: '***-**-4321' },
    ]);
    expect(Object.keys(sources).sort()).toEqual(
      Object.keys(fields)
        .filter((key) => fields[key] !== null)
        .sort(),
    );
    expect(JSON.stringify(facts)).not.toMatch(/123.45.6789|987.65.4321/);
  });

  it('reads form fields under their labels, and owners in a table', async () => {
    const drawing = await newDrawing();
    drawing.addPage();
    drawing.text('Merchant Application', 40, 50);
    const boxes = [
      ['Business Legal Name', 'Birch Road Motors Inc'],
      ['Loan Amount', '120,000'],
      ['Gross Annual Sales', '$1.2M'],
      ['EIN', ''],
    ];
    for (const [index, [label, value]] of boxes.entries()) {
      drawing.text(label, 40 + 135 * index, 80, { size: 7 });
      drawing.field(value, [40 + 135 * index, 83, 170 + 135 * index, 97]);
    }
    const table = [
      ['Owner Name', 'Title', 'Ownership'],
      ['Mei Tanaka', 'CEO', '70%'],
      ['Omar Haddad', 'CFO', '45%'],
    ];
    for (const [row, texts] of table.entries()) {
      for (const [column, text] of texts.entries()) drawing.text(text, 40 + 150 * column, 130 + 14 * row);
    }
    const [application] = (await factsOf(drawing.save())).applications;
    expect(application).toMatchObject({
      fields: {
        business_name: 'Birch Road Motors Inc',
        amount_requested: 12_000_000,
        stated_annual_revenue: 120_000_000,
        ein: null,
      },
      sources: { business_name: { read_by: 'form_field' } },
      owners: [
        { name: 'Mei Tanaka', ownership_percent: 70 },
        { name: 'Omar Haddad', title: 'CFO' },
      ],
      doubts: ['The owners’ shares add up to 115%.'],
    });
  });
});

describe('social security numbers', () => {
  it('does not reveal one that was blacked out', async () => {
    const drawing = await newDrawing();
    drawing.addPage();
    for (const [line, text] of ['Loan Application', 'Legal Name: Birch Road Motors', '123 45 6789'].entries()) {
      drawing.text(text, 40, 50 + 20 * line);
    }
    drawing.box([38, 80, 120, 94], [0, 0, 0]);
    const { inspection } = await factsOf(drawing.save());
    expect(inspection.signals).toMatchObject([{ severity: 'low', evidence: 'The hidden text says “***-**-6789”.' }]);
  });

  it.each([
    ['IRS PAYMENT 123-45-6789 TY25', 'IRS PAYMENT ***-**-6789 TY25'],
    ['SSN: 123456789', 'SSN: ***-**-6789'],
    ['Social Security No. 123 45 6789', 'Social Security No. ***-**-6789'],
  ])('masks %s', (text, masked) => expect(maskSsns(text)).toBe(masked));

  it.each(['Routing 123456789', 'EIN 12-3456789', 'Call 503-555-0144', 'Ref 9123-45-67890'])('leaves %s', (text) => {
    expect(maskSsns(text)).toBe(text);
  });
});
