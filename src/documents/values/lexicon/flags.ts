import { directionOfDescription } from './directions.ts';
import { fold } from './fold.ts';

/** 1 for money in to the holder, -1 for money out, 0 when the words do not say. */
export type Direction = 1 | -1 | 0;

const FLAG_OUT = /^(d|dr|db|dbit|deb|debit[oe]?|debet|s|soll|af|out|-|withdrawal|expense|cargo|belastung|支出)\.?$/;
const FLAG_IN = /^(c|k|cr|crdt|cre?d|credito?|kredit|h|haben|bij|in|\+|deposit|income|abono|gutschrift|收入)\.?$/;
/** Anchored, because the bank account that pays the card puts the issuer's name before the same words. */
const CARD_PAYMENT =
  /^((online|mobile|internet|automatic|autopay|auto|electronic|phone|ach) )*(payment|pymt|paiement)\b.{0,24}(thank ?you|merci)|^directpay /;
const PAYMENT_RECEIVED = /^(payments? received|pagamento recebido|pago recibido|paiement recu|zahlung erhalten)\W*$/;
const BARE_PAYMENT = /^((online|internet|mobile|autopay|automatic|ach) )*(payments?|pymt|pmt|autopay)( received)?\W*$/i;
/** Chains that businesses buy from and are seldom paid by. */
const SHOPS =
  /\b(starbucks|mcdonald|dunkin|chipotle|netflix|spotify|wal-?mart|costco|home depot|lowe'?s|staples|walgreens|cvs|shell oil|chevron|exxon|am(azo|z)n mktp|uber\W+trip|apple\.com|usps|tesco)/i;

const PENDING =
  /^(pending|processing|authori[sz](ed|ation)|(on )?hold|scheduled|(umsatz )?vorgemerkt|offen|en attente|pendiente|reserv\w+)\b/i;
const VOID = /^(declined|denied|failed|cancell?ed|reverted|rejected|void(ed)?|expired)$/i;
const POSTED = /^(posted|completed?|cleared|booked|settled|succe(ss(ful)?|eded)|paid)$/i;

export function stateOfStatus(status: string): 'posted' | 'pending' | 'void' | null {
  if (VOID.test(status)) return 'void';
  if (PENDING.test(status)) return 'pending';
  return POSTED.test(status) ? 'posted' : null;
}

/** The value of a debit or credit flag. */
export function flagDirection(flag: string): Direction {
  const text = fold(flag);
  if (FLAG_OUT.test(text)) return -1;
  return FLAG_IN.test(text) ? 1 : 0;
}

/** What a description or a transaction type suggests. */
export function wordDirection(words: string): Direction {
  return directionOfDescription(words, false) ?? 0;
}

/** The value of a type column: a flag, or a kind of transaction such as ACH_DEBIT. */
export function typeDirection(type: string): Direction {
  if (/^(refund|interest|directdep|dslip)$/i.test(type)) return 1;
  return /^(srvchg|directdebit)$/i.test(type) ? -1 : flagDirection(type) || wordDirection(type);
}

/** The title over a table that lists only one side of an account. */
export function sectionDirection(title: string): Direction {
  if (/^(deposits|credits)( (and|&) (other )?(credits|additions))?:?$/i.test(title)) return 1;
  return /^(withdrawals|debits|checks( paid)?|fees)( (and|&) (other )?(debits|subtractions))?:?$/i.test(title) ? -1 : 0;
}

/** How card issuers describe a payment to the card. */
export function isCardPayment(description: string): boolean {
  return CARD_PAYMENT.test(description.toLowerCase());
}

/** A payment that names no payee. */
export function isBarePayment(description: string): boolean {
  return BARE_PAYMENT.test(description) || isPaymentReceived(description);
}

export function isPaymentReceived(description: string): boolean {
  return PAYMENT_RECEIVED.test(fold(description));
}

export function namesShop(description: string): boolean {
  return SHOPS.test(description);
}

/** Money that leaves a bank account, and would never be paid into a card. */
export function isBankDebit(description: string): boolean {
  return /\b(payroll|rent|withdrawal|checks? #?\d+|atm|(transfer|wire|zelle) to)\b/i.test(description);
}
