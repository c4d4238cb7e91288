import { FEE, NO_FUNDS } from './fee-rules.ts';
import type { Verdict } from './verdict.ts';
import { nameIn, PROCESSORS } from './vocabulary.ts';
import type { Wording } from './wording.ts';
import { anyOf } from './words.ts';

// Credits that are not new money: returns, refunds and the bank's interest.

const REFUND =
  anyOf(`REFUND*, RFND, REFND, REBATE, CASH ?BACK, CASH REWARDS?, REWARDS? (?:CREDIT|REDEMPTION), OVERPAYMENT
  (?:PURCHASE|POS|CARD|MERCHANDISE|MERCHANT|PUR) RETURN, PROVISIONAL, (?:PROV|TEMPORARY) CREDIT, DISPUTE, CREDIT VOUCHER`);
const TAX_REFUND = anyOf('TAX ?REF*, TAX ?RFD, [A-Z]{2}STTAXRFD, IRS TREAS, FRANCHISE TAX, DEPT (?:OF )?REV*');
/** Abbreviations count only at the start: a name that the bank cut short can end in RET or REV. */
const CAME_BACK = anyOf(`REVERSAL, REVERSED?, (?<!TAX )RETURN, RETURNED, UNPAID, REJECT, REJECTED, DISHONOU?RED, BOUNCED
  ^(?:(?:ACH|CHECK|CK|ITEM|DEBIT) )?(?:REV|RET|RETD|RTN|RTND)`);
const FORGIVEN = anyOf('WAIVED?, WAIVER, COURTESY, ADJUSTMENT, REV');
const STOPPED = anyOf('STOP PAY*, STOP PMT, STOPPED, R08, R10, R29, UNAUTHORI[SZ]ED, NOT AUTHORI[SZ]ED');
const INTEREST = anyOf(`^INTEREST, INTEREST (?:PAID|PAYMENT|EARNED|CREDIT|DEPOSIT|PYMT), INTEREST$, ^INT (?:PAID|EARNED)
  ^(?:CREDIT |DEPOSIT )?DIVIDENDS?, APY`);

export function moneyBack({ text, channel }: Wording): Verdict | null {
  if (TAX_REFUND.test(text)) return { tag: 'refund', category: 'tax_refund', reason: 'A tax refund' };
  const cameBack = CAME_BACK.test(text);
  if (FEE.test(text) && (cameBack || REFUND.test(text) || FORGIVEN.test(text))) {
    return { tag: 'refund', category: 'refund', reason: 'A fee given back', counterparty: null };
  }
  const isCardCredit = channel === 'card' && !nameIn(text, PROCESSORS) && !/\b(?:DEP|SETTLE)/.test(text);
  if (REFUND.test(text) || isCardCredit)
    return { tag: 'refund', category: 'refund', reason: 'Money back on a purchase' };
  if (STOPPED.test(text))
    return { tag: 'returned_payment', category: 'stop_payment', reason: 'A payment that was stopped' };
  if (cameBack || NO_FUNDS.test(text)) {
    // A wire or an instant payment is never sent without funds, so its return is no NSF.
    const category = channel === 'wire' || channel === 'peer' ? 'refund' : 'returned_item';
    return { tag: 'returned_payment', category, reason: 'A payment that came back' };
  }
  if (!INTEREST.test(text)) return null;
  return { tag: 'interest', category: 'interest', reason: 'Interest from the bank', counterparty: null };
}
