import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { openPdf } from '../../src/documents/sources/pdf/open-pdf.ts';
import { encodePng, renderPage } from '../../src/documents/sources/pdf/render-page.ts';
import { factsOf, mergePdfs, pdfOfLines } from '../support/drawing.ts';
import { COMPANY, drawTaxReturn } from './tax-forms.ts';

const BUSINESS = {
  gross_receipts: 912_400,
  returns_and_allowances: 2_400,
  net_receipts: 910_000,
  cost_of_goods_sold: 410_000,
  gross_profit: 500_000,
  total_income: 503_250,
  officer_compensation: 96_000,
  wages: 188_310,
  rent: 42_000,
  interest: 87,
  depreciation: 15_750,
  total_deductions: 521_500,
};
const LINES = {
  1120: { ...BUSINESS, net_profit: -18_250, taxable_income: -18_250, total_tax: 0 },
  '1120-S': { ...BUSINESS, ordinary_business_income: -18_250 },
  1065: { ...BUSINESS, ordinary_business_income: -18_250 },
  1040: {
    wages: 41_200,
    total_income: 118_930,
    adjusted_gross_income: 112_005,
    taxable_income: 84_305,
    total_tax: 19_880,
  },
};
const DECOYS = { interest_received: '3,250', rent_received: '7,100', other_income: '77,730' };

const grouped = (dollars) => Math.abs(dollars).toLocaleString('en-US');
const STYLES = {
  brackets: (dollars) => (dollars < 0 ? `(${grouped(dollars)})` : grouped(dollars)),
  point: (dollars) => `${dollars < 0 ? '-' : ''}${grouped(dollars)}.`,
  cents: (dollars) => `${dollars < 0 ? '-' : ''}${grouped(dollars)}.00`,
  bare: String,
};
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
const inCents = (lines) => mapValues(lines, (dollars) => dollars * 100);
const amountsOf = ({ fields }) =>
  Object.fromEntries(Object.entries(fields).filter(([key, value]) => typeof value === 'number' && key !== 'tax_year'));

describe('tax returns', () => {
  it.each([
    ['1120', 2021, false],
    ['1120', 2024, true],
    ['1120-S', 2022, true],
    ['1120-S', 2023, false],
    ['1065', 2022, false],
    ['1065', 2024, true],
  ])('reads Form %s for %i (form fields: %s)', async (form, year, typed) => {
    const facts = await factsOf(
      drawTaxReturn(form, year, { ...COMPANY, ...DECOYS, ...mapValues(LINES[form], STYLES.brackets) }, { typed }),
    );
    expect(facts).toMatchObject({ kind: 'tax_return', status: 'read', statements: [] });
    const [read] = facts.tax_returns;
    expect(amountsOf(read)).toEqual(inCents(LINES[form]));
    expect(read).toMatchObject({
      form,
      doubts: [],
      fields: {
        tax_year: year,
        business_name: COMPANY.business_name,
        ein: COMPANY.ein,
        address: '18 Alder St, Salem, OR 97301',
      },
      sources: { gross_profit: { page: 1, read_by: typed ? 'form_field' : 'text' } },
    });
    expect(read.sources.gross_profit.box[2]).toBeCloseTo(574.5, -0.5);
  });

  it('never takes a line number or a neighbour’s amount for a blank line', async () => {
    const amount = fc.option(fc.oneof(fc.integer({ min: 0, max: 99 }), fc.integer({ min: -99_999, max: 9_999_999 })), {
      freq: 3,
      nil: undefined,
    });
    const forms = fc
      .constantFrom(...Object.keys(LINES))
      .chain((form) => fc.tuple(fc.constant(form), fc.record(mapValues(LINES[form], () => amount))));
    const property = fc.asyncProperty(
      forms,
      fc.constantFrom(2018, 2021, 2024),
      fc.constantFrom(...Object.keys(STYLES)),
      fc.boolean(),
      async ([form, lines], year, style, typed) => {
        const filled = Object.fromEntries(Object.entries(lines).filter(([, value]) => value !== undefined));
        const facts = await factsOf(
          drawTaxReturn(form, year, { ...DECOYS, ...mapValues(filled, STYLES[style]) }, { typed }),
        );
        expect(amountsOf(facts.tax_returns[0])).toEqual(inCents(filled));
      },
    );
    await fc.assert(property, { seed: 8, numRuns: 40, endOnFailure: true });
  });

  it('reads a 1040 and its Schedule C from one file, and keeps no social security number', async () => {
    const person = { first_name: 'Rosa M', last_name: 'Okafor', name: 'Rosa M Okafor', ssn: '123-45-6789' };
    const schedule = {
      gross_receipts: 212_000,
      net_receipts: 212_000,
      cost_of_goods_sold: 62_000,
      gross_profit: 150_000,
      gross_income: 150_000,
      depreciation: 4_100,
      wages: 31_000,
      total_expenses: 72_270,
      net_profit: 77_730,
    };
    const parts = { mortgage_interest: '1,000', other_interest: '250', property_rent: '18,000', utilities: '2,200' };
    const facts = await factsOf(
      mergePdfs(
        await drawTaxReturn('1040', 2023, { ...person, ...mapValues(LINES[1040], STYLES.point) }),
        await drawTaxReturn('1040 Schedule C', 2023, {
          ...person,
          ...COMPANY,
          ...parts,
          ...mapValues(schedule, STYLES.point),
        }),
      ),
    );
    const identity = { tax_year: 2023, taxpayer_name: 'Rosa M Okafor', ssn: '***-**-6789' };
    expect(facts.tax_returns).toMatchObject([
      { form: '1040', pages: [1], fields: identity },
      {
        form: '1040 Schedule C',
        pages: [2],
        fields: { ...identity, business_name: COMPANY.business_name, ein: COMPANY.ein },
      },
    ]);
    expect(facts.tax_returns.map(amountsOf)).toEqual([
      inCents(LINES[1040]),
      inCents({ ...schedule, interest: 1_250, rent: 18_000 }),
    ]);
    expect(JSON.stringify(facts)).not.toMatch(/123-?45-?6789/);
  });

  it('says when the form’s own subtraction fails', async () => {
    const facts = await factsOf(
      drawTaxReturn('1065', 2023, mapValues({ ...LINES[1065], gross_profit: 600_000 }, STYLES.brackets)),
    );
    expect(facts.tax_returns[0].doubts).toEqual([
      expect.stringMatching(/come to \$500,000\.00, but the gross profit line says \$600,000\.00/),
    ]);
  });

  it('reads a transcript', async () => {
    const lines = [
      'Internal Revenue Service',
      'Tax Return Transcript',
      'Tax Period Ending: 12-31-2022',
      'FORM NUMBER: 1040',
    ];
    const amounts = [
      'WAGES, SALARIES, TIPS, ETC:..........$41,200.00',
      'TOTAL INCOME:..........$48,930.00',
      'ADJUSTED GROSS INCOME:..........$47,005.00',
      'TAXABLE INCOME:..........$34,055.00',
    ];
    const [read] = (await factsOf(pdfOfLines([...lines, ...amounts]))).tax_returns;
    expect(read.fields.tax_year).toBe(2022);
    expect(amountsOf(read)).toEqual(
      inCents({ wages: 41_200, total_income: 48_930, adjusted_gross_income: 47_005, taxable_income: 34_055 }),
    );
  });

  it('reads a picture of a return, and says that it is one', async () => {
    const pdf = await openPdf(
      await drawTaxReturn('1120-S', 2022, { ...COMPANY, ...mapValues(LINES['1120-S'], STYLES.brackets) }),
    );
    const picture = await encodePng(renderPage(pdf, 1, 3));
    pdf.close();
    const facts = await factsOf(picture);
    expect(facts.tax_returns).toMatchObject([
      { form: '1120-S', doubts: [expect.stringContaining('scan')], sources: { gross_profit: { read_by: 'ocr' } } },
    ]);
    expect(amountsOf(facts.tax_returns[0])).toEqual(inCents(LINES['1120-S']));
    expect(facts.inspection.unassessed).toEqual(expect.arrayContaining(['page', 'file']));
  });
});
