import { isPlumbing } from '../tagging/party.ts';
import { categoryIn, NEVER_DEBT, TRADES } from '../tagging/vocabulary.ts';
import type { Wording } from '../tagging/wording.ts';
import { anyOf, holdsWords, wordSet } from '../tagging/words.ts';

/** With the stumps that are left of them when a name is cut short. */
const LENDING = wordSet(`
  FUNDING FUNDIN FUNDI FUNDER FUNDERS FUNDED FUND FNDG FDG CAPITAL CAPITA CAPIT CAPI CAP CAPTL ADVANCE ADVANCES ADVANC ADVAN ADV
  FINANCE FINANCIAL FINANCING FINANCIA FINANCIN FINANCI FINANC FINAN FIN FINL LENDING LENDERS LENDIN LEND ACCEPTANCE
  RECEIVABLES RECEIVABLE RECEIV RCVBLS SERVICING SERVICIN MERCHANT BANK BK BANCORP
`);
const RUN_TOGETHER = /^[A-Z]{2,}(?:FUND|FUNDING|FUNDER|CAPITAL|ADVANCE)$/;
const CAPITAL_AS_PLACE = anyOf('CAPITAL (?:CITY|AREA|REGION*|DISTRICT|VALLEY|HILL|COUNTY)');
/** Mill Creek is a place, and sells no flour. */
const PLACE_NAME =
  /\S+ (?:CREEK|RIDGE|POINTE?|STREET|HILLS?|VALLEY|RIVER|ROCK|HARBOR|PEAK|BAY|LAKE|LANE|BRIDGE|GROVE|CANYON|HOLLOW|SPRINGS)\b/;
/** What is left of FINANCE, FUNDING or CREDIT at the end of a name that fills the 16 characters of its field. */
const CUT_LENDING_WORD = /^(?=.{15,16}$).+ (?:FI|FINA|FU|CRED|CREDI)$/;
const CREDIT_UNION = anyOf('CREDIT UNI?O?N?, F?CU$');
const FILLER =
  wordSet(`GROUP GRP HOLDINGS PARTNERS SOLUTIONS SOL SERVICES SVC SVCS BUSINESS BUS BIZ USA AMERICA NEW YORK NY
  LOAN LOANS LEASE LEASING MORTGAGE`);

export type Sound = 'lender' | 'trade' | 'neutral';

/** The later word decides: Steel City Capital lends, and Capital City Steel does not. */
export function soundOf({ text: whole, party }: Wording): Sound {
  const text = whole.replace(PLACE_NAME.exec(party)?.[0] ?? '', '');
  if (categoryIn(text, NEVER_DEBT)) return 'trade';
  const words = party.replace(CAPITAL_AS_PLACE, '').split(' ');
  const lastLending = words.findLastIndex(
    (word, index) =>
      RUN_TOGETHER.test(word) || (LENDING.has(word) && (index > 0 || /^(?:FUND|LEND|FINANCE$|SERVICING)/.test(word))),
  );
  const lends = lastLending >= 0 && !categoryIn(words.slice(lastLending).join(' '), TRADES);
  const entry = whole.replace(party, '');
  const isForGoods = SAYS_WHAT_FOR.test(entry) || SAYS_WHAT_FOR.test(words.slice(lastLending).join(' '));
  if (lends && !isForGoods && !categoryIn(entry, TRADES)) return 'lender';
  return categoryIn(text, TRADES) || SAYS_WHAT_FOR.test(text) ? 'trade' : 'neutral';
}

/** A supplier's entry says what it is for. A funder's says only that it is a payment. */
const SAYS_WHAT_FOR = anyOf(
  'INVOICE, INV, PO, ORDER, ORD, STANDG, STANDING, DELIV*, ROUTE, PICKUP, CATERING, RETAINER, MEMBERSHIP',
);

/** By its entry, and not by its name, which a lender may have chosen to sound like a trade. */
export function saysWhatFor({ text, party }: Wording): boolean {
  const entry = text.replace(party.split(' ').slice(0, 2).join(' '), '');
  return SAYS_WHAT_FOR.test(text) || SAYS_SERVICE.test(entry) || categoryIn(entry, [...NEVER_DEBT, ...TRADES]) !== null;
}

export function holdsLendingWord(name: string): boolean {
  return name.split(' ').some((word) => LENDING.has(word));
}

const TOLL_FREE_NUMBER = /\b8(?:00|33|44|55|66|77|88)\d{7}\b/;
const SAYS_SERVICE = anyOf('SVC, SERVICE, FEES?, CHARGE');
const SAYS_PAYMENT = anyOf(
  `(?:ACH|PREAUTH)?(?:PAYMENTS?|PMTS?|PYMTS?|PYMNT|PAYMT|DEBIT), ACH, AUTOPAY, REMIT*, REPAY*, DAILY, WEEKLY, WKLY, COLL, COLLECT*
  RECEIVAB*, RCVB*, REV(?:ENUE)? SHARE, INSTALLM*, AUTO (?:DEBIT|PAY|DRAFT), (?:REV )?PURCH, BILL PAY, FUTURE REC*, CONTRACT, AGREEMENT, (?<=. )(?:DRAFT|WITHDRAWAL)`,
);
/** The bank’s own words for a debit, before or after the entry. */
const BANKS_WORDS = anyOf(`^CORPORATE ACH(?: DEBIT)?
  ^(?:BUSINESS TO BUSINESS |WITHDRAWAL |PREAUTHORIZED )?(?:ACH|CCD|PPD)(?: CORP| WEB)?(?: DEBIT| PMT| PAYMENT| WITHDRAWAL)?
  ^(?:ELECTRONIC|EXTERNAL|PREAUTHORIZED|DIRECT) (?:DEBIT|PMT|PAYMENT|WITHDRAWAL), ACH (?:PULL|OUT)$`);

/** A debit's name and entry description, without the usual wrappers. */
export function entryOf({ text }: Wording): string {
  // A bank that puts the class code after the name opens with the entry itself, even one that says ACH DEBIT.
  return /\b(?:CCD|PPD)(?: \d+)?(?: @)?$/.test(text) ? text : text.replace(BANKS_WORDS, '').trim();
}

export type Purpose = 'payment' | 'unstated' | 'other';

/** What a debit gives as its purpose. The wrapper's words are on nearly all of the account's debits, and say nothing. */
export function purposeOf(wording: Wording, wrapper: readonly string[]): Purpose {
  const { party } = wording;
  if (wording.entry !== null) return labelledPurpose(wording.entry, party);
  const entry = wrapper.reduce((rest, word) => rest.replace(` ${word} `, ' '), ` ${entryOf(wording)} `).trim();
  if (SAYS_WHAT_FOR.test(entry) || SAYS_SERVICE.test(entry)) return 'other';
  if (SAYS_PAYMENT.test(entry)) return 'payment';
  if (repeatsName(entry) || TOLL_FREE_NUMBER.test(entry)) return 'payment';
  // Some banks run the description into the name, which makes it long.
  const words = entry.split(' ').filter((word) => word && !isPlumbing(word));
  return words.length <= Math.min(3, party.split(' ').length) ? 'unstated' : 'other';
}

/** An entry that stands apart says "payment" only if it says nothing else: KEG PMT is for kegs. */
function labelledPurpose(entry: string, party: string): Purpose {
  if (SAYS_WHAT_FOR.test(entry) || SAYS_SERVICE.test(entry)) return 'other';
  const name = party.split(' ');
  const initials = name.map((word) => word[0]).join('');
  const isFromName = (word: string): boolean =>
    initials.startsWith(word) || word.startsWith(initials.padEnd(2)) || name.some((each) => each.startsWith(word));
  const words = entry
    .replace(SAYS_PAYMENT, '')
    .split(' ')
    .filter((word) => word && !isPlumbing(word));
  if (!words.every((word) => isFromName(word) || LENDING.has(word) || SAYS_PAYMENT.test(word))) return 'other';
  return words.length > 0 || SAYS_PAYMENT.test(entry) || TOLL_FREE_NUMBER.test(entry) ? 'payment' : 'unstated';
}

/** Funders often give only their own initials, first word or telephone number as the entry. */
function repeatsName(entry: string): boolean {
  const words = entry.split(' ').filter((word) => word && !isPlumbing(word));
  const [first = '', last = ''] = [words[0], words.at(-1)];
  const initials = words.map((word) => word[0]).join('');
  const isInitials = last.length > 1 && last === initials.slice(0, -1);
  return words.length > 2 && (first === last || isInitials);
}

/** On a debit, CREDIT after a name is part of it: a maker's finance arm, or a credit union. Only a debt is repaid. */
export function namesCreditor({ text, party }: Wording): boolean {
  if (categoryIn(text, NEVER_DEBT) || SAYS_WHAT_FOR.test(text)) return false;
  const saysCredit = holdsWords(text, `${party} CREDIT`) || / CREDIT (?!CA?RD)/.test(party);
  return saysCredit || CREDIT_UNION.test(party) || CUT_LENDING_WORD.test(party) || SAYS_REPAYMENT.test(text);
}

const SAYS_REPAYMENT = anyOf('REPAYMENT, INSTALLME?NT');

/** Words that only money lent would carry. CAPITAL alone is not one: customers are called that too. */
const SAYS_FUNDING = anyOf('FUNDING, FUNDERS?, LENDING, ADVANCE(?! (?:AUTO|PAY*|DEP*|ON))');

/** A name that begins with ADVANCE is a machine shop's or a haulier's. */
export function saysFunding({ text, party }: Wording): boolean {
  return SAYS_FUNDING.test(party.startsWith('ADVANCE ') ? text.replace('ADVANCE ', '') : text);
}

export function distinctiveWords(name: string): string[] {
  return name.split(' ').filter((word) => word.length > 1 && !FILLER.has(word) && !LENDING.has(word));
}

/**
 * A wire spells a funder's name in full, where its debits cut it short, run it together or add a word. When both are
 * known to be lenders, a shorter likeness will do.
 */
export function areAlike(name: string, other: string, bothLend: boolean): boolean {
  const stems = [name, other].map((each) => distinctiveWords(each).join(''));
  const [shorter = '', longer = ''] = stems.sort((a, b) => a.length - b.length);
  if (shorter.length < 3) return name === other;
  const isPart = longer.startsWith(shorter) || longer.endsWith(shorter);
  return shorter === longer || (isPart && (bothLend || shorter.length >= 10));
}

export function soundsLikeLending(wording: Wording): boolean {
  const sound = soundOf(wording);
  return sound === 'lender' || (sound === 'neutral' && saysFunding(wording));
}
