import { expect, test } from 'vitest';
import { z } from 'zod';
import { bookDataSchema } from '../../src/underwriting/book-data.ts';

// Programs are written against these names, so they are spelt out here and not taken from the schema.
const METRICS =
  'total_deposits total_withdrawals true_revenue average_daily_balance days_negative nsf_count overdraft_count debt_payments debt_to_income';

const KEYS = {
  parsed:
    'business owners web_research applications documents accounts transactions returned_items positions tax_returns credit_reports financial_reports tampering',
  'parsed.documents': 'id name kind status message',
  'parsed.accounts': 'id last4 bank type currency statements',
  'parsed.accounts.statements':
    'id document_id period_start period_end opening_balance closing_balance reconciled discrepancy',
  'parsed.transactions':
    'id account_id statement_id date description amount tag tag_reason category counterparty position_id excluded source',
  'parsed.transactions.source': 'document_id page box row',
  'parsed.positions': 'id lender payment_amount payment_count total_paid disbursements schedules type frequency status',
  'parsed.positions.disbursements': 'transaction_id date amount',
  'parsed.tax_returns': 'form sources fields',
  'parsed.tax_returns.fields':
    'tax_year wages total_income adjusted_gross_income taxable_income gross_receipts returns_and_allowances cost_of_goods_sold gross_profit gross_income officer_compensation total_deductions total_expenses ordinary_business_income net_profit',
  'parsed.credit_reports': 'bureau tradelines sources fields',
  'parsed.credit_reports.fields':
    'score tradeline_count total_balance total_monthly_payment inquiry_count public_record_count',
  'parsed.financial_reports': 'document_id kind lines sources doubts fields',
  'parsed.financial_reports.fields':
    'revenue net_income total_assets total_liabilities total_balance total gross_volume',
  'parsed.tampering': 'document_id risk signals',
  analytics: `${METRICS} statements months counterparties loans_by_type screening`,
  'analytics.statements': `account_id ${METRICS}`,
  'analytics.months': `month ${METRICS}`,
};

const VALUES = {
  'parsed.documents.status': 'read needs_review stored failed',
  'parsed.transactions.tag':
    'revenue internal_transfer loan_disbursement owner_contribution returned_payment refund interest expense payroll tax loan_payment owner_draw returned_deposit nsf_fee overdraft_fee bank_fee',
  'parsed.positions.type': 'mca term_loan sba line_of_credit lease auto mortgage factoring card collection',
  'parsed.positions.frequency': 'daily weekly biweekly monthly irregular',
  'parsed.positions.status': 'active paid_off renewed stopped',
  'parsed.tampering.risk': 'none low medium high unassessed',
};

const root = z.toJSONSchema(bookDataSchema, { unrepresentable: 'any' });

/** The schema at a dotted path; for a list, that of its items. */
function at(path) {
  return path.split('.').reduce(({ properties }, key) => properties[key].items ?? properties[key], root);
}

test('Book data has exactly two top-level keys', () => {
  expect(Object.keys(root.properties)).toEqual(['parsed', 'analytics']);
});

test.each(Object.entries(KEYS))('%s keeps its keys', (path, keys) => {
  expect(Object.keys(at(path).properties)).toEqual(expect.arrayContaining(keys.split(' ')));
});

test.each(Object.entries(VALUES))('%s has exactly its values', (path, values) => {
  expect(at(path).enum.toSorted()).toEqual(values.split(' ').sort());
});
