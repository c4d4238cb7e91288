import type { Cents } from '../../ledger/money.ts';
import type { RevenuePolicy } from '../policy.ts';
import { directionOf } from '../schema/tags.ts';
import { cardPayment, lenderIn, lenderVerdict } from './debt-rules.ts';
import { bankDebit } from './fee-rules.ts';
import { moneyBack } from './money-back-rules.ts';
import {
  customerFinancing,
  levy,
  otherCredit,
  otherDebit,
  payrollOrTax,
  platformPayout,
  processorDebit,
} from './operating-rules.ts';
import { ownerMoney, ownTransfer } from './own-money-rules.ts';
import type { FunderFinder } from './registry.ts';
import type { Verdict } from './verdict.ts';
import type { Wording } from './wording.ts';
import { anyOf } from './words.ts';

export interface Rulebook {
  findFunder: FunderFinder;
  revenue: RevenuePolicy;
}

/** What a row of a deposit account is, by its own words. The first rule that knows it wins. */
export function judge(wording: Wording, amount: Cents, { findFunder, revenue }: Rulebook): Verdict {
  const direction = directionOf(amount);
  const debt = (): Verdict | null => {
    // A funder tries an account with an entry of zero, which is no payment.
    const lender = amount === 0 ? null : lenderIn(wording, direction, findFunder);
    return lender && (lender.found_by === 'registry' || !ownerMoney(wording, direction))
      ? lenderVerdict(lender, wording, direction, revenue)
      : null;
  };
  if (direction === 'credit') {
    return (
      refundOrReturn(wording) ??
      customerFinancing(wording) ??
      debt() ??
      platformPayout(wording) ??
      ownerMoney(wording, direction) ??
      ownTransfer(wording) ??
      otherCredit(wording)
    );
  }
  return (
    bankDebit(wording, amount) ??
    levy(wording) ??
    debt() ??
    processorOrPayroll(wording) ??
    ownerMoney(wording, direction) ??
    cardPayment(wording, revenue) ??
    ownTransfer(wording) ??
    payrollOrTax(wording) ??
    otherDebit(wording)
  );
}

/** A transfer's memo may say what it covers: "from savings to cover NSF". */
function refundOrReturn(wording: Wording): Verdict | null {
  const verdict = moneyBack(wording);
  return verdict && OPENS_AS_TRANSFER.test(wording.text) && ownTransfer(wording) ? null : verdict;
}

const OPENS_AS_TRANSFER = anyOf('^(?:(?:ONLINE|MOBILE|INTERNET|BANKING|DEPOSIT) )*(?:TRANSFER|XFER) FROM(?!.* REVERS)');

/** Some processors also run payroll. */
function processorOrPayroll(wording: Wording): Verdict | null {
  const charge = processorDebit(wording);
  return charge && (payrollOrTax(wording) ?? charge);
}

const PAYMENT = anyOf('PAYMENT, PYMT, PMT, AUTOPAY, THANK YOU, TRANSFER');
const COST_OF_CREDIT = anyOf(
  'INTEREST, FINANCE CHARGE, (?:LATE|ANNUAL|MEMBERSHIP|TRANSACTION|ADVANCE|PAYMENT|OVERLIMIT) FEE',
);

/** Nothing on a card or loan account is revenue, and its payments are counted where they leave the bank account. */
export function judgeOnDebtAccount(wording: Wording, amount: Cents): Verdict {
  if (amount > 0) {
    return PAYMENT.test(wording.text)
      ? { tag: 'internal_transfer', category: 'card_payment', reason: 'A payment to this account', counterparty: null }
      : { tag: 'refund', category: 'refund', reason: 'A credit to a card or loan account' };
  }
  return COST_OF_CREDIT.test(wording.text)
    ? { tag: 'bank_fee', category: 'bank_fee', reason: 'Interest or a fee on this account', counterparty: null }
    : otherDebit({ ...wording, channel: 'card' });
}
