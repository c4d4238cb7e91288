import { MockLanguageModelV3 } from 'ai/test';
import { describe, expect, it } from 'vitest';
import { fillForms } from '../../src/documents/model-reading/fill-forms.ts';
import { factsOf, pagesOf, pdfOfLines } from '../support/drawing.ts';
import { APPLICATION } from './papers.ts';
import { drawTaxReturn } from './tax-forms.ts';

const cite = (field, printed, page = 1) => ({ field, page, printed });

async function filled(file, reply) {
  const bytes = await file;
  const model = new MockLanguageModelV3({
    async doGenerate() {
      if (reply instanceof Error) throw reply;
      const text = JSON.stringify({ values: [], entries: [], ...reply });
      return {
        content: [{ type: 'text', text }],
        finishReason: { unified: 'stop' },
        usage: { inputTokens: {}, outputTokens: {} },
        warnings: [],
      };
    },
  });
  const pageTexts = () => pagesOf(bytes);
  return { ...(await fillForms(await factsOf(bytes), { model, pageTexts })), calls: model.doGenerateCalls };
}

const LETTER = [
  'Business Loan Application',
  'Legal Name: Birch Road Motors Inc',
  'We would like to borrow $85,000.00 against sales of 1,240,000 a year.',
  'The applicant is Mei Tanaka, social security number 123 45 6789, who owns 70% of it.',
  'Signature:',
];

describe('a model filling the gaps in a form', () => {
  it('keeps what the page prints, with its box, and never replaces what was read', async () => {
    const values = [cite('amount_requested', '85,000.00'), cite('business_name', 'Mei Tanaka')];
    const entries = [{ values: [cite('name', 'Mei Tanaka'), cite('ownership_percent', '70%')] }];
    const { applications, calls } = await filled(pdfOfLines(LETTER), { values, entries });
    expect(applications).toMatchObject([
      {
        fields: { amount_requested: 8_500_000, business_name: 'Birch Road Motors Inc' },
        sources: { amount_requested: { page: 1, read_by: 'model' } },
        owners: [{ name: 'Mei Tanaka', ownership_percent: 70 }],
        doubts: [expect.stringContaining('A model found')],
      },
    ]);
    expect(applications[0].sources.amount_requested.box[3]).toBeCloseTo(79.8);
    expect(JSON.stringify(calls[0].prompt)).not.toMatch(/123 45/);
  });

  it.each([
    ['is not printed', cite('amount_requested', '$95,000.00')],
    ['is on another page', cite('amount_requested', '$85,000.00', 2)],
    ['is part of a larger number', cite('amount_requested', '240,000')],
    ['was calculated', cite('stated_monthly_revenue', '103,333')],
    ['is no amount', cite('amount_requested', 'borrow')],
    ['is for no field', cite('__proto__', '$85,000.00')],
  ])('refuses a value that %s', async (_, value) => {
    const file = await pdfOfLines(LETTER);
    expect((await filled(file, { values: [value] })).applications).toEqual((await factsOf(file)).applications);
  });

  it('refuses a line’s number, or another line’s amount, for a blank line', async () => {
    const values = [cite('total_income', '8'), cite('gross_profit', '270,000')];
    const { tax_returns, calls } = await filled(drawTaxReturn('1065', 2024, { gross_receipts: '270,000' }), { values });
    expect([calls.length, tax_returns[0].fields.total_income, tax_returns[0].fields.gross_profit]).toEqual([
      1,
      null,
      null,
    ]);
  });

  it('adds up the accounts that it finds, each once', async () => {
    const report = ['Equifax Credit Report', 'Credit Score: 640', 'You owe Harbor Card $3,000 and Lantern Store $310.'];
    const account = (creditor, balance) => ({ values: [cite('creditor', creditor), cite('balance', balance)] });
    const entries = [
      account('Harbor Card', '$3,000'),
      account('Lantern Store', '$310'),
      account('Harbor Card', '$3,000'),
    ];
    const { credit_reports } = await filled(pdfOfLines(report), { entries });
    expect(credit_reports[0].fields).toMatchObject({
      tradeline_count: 2,
      total_balance: 331_000,
      total_monthly_payment: null,
    });
  });

  it('is not asked about a form that was read', async () => {
    expect((await filled(pdfOfLines(APPLICATION), {})).calls).toEqual([]);
  });

  it('leaves the form as it was, and says so, when it fails', async () => {
    const { applications } = await filled(pdfOfLines(LETTER), new Error('overloaded'));
    expect(applications).toMatchObject([
      {
        fields: { business_name: 'Birch Road Motors Inc' },
        doubts: [expect.stringContaining('No amount requested'), expect.stringContaining('could not be asked')],
      },
    ]);
  });
});
