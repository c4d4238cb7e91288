import { best } from '../../../common/collections.ts';
import { isDepositAccount } from '../../../ledger/accounts.ts';
import { terms } from '../../rulebook/lists.ts';
import { directionOf } from '../../schema/tags.ts';
import { leansTo } from '../decide.ts';
import { addClue, type Entry, isUnexplained, WEIGHTS } from '../entry.ts';
import { accountNamedIn } from '../parse/wording.ts';
import { type Context, join, sameAccount } from './context.ts';
import { debtClue } from './lenders.ts';

const TRANSFER_DAYS = 4;
const TRANSFER = terms('transfer');

/** A bank words a payment on its own loan or card as a transfer. That account's statement shows that it is none. */
export function weighTransfersWithDebts({ entries, accounts, revenue }: Context): void {
  const all = [...accounts.values()];
  const depositNumbers = new Set(all.filter(({ type }) => isDepositAccount(type)).map(({ last4 }) => last4));
  const debts = all.filter(({ last4 }) => last4 !== null && !depositNumbers.has(last4));
  if (debts.length === 0) return;
  for (const entry of entries.filter((each) => each.onDepositAccount && leansTo(each, 'internal_transfer'))) {
    const named = accountNamedIn(entry.row.description);
    const debt = debts.find(({ last4 }) => last4 === named);
    if (!debt) continue;
    const reason = `Names ${debt.label}, which is a card or loan account`;
    const lender = {
      name: debt.label,
      type: debt.type === 'loan' ? 'term_loan' : 'card',
      found_by: 'wording',
      reason,
    } as const;
    addClue([entry], debtClue(lender, directionOf(entry.row.amount), revenue, 'opposite_rows', WEIGHTS.conclusive));
  }
}

/** Joins the two sides of each transfer between the Book's accounts. */
export function weighTransfers(context: Context): void {
  if (context.accounts.size < 2) return;
  for (const entry of context.entries.filter(isTransfer)) pairTransfer(entry, context);
  for (const entry of context.entries.filter(hintsAtTransfer)) pairTransfer(entry, context);
}

function isTransfer(entry: Entry): boolean {
  return leansTo(entry, 'internal_transfer');
}

function hintsAtTransfer(entry: Entry): boolean {
  return isUnexplained(entry) && (entry.wording.fromSelf || TRANSFER.in(entry.wording.text));
}

function pairTransfer(entry: Entry, { accounts, opposites }: Context): void {
  if (entry.pair || !entry.onDepositAccount) return;
  const named = isTransfer(entry) ? accountNamedIn(entry.row.description) : null;
  const namesAnother = (side: Entry, opposite: Entry): boolean => {
    const [said, actual] = [accountNamedIn(side.row.description), accounts.get(opposite.row.account_id)?.last4];
    return Boolean(said && actual && said !== actual);
  };
  const candidates = opposites(entry, TRANSFER_DAYS, TRANSFER_DAYS).filter((other) => {
    if (sameAccount(entry, other) || !other.onDepositAccount) return false;
    if (isTransfer(other)) return !(namesAnother(entry, other) && namesAnother(other, entry));
    // Equal amounts meet by chance, so a row with no such wording must be in the account that the other names.
    const isNamed = named !== null && named === accounts.get(other.row.account_id)?.last4;
    const isBare = isUnexplained(other) && other.wording.party === '';
    return hintsAtTransfer(other) || (isBare && (isNamed || (named === null && other.day === entry.day)));
  });
  const other = best(candidates, (each) => (isTransfer(each) ? 10 : 0) - Math.abs(each.day - entry.day));
  if (!other) return;
  join(entry, other);
  for (const side of [entry, other]) {
    const reason = `Matches the opposite row in ${accounts.get(side.pair?.row.account_id ?? '')?.label}`;
    addClue([side], {
      source: 'opposite_rows',
      tag: 'internal_transfer',
      weight: WEIGHTS.conclusive,
      reason,
      counterparty: null,
    });
  }
}
