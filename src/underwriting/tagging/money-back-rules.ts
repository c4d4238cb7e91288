import { FEE, NO_FUNDS } from './fee-rules.ts';
import type { Verdict } from './verdict.ts';
import { nameIn, PROCESSORS } from './vocabulary.ts';
import type { Wording } from './wording.ts';
import { anyOf } from './words.ts';

// Credits that are not new money: returns, refunds and the bank's interest.

const REFUND =
  anyOf(`REFUND*, RFND, REFND, REBATE, CASH ?BACK, CASH REWARDS?, REWARDS? (?:CREDIT|REDEMPTION), OVERPAYMENT
  (?:PURCHASE|POS|CARD|MERCHANDISE|MERCHANT|PUR) RETURN, PROVISIONAL, (?:PROV|TEMPORARY|MERCHANDISE|COURTESY) CREDIT, DISPUTE, CREDIT VOUCHER`);
const TAX_REFUND = anyOf('TAX ?REF*, TAX ?RFD, [A-Z]{2}STTAXRFD, IRS TREAS, FRANCHISE TAX, DEPT (?:OF )?REV*');
/** Abbreviations count only at the start: a name that the bank cut short can end in RET or REV. */
const CAME_BACK = anyOf(`REVERSAL, REVERSED?, (?<!TAX )RETURN, RETURNED, UNPAID, REJECT, REJECTED, DISHONOU?RED, BOUNCED
  FAILED, UNPOSTED, (?:RTN|RTND|RETD) ITEM
  ^(?:(?:ACH|CHECK|CK|ITEM|DEBIT) )*(?:REV|RET|RETD|RTN|RTND|RTRN)`);
const FORGIVEN = anyOf('WAIVED?, WAIVER, COURTESY, ADJUSTMENT, REV');
const STOPPED = anyOf('STOP PAY*, STOP PMT, STOPPED, R08, R10, R29, UNAUTHORI[SZ]ED, NOT AUTHORI[SZ]ED');
const INTEREST =
  anyOf(`^INTEREST, INTEREST (?:PAID|PAYMENT|EARNED|CREDIT|DEPOSIT|PYMT), INTEREST$, ^INT (?:PAID|EARNED|PMT|CREDIT)
  ^(?:DEPOSIT|SAVINGS|CHECKING) INTEREST, ^EARNINGS CREDIT, ^YIELD PAY*,
  ^(?:CREDIT |DEPOSIT |SHARE |MONTHLY )?DIVIDENDS?, APY, ACCR EARNING`);
/** A shop may charge through a processor, whose name then shows on its refunds too. */
const CARD_CREDIT = anyOf('CARD CREDIT, QBOOKS');
/** A credit union opens every credit with DEPOSIT, a card refund too. */
const CARD_SALES = anyOf('(?<!^|POINT OF SALE )DEP(?:OSITS?)?, SETTLE*, INSTANT (?:TRANSFER|PAY*), CASH ?OUT');

export function isWordedAsBounce({ text, channel }: Wording): boolean {
  return channel !== 'card' && !REFUND.test(text) && (CAME_BACK.test(text) || NO_FUNDS.test(text));
}

export function moneyBack({ text: whole, party, channel }: Wording): Verdict | null {
  // What follows the sender's name is their own memo, such as "return visit".
  const hasMemo =
    (channel === 'peer' || channel === 'wire') && party !== '' && !/ (?:RETURNED|REVERSED|FAILED|REFUND)\b/.test(whole);
  const text = hasMemo ? (whole.split(party)[0] ?? whole) : whole;
  const cameBack = CAME_BACK.test(text);
  const bounced = cameBack || NO_FUNDS.test(text);
  if (TAX_REFUND.test(text) && !bounced) return { tag: 'refund', category: 'tax_refund', reason: 'A tax refund' };
  if (FEE.test(text) && (cameBack || REFUND.test(text) || FORGIVEN.test(text))) {
    return { tag: 'refund', category: 'refund', reason: 'A fee given back', counterparty: null };
  }
  const isPayout = CARD_SALES.test(text) || (nameIn(text, PROCESSORS) !== null && !CARD_CREDIT.test(text));
  const isCardCredit = channel === 'card' && !isPayout;
  if (REFUND.test(text) || isCardCredit)
    return { tag: 'refund', category: 'refund', reason: 'Money back on a purchase' };
  if (STOPPED.test(text))
    return { tag: 'returned_payment', category: 'stop_payment', reason: 'A payment that was stopped' };
  if (bounced) {
    // A wire or an instant payment is never sent without funds, so its return is no NSF.
    const category = channel === 'wire' || channel === 'peer' ? 'refund' : 'returned_item';
    return { tag: 'returned_payment', category, reason: 'A payment that came back' };
  }
  if (!INTEREST.test(text)) return null;
  return { tag: 'interest', category: 'interest', reason: 'Interest from the bank', counterparty: null };
}
