import type { Cents } from '../../ledger/money.ts';
import { isReference } from './party.ts';
import type { Verdict } from './verdict.ts';
import { nameIn, PROCESSORS } from './vocabulary.ts';
import type { Wording } from './wording.ts';
import { anyOf, wordSet } from './words.ts';

// What the bank itself takes from an account: its fees, and deposits that bounced.

export const FEE = anyOf('FEES?, CHARGES?(?! BACK), CHRG, CHGS?, SVC CH, PENALTY');
export const NO_FUNDS = anyOf(
  'NSF, ISF, UCF, INSUFFICIENT, INSUFF?, NON ?SUFFICIENT, UNCOLLECTED, UNAVAILABLE FUNDS, R01, R09',
);
const OVERDRAFT = anyOf(
  'OVERDRAFT, OVERDRAWN, OVERDRFT, O ?D, COURTESY PAY*, PRIVILEGE, PAID ITEM, ITEM PAID, BOUNCE PROT*, NEGATIVE BALANCE',
);
const PAID = anyOf('PAID, PD');
const REFUSED = anyOf(
  'RETURN*, RET, RETD, RETN, RTN, RTND, RTRN, UNPAID, REJECT*, DISHONOU?RED, BOUNCED, FAILED, DECLINED',
);
const ITEM = anyOf(
  'ITEMS?, ITM, CHECKS?, CK, ACH, EFT, PAYMENT, DRAFT, DEBIT, WITHDRAWAL(?<!^WITHDRAWAL), TRANSACTION, ^RETURN(?:ED)? (?:FEE|CHARGE)',
);
const NOT_FOR_AN_ITEM = anyOf(`(?<!BOUNCE )PROT(?:ECTION)?, TRANSFER, XFER, SWEEP, INTEREST
  EXTENDED, SUSTAINED, CONTINUOUS, CONTINUED, CONSECUTIVE, DAILY`);
const BOUNCED_DEPOSIT =
  anyOf(`DEP(?:OSIT|OSITED)? (?:ITEMS? |CHECKS? |CK )?(?:RET|RETD|RETN|RTN|RTND|RETURN*|REVERSAL|UNPAID)
  (?:RETURN*|RTN|RTND|RTRN|RETN|RET|REVERSED?) (?:OF )?(?:MOBILE |ACH |CHECK |ITEM )?DEP(?:OSIT|OSITED|STD)?
  ^RDI, CREDIT REVERSAL, DEPOSIT ADJUSTMENT RETURN*, CHARGE ?BACK, CHGBK, CHGBACK, CASHED CHECK RETURN*`);
const FEE_WITHOUT_THE_WORD =
  anyOf(`CHECK (?:ORDER|PRINTING), HARLAND CLARKE, DELUXE (?:CHECK|BUS*), (?:OVERDRAFT|BALANCE) INTEREST
  SAFE DEPOSIT BOX, BALANCE INQUIRY,  ^(?:ACCOUNT )?ANALYSIS, ^CASH DEPOSIT (?:PROCESSING|IMMEDIATE), ^EXCESS (?:TRANSACTIONS?|ITEMS?)`);

/** The words that banks name their own fees with. */
const BANK_WORDS = wordSet(`
  FEE FEES CHARGE CHARGES CHRG CHG CHGS CH SERVICE SERVICES SVC MAINTENANCE MAINT MONTHLY ANNUAL ANALYSIS ACCOUNT ACCT
  BANK BANKING BUSINESS CHECKING SAVINGS STATEMENT STMT PAPER IMAGE COPY PRIOR PERIOD ACTIVITY TREASURY MANAGEMENT MGMT
  MODULE PLAN PACKAGE MONTH MONTHS SMALL STANDARD INITIAL RDC SCANNER TOKEN TELLER RESEARCH CORRECTION MONEY ORDERED FX PMNTS
  SHARE COMMERCIAL CONVERSION PROGRAM FRAUD ENHANCED ESTATEMENT ELECTRONIC PREAUTHORIZED REJECT
  EFT ISF UCF O D ODP MEMBER PENALTY ITM CK RTRN
  WIRE TRANSFER XFER TRANS INCOMING OUTGOING IN OUT DOMESTIC INTERNATIONAL INTL FOREIGN EXCHANGE CURRENCY COIN CASH
  ATM NON SURCHARGE INQUIRY BALANCE LOW MINIMUM BELOW DORMANT EXCESS EXCESSIVE TRANSACTION TRANSACTIONS ITEM ITEMS
  DEPOSIT DEPOSITED DEPOSITS DEP HANDLING PROCESSING REMOTE MOBILE ONLINE CAPTURE CHECK CHECKS CASHIERS OFFICIAL COUNTER
  STOP PAY PAYMENT POSITIVE BILL ACH ORIGINATION BATCH SAME DAY LEGAL ORDER LEVY GARNISHMENT CARD DEBIT REPLACEMENT
  EXTERNAL NEXT EXPEDITED INSTANT OUTBOUND INBOUND ENDING CYCLE FED FEDWIRE NIGHT BAG ROLLED STRAP CHANGE EBANKING
  WITHDRAWAL WITHDRAW MISC OTHER TOTAL ZELLE AND & FOR OF THE A AN PER TO FROM ON WITH
  NSF OD OVERDRAFT OVERDRAWN INSUFFICIENT SUFFICIENT NONSUFFICIENT INSUFF UNCOLLECTED UNAVAILABLE FUNDS COURTESY PRIVILEGE
  RETURN RETURNED RET RETD RETN RTN RTND UNPAID PAID PD REJECTED DISHONORED BOUNCE BOUNCED FAILED DECLINED NEGATIVE DRAFT PROTECTION PROT SWEEP INTEREST
  EXTENDED SUSTAINED CONTINUOUS CONTINUED CONSECUTIVE DAILY
`);
const ONLY_A_BANK_SAYS = anyOf(
  'NSF, OD, OVERDRAFT, INSUFFICIENT, COURTESY, RETURN, RETURNED, FAILED, ATM, WIRE, FOREIGN, INTERNATIONAL, ANALYSIS, LEGAL, STOP',
);
/** What follows is the item that a fee is for, and says nothing of the fee. */
const QUOTED_ITEM = / (?:DETAILS|FOR A TRANSACTION|FOR ACTIVITY)\b.*/;
/** In cents. A bare "returned item" for more than this is the item itself. */
const LARGEST_ITEM_FEE = 6_000;

export const BOUNCED_DEPOSIT_FEE = 'Fee for a customer’s bounced deposit, which is not an NSF';

export function bankDebit(wording: Wording, amount: Cents): Verdict | null {
  const text = wording.text.replace(QUOTED_ITEM, '');
  const processor = nameIn(text, PROCESSORS);
  if (BOUNCED_DEPOSIT.test(text)) {
    if (processor)
      return { tag: 'expense', category: 'chargeback', reason: 'A card chargeback', counterparty: processor };
    return FEE.test(text) ? fee('bank_fee', BOUNCED_DEPOSIT_FEE) : bouncedDeposit();
  }

  const said = banksOwnWords({ ...wording, text });
  const isFee = FEE.test(said);
  const mayBeForAnItem = isFee || -amount <= LARGEST_ITEM_FEE || /^OVERDRAFT (?:PD|RET)\b/.test(said);
  // The outcome may follow the name of the item: "Insufficient Funds Charge ACME (Paid)".
  const itemFee = mayBeForAnItem ? feeForAnItem(said && text.endsWith(' PAID') ? `${said} PAID` : said) : null;
  if (itemFee) return itemFee;
  if ((isFee && !processor) || FEE_WITHOUT_THE_WORD.test(text)) return fee('bank_fee', 'A charge by the bank');
  return /^(?:WITHDRAWAL |DEBIT )?(?:ACH |CHECK )?(?:RETURN|REVERSAL)/.test(text) && !FEE.test(text)
    ? { ...bouncedDeposit(), doubtful: true }
    : null;
}

function fee(tag: 'nsf_fee' | 'overdraft_fee' | 'bank_fee', reason: string): Verdict {
  return { tag, category: 'bank_fee', reason, counterparty: null };
}

function bouncedDeposit(): Verdict {
  return { tag: 'returned_deposit', category: 'returned_item', reason: 'A deposit that bounced', counterparty: null };
}

/** The part of a row in which the bank names its own fee. Suppliers and funders debit "fees" too: for those, ''. */
function banksOwnWords({ text, channel }: Wording): string {
  if (!FEE.test(text) && !NO_FUNDS.test(text) && !OVERDRAFT.test(text) && !REFUSED.test(text)) return '';
  const words = text.split(' ').filter((word) => !isReference(word));
  const strangers = words.filter((word) => !BANK_WORDS.has(word));
  if (strangers.length === 0) return text;

  const opening = words.slice(0, words.indexOf(strangers[0] ?? '')).join(' ');
  const isBanks = ONLY_A_BANK_SAYS.test(opening);
  if (channel === 'ach' || channel === 'card' || channel === 'peer')
    return isBanks && !/ (?:CCD|PPD)\b/.test(text) ? opening : '';
  if (FEE.test(opening) || (isBanks && !FEE.test(text))) return opening;
  // A bank may put its own name into a fee, as in "Non-Chase ATM Fee".
  const named = text.slice(0, text.search(FEE));
  return ONLY_A_BANK_SAYS.test(named) || /\b(?:BANK|CHECKING|ACCOUNT)\b/.test(named) ? text : '';
}

function feeForAnItem(said: string): Verdict | null {
  const overdraft = OVERDRAFT.test(said);
  const noFunds = NO_FUNDS.test(said);
  if (overdraft && NOT_FOR_AN_ITEM.test(said.replace(/ (?:FEE|CHARGE) .*/, ''))) {
    return FEE.test(said) ? fee('bank_fee', 'An overdraft charge that is not for an item') : null;
  }
  if (REFUSED.test(said) && (overdraft || noFunds || ITEM.test(said)))
    return fee('nsf_fee', 'Fee for an item returned unpaid');
  if (overdraft || (noFunds && PAID.test(said))) return fee('overdraft_fee', 'Fee for an item paid into overdraft');
  return noFunds ? fee('nsf_fee', 'Fee for insufficient funds') : null;
}
