import { beforeAll, describe, expect, it } from 'vitest';
import { correctionSchema } from '../../src/underwriting/corrections.ts';
import { creditDebts, declaredAdvances } from '../../src/underwriting/verification/checks/debts.ts';
import { formCorrectionProblem } from '../../src/underwriting/verification/forms.ts';
import { sameAddress, sameBusiness, samePerson } from '../../src/underwriting/verification/matching.ts';
import { APPLICATION, THREE_BUREAU_REPORT } from '../forms/papers.ts';
import { COMPANY, drawTaxReturn } from '../forms/tax-forms.ts';
import { pdfOfLines } from '../support/drawing.ts';
import { drawStatement } from '../tampering/statement.ts';
import { april, march, readBook } from './book.ts';

const monthlyRevenue = [...march.rows, ...april.rows].reduce((sum, { amount }) => sum + Math.max(0, amount), 0) / 2;
const checkOf = (book, name) => book.analytics.cross_checks.find(({ check }) => check === name);
const set = (form, field, value) => correctionSchema.parse({ type: 'set_form_value', form_id: form.id, field, value });

let build;
beforeAll(async () => {
  build = await readBook({
    march: drawStatement(march),
    april: drawStatement(april),
    application: pdfOfLines(APPLICATION),
    old: drawTaxReturn('1065', 2023, { ...COMPANY, gross_receipts: '90,000' }),
    tax: drawTaxReturn('1065', 2024, { ...COMPANY, street: '410 Quarry Rd', gross_receipts: '270,000' }),
    credit: pdfOfLines(...THREE_BUREAU_REPORT),
  });
});

describe('cross-checks', () => {
  it('holds stated revenue and the latest return’s receipts against the bank', () => {
    const book = build();
    expect(checkOf(book, 'stated_revenue')).toMatchObject({
      result: 'differs',
      message: `Stated revenue is ${Math.round((100 * (4_800_000 - monthlyRevenue)) / monthlyRevenue)}% above true revenue in the bank.`,
      values: [
        { amount: 4_800_000, source: { document_id: 'application', page: 1 } },
        { amount: Math.round(monthlyRevenue) },
      ],
    });
    expect(book.analytics.cross_checks.filter(({ check }) => check === 'tax_receipts')).toMatchObject([
      { result: 'agrees', values: [{ label: 'Form 1065, 2024', amount: 27_000_000 }, { amount: 12 * monthlyRevenue }] },
    ]);
  });

  it('lists once each debt that the three bureaus report and the bank does not pay', () => {
    const { result, values } = checkOf(build(), 'credit_debts');
    expect([result, ...values.map(({ amount }) => amount)]).toEqual(['differs', 61_200, 9_000, 2_500]);
  });

  it('misses on the credit report only a debt that bureaus list, and that still counts', () => {
    const { credit_reports, accounts } = build().parsed;
    const loan = { id: 'loan', lender: 'Millbrook', type: 'term_loan', status: 'active', payment_amount: 110_000 };
    const others = [{ type: 'mca' }, { status: 'paid_off' }, { excluded: true }].map((change) => ({
      ...loan,
      ...change,
    }));
    const [{ message, values }] = creditDebts({ credit_reports, accounts, positions: [loan, ...others] });
    expect(message).toContain('payments on 1 debt that the report does not list');
    expect(values.at(-1)).toMatchObject({ label: 'Millbrook, a payment (bank only)', amount: 110_000 });
  });

  it('agrees with an application that declares no advance when the bank shows only a loan', () => {
    const applications = [{ fields: { has_open_advances: 'no' }, sources: {} }];
    const positions = [{ id: 'loan', lender: 'Millbrook', type: 'term_loan', status: 'active' }];
    expect(declaredAdvances({ applications, accounts: build().parsed.accounts, positions })).toMatchObject([
      { result: 'agrees', values: [{ text: 'No' }] },
    ]);
  });

  it('takes a twelfth of the year where an application states no month', () => {
    const [application] = build().parsed.applications;
    const book = build(
      set(application, 'stated_monthly_revenue', null),
      set(application, 'stated_annual_revenue', 270_000),
    );
    expect(checkOf(book, 'stated_revenue')).toMatchObject({ result: 'agrees', values: [{ amount: 2_250_000 }, {}] });
  });

  it('compares names and addresses', () => {
    const book = build();
    expect([checkOf(book, 'business_name').result, checkOf(book, 'owner_name').result]).toEqual(['agrees', 'agrees']);
    expect(checkOf(book, 'address')).toMatchObject({
      result: 'differs',
      message: 'Differs from the application: Form 1065, 2024.',
    });
  });

  it('never compares an application with itself, nor an unknown with zero', async () => {
    const alone = (await readBook({ application: pdfOfLines(APPLICATION) }))();
    expect(alone.analytics.cross_checks).toMatchObject([{ check: 'stated_revenue', result: 'not_available' }]);
  });

  it.each([
    [sameBusiness, 'Ember & Olive Kitchen, L.L.C.', 'EMBER AND OLIVE KITCH', true],
    [sameBusiness, 'JT Holdings LLC DBA Corner Bakery', 'The Corner Bakery', true],
    [sameBusiness, 'Alder Street Cycles', 'Alder Street Dental', false],
    [samePerson, 'OKAFOR, ROSA M', 'Ms Rosa Okafor', true],
    [samePerson, 'Dan Reyes', 'Daniel Reyes', true],
    [samePerson, 'Maria Reyes', 'Daniel Reyes', false],
    [sameAddress, '18 N. Alder Street, Suite 2, Salem OR 97301-1234', '18 Alder St, Salem, OR 97301', true],
    [sameAddress, '18 Alder St', '18 Alder St, Salem, OR 97301', true],
    [sameAddress, '18 Alder St, Salem, OR 97301', '18 Alder St, Bend, OR 97701', false],
  ])('%o: %s and %s', (same, a, b, expected) => expect(same(a, b)).toBe(expected));
});

describe('correcting a form', () => {
  it('changes the value, its source and the cross-check, and leaves what was read', () => {
    const [application] = build().parsed.applications;
    const corrected = build(set(application, 'stated_monthly_revenue', 23_000.5));
    expect(corrected.parsed.applications[0]).toMatchObject({
      fields: { stated_monthly_revenue: 2_300_050 },
      sources: { stated_monthly_revenue: { read_by: 'person', page: 1 } },
    });
    expect(checkOf(corrected, 'stated_revenue').result).toBe('agrees');
    expect(build().parsed.applications).toEqual([application]);
  });

  it.each([
    ['2019-03-15', '2019-03-15'],
    ['03/15/2019', '2019-03-15'],
    ['11/2019', '2019-11-01'],
    ['January 9, 2019', '2019-01-09'],
    ['2019', null],
  ])('takes a start of %s as %s', (text, started_on) => {
    const [application] = build().parsed.applications;
    expect(build(set(application, 'start_date', text)).parsed.business.started_on).toBe(started_on);
  });

  it('adds a report’s totals up again', () => {
    const [report, other] = build().parsed.credit_reports;
    const after = build(set(report, 'tradelines.0.balance', 400)).parsed.credit_reports;
    expect([after[0].fields.total_balance, after[1]]).toEqual([340_000, other]);
  });

  it('masks a social security number before it is stored', () => {
    const [application] = build().parsed.applications;
    const correction = set(application, 'owners.1.ssn', '555443333');
    expect(correction.value).toBe('***-**-3333');
    expect(build(correction).parsed.applications[0].owners[1].ssn).toBe('***-**-3333');
  });

  it('takes an EIN of nine bare digits', () => {
    const [application] = build().parsed.applications;
    expect(build(set(application, 'ein', '555443333')).parsed.applications[0].fields.ein).toBe('55-5443333');
  });

  it.each([
    ['amount_requested', 'lots', /not a valid amount requested/],
    ['owners.0.ownership_percent', 140, /not a valid ownership percent/],
    ['owners.0.name', null, /not a valid name/],
    ['owners.7.name', 'Nobody', /no field/],
    ['constructor', 1, /no field/],
  ])('refuses %s = %s', (field, value, reason) => {
    const { parsed } = build();
    expect(formCorrectionProblem(parsed, set(parsed.applications[0], field, value))).toMatch(reason);
  });

  it('shows a correction whose form is gone', () => {
    expect(build(set({ id: 'gone' }, 'dba', 'x')).parsed.corrections[0].status).toBe('lost');
  });
});
