import { type AccountType, lastFour } from '../../../ledger/accounts.ts';
import type { StatementFacts } from '../../facts/statement-facts.ts';
import { textAt } from '../../sources/sheets/sheet.ts';
import { namesCard } from '../../tables/sheets/headings.ts';
import { moneyColumnsOf } from '../../tables/sheets/layout.ts';
import { commonest } from '../../tables/sheets/sheet-values.ts';
import { accountTypeIn } from '../../tables/sheets/summary.ts';
import { currencyIn } from '../../values/currencies.ts';
import { isCardPayment, isPaymentReceived } from '../../values/lexicon/flags.ts';
import type { Entry } from './entries.ts';
import type { Table } from './table.ts';

/** What a table says of the account that these rows belong to. */
export function describeAccount(entries: Entry[], table: Table): StatementFacts['account'] {
  const { block, layout, summary } = table;
  const labels = entries.map((entry) => entry.account);
  const isOwn = new Set(labels).size === 1 || (block.heading !== null && namesCard(block.heading));
  const label = (isOwn && commonest(labels)) || '';
  const card = commonest(block.body.map((row) => textAt(row, layout.card)).filter(Boolean));
  const number = [label, summary.accountNumber, card].find((text) => isAccountNumber(text ?? ''));
  const headings = moneyColumnsOf(layout.money).map((column) => (block.heading ? textAt(block.heading, column) : ''));
  const headed = layout.currencyOfColumn ? null : currencyIn(headings.join(' '));
  return {
    last4: number ? lastFour(number) : null,
    name: /\p{L}{3}/u.test(label) && !/\d{6}/.test(label) ? label : null,
    bank: summary.bank,
    type: accountType(entries, label, table),
    currency: headed ?? commonest(entries.flatMap((entry) => entry.currency ?? [])) ?? summary.currency,
  };
}

/** A spreadsheet turns a long number into 4.5E+15, and its last digits are lost. */
function isAccountNumber(text: string): boolean {
  return /\d{3}/.test(text) && !/\dE\+\d/.test(text);
}

function accountType(entries: Entry[], label: string, table: Table): AccountType {
  if (table.kind === 'card_statement') return 'credit_card';
  const named = accountTypeIn(label) ?? accountTypeIn(entries[0]?.accountType ?? '') ?? table.summary.accountType;
  if (table.kind === 'bank_statement') return named === 'savings' ? named : 'checking';
  return named ?? (looksLikeCard(entries, table) ? 'credit_card' : 'checking');
}

function looksLikeCard(entries: Entry[], { block, layout }: Table): boolean {
  if (layout.check !== undefined) return false;
  if (block.heading && layout.balance === undefined && namesCard(block.heading)) return true;
  if (entries.some((entry) => /^(\w+ )?deposit\b|\bpayroll\b/i.test(entry.description))) return false;
  if (layout.card !== undefined && block.body.every((row) => textAt(row, layout.card) !== '')) return true;

  // Only a card writes a payment that it received as a negative amount.
  if (entries.some(({ description, amount }) => amount < 0 && isPaymentReceived(description))) return true;

  const payments = entries.filter((entry) => isCardPayment(entry.description));
  const others = entries.filter((entry) => !isCardPayment(entry.description));
  const signOfCharges = commonest(others.map((entry) => Math.sign(entry.amount)));
  const isUnsigned = entries.every((entry) => entry.amount >= 0);
  return payments.length > 0 && (isUnsigned || payments.every((entry) => Math.sign(entry.amount) !== signOfCharges));
}
