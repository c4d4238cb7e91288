import type { DataValidation } from 'hucre';
import { toUnits } from '../../ledger/money.ts';
import { tagSchema } from '../../underwriting/book-data.ts';
import { feeCounter } from '../../underwriting/fee-counts.ts';
import { type Content, money, serial } from './cells.ts';
import { type LedgerRow, ledgerRows } from './ledger-rows.ts';
import type { Plan, TransactionKey } from './plan.ts';
import { type StreamedSheet, streamedSheet } from './streamed-rows.ts';

type Beside = (key: TransactionKey) => string;

/** The rows that every total rests on. Two columns of formulas say what each row counts for. */
export function transactionsSheet(plan: Plan): StreamedSheet {
  const { transactions: at, positionNumbers, partyNumbers } = plan;
  const rows = ledgerRows(plan.book);
  const feesIn = feeCounter(plan.book.parsed.transactions);
  const { sheet, xml } = streamedSheet(
    at,
    rows,
    {
      date: { heading: 'Date', width: 13, format: 'date', content: (row) => serial(row.date) },
      account: { heading: 'Account', width: 19, format: 'text', content: (row) => accountName(plan, row) },
      description: { heading: 'Description', width: 60, format: 'label', content: (row) => row.description },
      amount: { heading: 'Amount', width: 14, format: 'money', content: (row) => money(row.amount) },
      tag: { heading: 'Tag', width: 20, format: 'text', styleName: 'input', content: (row) => row.tag },
      category: { heading: 'Category', width: 20, format: 'text', content: (row) => row.category },
      counterparty: { heading: 'Counterparty', width: 28, format: 'text', content: (row) => row.counterparty ?? '' },
      position: {
        heading: 'Position',
        width: 11,
        format: 'count',
        styleName: 'input',
        content: (row) => positionNumbers.get(row.position_id) ?? '',
      },
      counted: {
        heading: 'Counted',
        width: 12,
        format: 'text',
        styleName: 'input',
        content: (row) => (row.counted ? 'Yes' : 'No'),
      },
      true_revenue: {
        heading: 'True revenue',
        width: 14,
        format: 'sparse_money',
        content: (row, beside) => trueRevenue(plan, row, beside),
      },
      debt_payment: {
        heading: 'Debt payment',
        width: 14,
        format: 'sparse_money',
        content: (row, beside) => debtPayment(plan, row, beside),
      },
      balance: { heading: 'Printed balance', width: 14, format: 'money', content: (row) => money(row.balance) ?? '' },
      statement: { heading: 'Statement', width: 15, format: 'text', content: (row) => row.statementCheck },
      reason: { heading: 'Why this tag', width: 50, format: 'label', content: (row) => row.tag_reason },
      source: { heading: 'Source', width: 36, format: 'label', content: source },
      fee_count: { heading: 'Fees in the row', width: 14, format: 'count', hidden: true, content: feesIn },
      party_number: {
        heading: 'Counterparty number',
        width: 14,
        format: 'count',
        hidden: true,
        content: (row) => partyNumbers.get(row.counterparty) ?? 0,
      },
    },
    'No transactions have been read.',
  );
  if (rows.count === 0) return { sheet, xml };

  const last = rows.count - 1;
  const choices = (key: TransactionKey, values: string[]): DataValidation => ({
    type: 'list',
    values,
    range: `${at.cell(key, 0)}:${at.cell(key, last)}`,
    showErrorMessage: true,
  });
  const filtered = {
    ...sheet,
    autoFilter: { range: `A1:${at.cell('party_number', last)}` },
    dataValidations: [choices('tag', tagSchema.options), choices('counted', ['Yes', 'No'])],
    pageSetup: { ...sheet.pageSetup, printArea: `$A$1:${at.cell('statement', last).replace(/(\D+)/, '$$$1$$')}` },
  };
  return { sheet: filtered, xml };
}

function accountName({ book }: Plan, { account }: LedgerRow): string {
  if (!account) return '';
  return account.currency === book.analytics.basis.currency ? account.label : `${account.label} (${account.currency})`;
}

function trueRevenue({ book }: Plan, row: LedgerRow, beside: Beside): Content {
  const { excluded_categories, included_tags } = book.analytics.basis.revenue;
  const [tag, amount] = [beside('tag'), beside('amount')];
  const isRevenue = [
    `${tag}="revenue"`,
    ...excluded_categories.map((category) => `${beside('category')}<>"${category}"`),
  ];
  const credit = joined('OR', [joined('AND', isRevenue), ...included_tags.map((included) => `${tag}="${included}"`)]);
  return {
    formula: `IF(AND(${beside('counted')}="Yes",IF(${amount}>0,${credit},${tag}="returned_deposit")),${amount},0)`,
    cached: row.counts_in.includes('true_revenue') ? toUnits(row.amount) : 0,
  };
}

function debtPayment({ book, positionNumbers }: Plan, row: LedgerRow, beside: Beside): Content {
  const [tag, amount, position] = [beside('tag'), beside('amount'), beside('position')];
  const excluded = book.parsed.positions.filter((one) => one.excluded);
  const tests = [
    `${beside('counted')}="Yes"`,
    `IF(${amount}>0,AND(${tag}="returned_payment",${position}<>""),${tag}="loan_payment")`,
    ...excluded.map((one) => `${position}<>${positionNumbers.get(one.id)}`),
  ];
  return {
    formula: `IF(${joined('AND', tests)},-${amount},0)`,
    cached: row.counts_in.includes('debt_payments') ? -toUnits(row.amount) : 0,
  };
}

function joined(operator: 'AND' | 'OR', tests: string[]): string {
  return tests.length > 1 ? `${operator}(${tests.join(',')})` : tests.join('');
}

function source({ documentName, source: { page, row } }: LedgerRow): string {
  if (page !== undefined) return `${documentName}, page ${page}`;
  return row === undefined ? documentName : `${documentName}, row ${row}`;
}
