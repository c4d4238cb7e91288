import { groupBy, unique } from '../../ledger/collections.ts';
import type { Tag } from '../schema/tags.ts';
import type { Entry } from '../tagging/verdict.ts';
import { anyOf } from '../tagging/words.ts';
import { entryOf } from './lender-names.ts';

/** How one account's bank words its ACH debits, learnt from the debits themselves. */
export interface BankHabits {
  /** Some banks print only the payee. Others add its entry description. */
  printsEntries: boolean;
  /** Words that the bank adds, whoever is paid. */
  wrapper: string[];
}

const USUAL_ENTRY = anyOf(
  'USATAXPYMT, PAYROLL, INVOICE, RENT, UTIL, PREM*, PAYMENTS, TAX, WAGE PAY, (?:LOAN|LEASE|LOC) (?:PMT|PAYMENT)',
);
const PAID_BY_ACH: readonly Tag[] = ['expense', 'payroll', 'tax', 'loan_payment'];
const FEWEST_PAYEES = 4;
const WRAPPER_SHARE = 0.75;

export function habitsByAccount(entries: readonly Entry[]): Map<string, BankHabits> {
  const debits = entries.filter(({ row, wording }) => row.amount < 0 && wording.channel !== 'card');
  return new Map([...groupBy(debits, ({ row }) => row.account_id)].map(([id, own]) => [id, habitsOf(own)]));
}

function habitsOf(debits: readonly Entry[]): BankHabits {
  const byAch = debits.filter(
    ({ wording: { channel, party }, verdict }) =>
      (channel === 'ach' || channel === 'unknown') && party !== '' && PAID_BY_ACH.includes(verdict.tag),
  );
  const payees = [...groupBy(byAch, ({ wording }) => wording.party).values()].map(([first]) =>
    unique(entryOf((first as Entry).wording).split(' ')),
  );
  const uses = groupBy(payees.flat(), (word) => word);
  const needed = Math.max(FEWEST_PAYEES, WRAPPER_SHARE * payees.length);
  return {
    printsEntries: debits.some(({ wording }) => USUAL_ENTRY.test(wording.text)),
    wrapper: [...uses].filter(([, { length }]) => length >= needed).map(([word]) => word),
  };
}
