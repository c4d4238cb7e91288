import { groupBy } from '../../../common/collections.ts';
import { type ReportLine, valueIn } from '../../../documents/facts/financial-facts.ts';
import { type Cents, sumOf } from '../../../ledger/money.ts';
import { sayCount } from '../../../ledger/phrasing.ts';
import type { Transaction } from '../../schema/ledger.ts';
import type { CrossCheck, FinancialReport } from '../../schema/papers.ts';
import { sameBusiness } from '../matching.ts';
import {
  amountValue,
  bankValue,
  type Evidence,
  type Finding,
  latestOf,
  notAvailable,
  restingOn,
} from './comparison.ts';

const CUSTOMERS_SHOWN = 5;
/** Deposits of checks and cash, and card sales, may hold any customer's payment. */
const NAMELESS = new Set<Transaction['category']>(['deposit', 'cash', 'check', 'card_sales', 'factoring']);

export function agingPayers(evidence: Evidence): CrossCheck[] {
  if (evidence.accounts.length === 0) return [];
  return latestOf(evidence, 'receivables_aging').map((report) => ({
    check: 'aging_customers',
    title: 'Aging report’s customers against payers',
    ...restingOn(report, againstPayers(report, evidence.rows)),
  }));
}

function againstPayers({ lines, document_id }: FinancialReport, rows: readonly Transaction[]): Finding {
  const revenue = rows.filter(({ tag }) => tag === 'revenue');
  const payers = [...groupBy(revenue, ({ counterparty }) => counterparty ?? '')];
  const customers = [
    ...groupBy(
      lines.filter(({ role }) => role === 'item'),
      ({ label }) => label,
    ),
  ]
    .map(([name, own]) => ({
      name,
      owed: sumOf(own, owedOn),
      source: { document_id, ...own[0]?.source },
      payer: payers.find(([payer]) => sameBusiness(name, payer)),
    }))
    .filter(({ owed }) => owed > 0)
    .sort((a, b) => b.owed - a.owed);
  if (customers.length === 0) return notAvailable('No customers were read from the aging report.');

  const values = customers.slice(0, CUSTOMERS_SHOWN).flatMap(({ name, owed, source, payer }) => {
    const claim = amountValue(`${name}, owes${payer ? '' : ' (no payment found)'}`, owed, source);
    if (!payer) return claim;
    return [
      claim,
      bankValue(
        `${name}, paid`,
        sumOf(payer[1], ({ amount }) => amount),
        { counterparty: payer[0] },
      ),
    ];
  });
  const paying = customers.filter(({ payer }) => payer);
  const [owed, owedByPayers] = [customers, paying].map((some) => sumOf(some, (each) => each.owed)) as [Cents, Cents];
  const message = `The bank shows payments from ${paying.length} of ${sayCount(customers.length, 'customer')}, who owe ${Math.round((100 * owedByPayers) / owed)}% of the total.`;
  if (2 * owedByPayers >= owed) return { result: 'agrees', message, values };
  const unnamed = revenue.filter(({ counterparty, category }) => counterparty === null || NAMELESS.has(category));
  if (2 * sumOf(unnamed, ({ amount }) => amount) < sumOf(revenue, ({ amount }) => amount))
    return { result: 'differs', message, values };
  return notAvailable(`${message} Most deposits name no payer, so the rest cannot be checked.`, ...values);
}

function owedOn(line: ReportLine): Cents {
  return valueIn(line, 'total')?.amount ?? sumOf(line.values, ({ amount }) => amount);
}
