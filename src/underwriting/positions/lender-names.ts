import { isPlumbing } from '../tagging/party.ts';
import { categoryIn, NEVER_DEBT, TRADES } from '../tagging/vocabulary.ts';
import type { Wording } from '../tagging/wording.ts';
import { anyOf, holdsWords, wordSet } from '../tagging/words.ts';

/** With the stumps that are left of them when a name is cut short. */
const LENDING = wordSet(`
  FUNDING FUNDIN FUNDI FUNDER FUNDERS FUND FNDG FDG CAPITAL CAPITA CAPIT CAPI CAP CAPTL ADVANCE ADVANCES ADVANC ADVAN ADV
  FINANCE FINANCIAL FINANCING FINANCIA FINANCIN FINANCI FINANC FINAN FIN FINL LENDING LENDERS LENDIN LEND ACCEPTANCE
  RECEIVABLES RECEIVABLE RECEIV SERVICING SERVICIN MERCHANT BANK
`);
const RUN_TOGETHER = /^[A-Z]{2,}(?:FUND|FUNDING|FUNDER|CAPITAL|ADVANCE)$/;
const CAPITAL_AS_PLACE = anyOf('CAPITAL (?:CITY|AREA|REGION*|DISTRICT|VALLEY|HILL|COUNTY)');
const CREDIT_UNION = anyOf('CREDIT UNI?O?N?, F?CU$');
const FILLER =
  wordSet(`GROUP GRP HOLDINGS PARTNERS SOLUTIONS SOL SERVICES SVC SVCS BUSINESS BUS BIZ USA AMERICA NEW YORK NY
  LOAN LOANS LEASE LEASING MORTGAGE`);

export type Sound = 'lender' | 'trade' | 'neutral';

/** The later word decides: Steel City Capital lends, and Capital City Steel does not. */
export function soundOf({ text, party }: Wording): Sound {
  if (categoryIn(text, NEVER_DEBT)) return 'trade';
  const words = party.replace(CAPITAL_AS_PLACE, '').split(' ');
  const lastLending = words.findLastIndex(
    (word, index) => RUN_TOGETHER.test(word) || (LENDING.has(word) && (index > 0 || /^(?:FUND|LEND)/.test(word))),
  );
  const lends = lastLending >= 0 && !categoryIn(words.slice(lastLending).join(' '), TRADES);
  if (lends && !SAYS_WHAT_FOR.test(text.slice(text.indexOf(words[lastLending] ?? '')))) return 'lender';
  return categoryIn(text, TRADES) || SAYS_WHAT_FOR.test(text) ? 'trade' : 'neutral';
}

/** A supplier's entry says what it is for. A funder's says only that it is a payment. */
const SAYS_WHAT_FOR = anyOf(
  'INVOICE, INV, PO, ORDER, ORD, STANDG, STANDING, DELIV*, ROUTE, PICKUP, CATERING, RETAINER, MEMBERSHIP',
);
const TOLL_FREE_NUMBER = /\b8(?:00|33|44|55|66|77|88)\d{7}\b/;
const SAYS_SERVICE = anyOf('SVC, SERVICE, FEES?, CHARGE');
const SAYS_PAYMENT = anyOf(
  '(?:ACH)?(?:PAYMENTS?|PMT|PYMT|DEBIT), ACH, AUTOPAY, REMIT*, REPAY*, DAILY, WEEKLY, WKLY, COLL, COLLECT*, RECEIVAB*, INSTALLM*, FUTURE REC*',
);
/** The bank’s own words for a debit, before or after the entry. */
const BANKS_WORDS =
  anyOf(`^(?:BUSINESS TO BUSINESS |WITHDRAWAL |CORPORATE |PREAUTHORIZED )?(?:ACH|CCD|PPD)(?: CORP| WEB)?(?: DEBIT| PMT| PAYMENT)?
  ^(?:ELECTRONIC|EXTERNAL|PREAUTHORIZED|DIRECT) (?:DEBIT|PMT|PAYMENT), ACH (?:PULL|OUT)$`);

/** What a debit's entry description gives as its purpose. */
export function purposeOf({ text, party }: Wording): 'payment' | 'unstated' | 'other' {
  // A bank that puts the class code after the name opens with the entry itself, even one that says ACH DEBIT.
  const entry = /\b(?:CCD|PPD)(?: \d+)?$/.test(text) ? text : text.replace(BANKS_WORDS, '');
  if (SAYS_WHAT_FOR.test(entry) || SAYS_SERVICE.test(entry)) return 'other';
  if (SAYS_PAYMENT.test(entry)) return 'payment';
  if (repeatsName(entry) || TOLL_FREE_NUMBER.test(entry)) return 'payment';
  // Some banks run the description into the name, which makes it long.
  const words = entry.split(' ').filter((word) => word && !isPlumbing(word));
  return words.length <= Math.min(3, party.split(' ').length) ? 'unstated' : 'other';
}

/** Funders often give only their own initials, first word or telephone number as the entry. */
function repeatsName(entry: string): boolean {
  const words = entry.split(' ').filter((word) => word && !isPlumbing(word));
  const [first = '', last = ''] = [words[0], words.at(-1)];
  const initials = words.map((word) => word[0]).join('');
  const isInitials = last.length > 1 && last === initials.slice(0, -1);
  return words.length > 2 && (first === last || isInitials);
}

/** On a debit, CREDIT after a name is part of it: a maker's finance arm, or a credit union. */
export function namesCreditor({ text, party }: Wording): boolean {
  return !categoryIn(text, NEVER_DEBT) && (holdsWords(text, `${party} CREDIT`) || CREDIT_UNION.test(party));
}

/** Words that only money lent would carry. CAPITAL alone is not one: customers are called that too. */
export const SAYS_FUNDING = anyOf('FUNDING, FUNDERS?, LENDING, (?<!^)ADVANCE(?! (?:AUTO|PAY*|DEP*|ON))');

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
  return sound === 'lender' || (sound === 'neutral' && SAYS_FUNDING.test(wording.text));
}
