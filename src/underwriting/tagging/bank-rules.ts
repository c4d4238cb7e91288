import type { Cents } from '../../ledger/money.ts';
import type { Verdict } from './verdict.ts';
import { nameIn, PROCESSORS } from './vocabulary.ts';
import type { Wording } from './wording.ts';
import { anyOf } from './words.ts';

// What the bank itself does to an account: fees, returns and reversals.

const FEE = anyOf('FEES?, CHARGES?, CHRG, CHGS?, SVC CH, SC');
const OVERDRAFT = anyOf(
  'OVERDRAFT, OVERDRAWN, OVERDRFT, OD, COURTESY PAY, PRIVILEGE PAY, PAID ITEM, ITEM PAID, PAID NSF, NSF PAID, NSF PD',
);
const PAID = anyOf('PAID, PD');
const REFUSED = anyOf('RETURN*, RET, RETD, RTN, RTND, UNPAID, REJECT*, DISHONOU?RED, BOUNCED');
const NO_FUNDS = anyOf(
  'NSF, INSUFFICIENT, INSUFF?, NON SUFFICIENT, NONSUFFICIENT, UNCOLLECTED, UNAVAILABLE FUNDS, R01, R09',
);
const NOT_FOR_AN_ITEM = anyOf(
  'PROTECTION, PROT, TRANSFER, XFER, SWEEP, EXTENDED, SUSTAINED, CONTINUOUS, CONTINUED, CONSECUTIVE, DAILY, INTEREST',
);
const BOUNCED_DEPOSIT = anyOf(`DEP(?:OSIT|OSITED)? (?:ITEMS? |CHECKS? |CK )?(?:RET|RTN|RTND|RETURN*|REVERSAL|UNPAID)
  (?:RETURN*|RTN|RET|REVERSED?) (?:OF )?(?:MOBILE |ACH |CHECK )?DEP(?:OSIT|OSITED)?, CHARGE ?BACK, CHGBK, CHGBACK, CASHED CHECK RETURN*`);
const BANK_SERVICE =
  anyOf(`SERVICE (?:FEES?|CHARGES?|CHG), SVC (?:FEE|CH*), MAINT*, MONTHLY, ANALYSIS, ACCOUNT, WIRE, ATM, STOP PAY*
  STATEMENT, TRANSACTIONS?, CASH (?:DEP*|HANDLING), EXCESS*, FOREIGN, INTERNATIONAL, BANK, ACTIVITY, TREASURY, LEGAL, ONLINE
  PAPER, CHECK, ITEMS?, BALANCE, DORMAN*, POSITIVE PAY, REMOTE DEP*, COIN, CURRENCY, ORIGINATION, TRANSFER, DEPOSIT*`);
const FEE_WITHOUT_THE_WORD = anyOf(
  'CHECK (?:ORDER|PRINTING), HARLAND CLARKE, DELUXE (?:CHECK|BUS*), OVERDRAFT INTEREST, ^INTEREST CHARGED?',
);
/** What follows is the item that a fee is for, and says nothing of the fee. */
const QUOTED_ITEM = / (?:DETAILS|FOR A TRANSACTION|FOR ACTIVITY)\b.*/;
const LARGEST_ITEM_FEE = 6_000;

function fee(tag: 'nsf_fee' | 'overdraft_fee' | 'bank_fee', reason: string): Verdict {
  return { tag, category: 'bank_fee', reason, counterparty: null };
}

export function bankDebit(wording: Wording, amount: Cents): Verdict | null {
  const text = wording.text.replace(QUOTED_ITEM, '');
  const isFee = FEE.test(text.replace('CHARGE BACK', ''));
  if (BOUNCED_DEPOSIT.test(text)) {
    if (nameIn(text, PROCESSORS))
      return { tag: 'expense', category: 'chargeback', reason: 'A card processor’s chargeback' };
    return isFee ? fee('bank_fee', 'Fee for a customer’s bounced deposit, which is not an NSF') : bouncedDeposit();
  }
  if (isAnotherPartysDebit(wording, text)) return null;
  if (isFee || -amount <= LARGEST_ITEM_FEE) {
    const itemFee = feeForAnItem(text, isFee);
    if (itemFee) return itemFee;
  }
  if (!isFee && /^(?:ACH |CHECK )?(?:RETURN|REVERSAL)/.test(text)) return { ...bouncedDeposit(), doubtful: true };
  const isBanks = isFee && (wording.party === '' || BANK_SERVICE.test(text)) && !nameIn(text, PROCESSORS);
  return isBanks || FEE_WITHOUT_THE_WORD.test(text) ? fee('bank_fee', 'A charge by the bank') : null;
}

function bouncedDeposit(): Verdict {
  return { tag: 'returned_deposit', category: 'returned_item', reason: 'A deposit that bounced', counterparty: null };
}

const OPENS_WITH_A_FEE =
  /^(?:(?:ACH|ATM|WIRE|ZELLE|DEBIT CARD|CARD|WITHDRAWAL|DEBIT|PAID|ITEM|RETURNED|RETURN|NSF|OD|OVERDRAFT|INSUFFICIENT|FUNDS|MONTHLY|SERVICE|ORIGINATION|BATCH|FOREIGN|INTERNATIONAL|TRANSACTION) )+(?:FEES?|CHARGES?|CHG)\b|^(?:NSF|OVERDRAFT|RETURNED|FEE)\b/;

/** A supplier or funder may also debit a "fee"; the bank's own fees begin with the bank's words. */
function isAnotherPartysDebit({ channel, party }: Wording, text: string): boolean {
  const byAnother = party !== '' && (channel === 'ach' || channel === 'card' || channel === 'peer');
  return byAnother && !OPENS_WITH_A_FEE.test(text) && !FEE_WITHOUT_THE_WORD.test(text);
}

function feeForAnItem(text: string, isFee: boolean): Verdict | null {
  const overdraft = OVERDRAFT.test(text);
  const noFunds = NO_FUNDS.test(text);
  if (overdraft && NOT_FOR_AN_ITEM.test(text.replace(/ FOR .*/, ''))) {
    return isFee ? fee('bank_fee', 'An overdraft charge that is not for an item') : null;
  }
  if (REFUSED.test(text) && (overdraft || noFunds || /\b(?:ITEMS?|CHECKS?|ACH|PAYMENT|DRAFT)\b/.test(text))) {
    return fee('nsf_fee', 'Fee for an item returned unpaid');
  }
  if (overdraft || (noFunds && PAID.test(text))) return fee('overdraft_fee', 'Fee for an item paid into overdraft');
  return noFunds ? fee('nsf_fee', 'Fee for insufficient funds') : null;
}

const REFUND =
  anyOf(`REFUND*, RFND, REFND, REBATE, CASH ?BACK, CASH REWARDS?, REWARDS? (?:CREDIT|REDEMPTION), PURCHASE RETURN, POS RETURN
  (?:CARD|MERCHANDISE|MERCHANT|PUR) RETURN, PROVISIONAL, PROV CREDIT, TEMPORARY CREDIT, DISPUTE, CREDIT VOUCHER, OVERPAYMENT`);
const TAX_REFUND = anyOf('TAX ?REF*, TAXRFD, TAX RFD, [A-Z]{2}STTAXRFD, IRS TREAS, FRANCHISE TAX, DEPT (?:OF )?REV*');
const UNDONE = anyOf('REVERSAL, REVERSED?, REV, WAIVED?, WAIVER');
const STOPPED = anyOf('STOP PAY*, STOP PMT, STOPPED, R08, R10, R29, UNAUTHORI[SZ]ED, NOT AUTHORI[SZ]ED');
const INTEREST = anyOf(
  '^INTEREST, INTEREST (?:PAID|PAYMENT|EARNED|CREDIT|DEPOSIT|PYMT), INTEREST$, ^INT (?:PAID|EARNED), ^(?:CREDIT |DEPOSIT )?DIVIDENDS?, APY',
);

export function bankCredit({ text, channel }: Wording): Verdict | null {
  if (TAX_REFUND.test(text)) return { tag: 'refund', category: 'tax_refund', reason: 'A tax refund' };
  const undone = UNDONE.test(text.replace(/\bREV (?=SHARE|CYCLE)/, ''));
  if (FEE.test(text) && (undone || REFUND.test(text) || /\b(?:COURTESY|ADJUSTMENT)\b/.test(text))) {
    return { tag: 'refund', category: 'refund', reason: 'A fee given back', counterparty: null };
  }
  if (REFUND.test(text) || (channel === 'card' && !nameIn(text, PROCESSORS) && !/\b(?:DEP|SETTLE)/.test(text))) {
    return { tag: 'refund', category: 'refund', reason: 'Money back on a purchase' };
  }
  if (STOPPED.test(text))
    return { tag: 'returned_payment', category: 'stop_payment', reason: 'A payment that was stopped' };
  if (undone || NO_FUNDS.test(text) || REFUSED.test(text.replace('TAX RETURN', ''))) {
    // A wire or an instant payment is never sent without funds, so its return is no NSF.
    const category = channel === 'wire' || channel === 'peer' ? 'refund' : 'returned_item';
    return { tag: 'returned_payment', category, reason: 'A payment that came back' };
  }
  return INTEREST.test(text)
    ? { tag: 'interest', category: 'interest', reason: 'Interest from the bank', counterparty: null }
    : null;
}
