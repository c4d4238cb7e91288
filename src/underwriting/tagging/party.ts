import { LEGAL_SUFFIXES } from './names.ts';
import { wordSet } from './words.ts';

/** Stands where the holder's own name was. */
export const HOLDER = '@';

/** Words that say how money moved, and so never begin or end a name. */
const PLUMBING = wordSet(`
  ACH CCD PPD WEB CTX TEL ARC EFT POS DBT CRD DDA PIN SIG PUR DEB CR DR WD WDL WTH DEP
  DEBIT DEBITS CREDITS DEPOSIT DEPOSITS WITHDRAWAL WITHDRAWALS WITHDRAW PAYMENT PAYMENTS PMT PMTS PYMT PYMNT PAYMNT PAYMT
  ACHPAYMENT ACHDEBIT ACHPMT ACHCREDIT ACHPAY PREAUTHPMT EPAY EPAYMENT AUTOPAY BILLPAY EBILL REMIT REMITTANCE REPAYMENT REPAY PAYOUT
  PURCHASE PURCHASES CHECKCARD CHKCARD AUTHORIZED PREAUTHORIZED PREAUTH RECURRING RECUR ELECTRONIC EXTERNAL
  ONLINE MOBILE TRANSFER TRANSFERS XFER XFR TRNSFR TRSF TFR ETRANSFER WIRE FEDWIRE INCOMING OUTGOING ZELLE ZEL QUICKPAY
  AUTOMATED P2P RTP FEDNOW RECD
  FROM TO FOR ON IN OUT AT VIA WITH PULL RECEIVED SENT DAILY WEEKLY WKLY MONTHLY BIWEEKLY DLY
  REF CONF CONFIRMATION ID TRACE TRN TRANSACTION INVOICE INV PAYABLES SETTLEMENT SETTLMT
  RETURN RETURNED REVERSAL REFUND ITEM NSF INSUFFICIENT UNPAID FEE FEES CHARGE DETAILS DISBURSEMENT DISBURSE DISB PROCEEDS
  LOAN LOC MCA LEASE RENT PAYROLL UTIL USATAXPYMT HCCLAIMPMT INSTALLMENT INSTALLMNT CONTRACT AGREEMENT COLLECTION RETRY REDEPOSIT TRACER CASHOUT EDI
`);

/** Plumbing only before a name: each can also be part of one. */
const LEADING = wordSet(`
  CREDIT CARD CHECK CHECKS CHK CK SAV SAVINGS CHECKING ACCOUNT ACCT SHARE BANKING INTERNET CORPORATE CORP DIRECT
  INSTANT DOMESTIC INTERNATIONAL INTL BILL PAY VENDOR MISC OF AN POSTED PAID REMOTE BRANCH TELLER COUNTER ATM CASH
  NUMBER NO THE WT FED TD VISA MC SQ TST POINT SALE NON SAME DAY ORIG BY AP
  CUSTOMER TERM DRAW INS PREM DRAFT REGULAR EDEPOSIT ADJUSTMENT VOUCHER CRE FUNDS ADV ORG BNF TELEPHONE PC
  DIGITAL BETWEEN YOUR ACCOUNTS
`);
const TRAILING = wordSet('BILL CREDIT CUSTOMER PAY DIRECT AND & OF THE');
const WRAPPER_PHRASES = /\b(?:BUSINESS TO BUSINESS|MONEY TRANSFER|REAL TIME|CASH APP|VENMO(?= [A-Z]+ [A-Z]+))\b/g;
const DATE = / (?:JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC)(?= \d\d?\b)/;
const LONGEST_NAME = 5;

/** The other party's name in normalised text: HOLDER when it is the business itself, and '' when there is none. */
export function partyIn(text: string): string {
  const words = text.replace(WRAPPER_PHRASES, '').replace(DATE, '').split(' ').filter(Boolean);
  const start = words.findIndex((word) => word === HOLDER || beginsName(word));
  if (start < 0) return '';
  if (words[start] === HOLDER) return HOLDER;

  const name: string[] = [];
  for (const word of words.slice(start, start + LONGEST_NAME)) {
    if (name.length > 0 && endsName(word)) break;
    name.push(word);
  }
  while (name.length > 1 && TRAILING.has(name.at(-1) ?? '')) name.pop();
  return name.join('').length > 1 ? name.join(' ') : '';
}

/** Says nothing of who was paid, or for what. */
export function isPlumbing(word: string): boolean {
  return LEADING.has(word) || endsName(word);
}

function beginsName(word: string): boolean {
  return !PLUMBING.has(word) && !LEADING.has(word) && !isReference(word);
}

function endsName(word: string): boolean {
  return word === HOLDER || PLUMBING.has(word) || LEGAL_SUFFIXES.has(word) || isReference(word);
}

/** Names such as Biz2Credit and 3M hold one digit at most. */
export function isReference(word: string): boolean {
  return /^\d+$|\d.*\d|^X{3,}/.test(word);
}
