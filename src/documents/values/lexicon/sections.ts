import { CHECKS, type Direction, directionOfTitle, MONEY_IN, MONEY_OUT, PAYMENTS } from './directions.ts';
import { anyOf, setOf, wordsOf } from './fold.ts';

/** What the rows under a heading are. A `memo` lists things that are not, or not again, transactions. */
export type SectionRole = 'activity' | 'checks' | 'daily_balances' | 'pending' | 'returned' | 'memo';

export interface Section {
  /** As printed. */
  title: string;
  /** The title's plain words, without "continued". */
  key: string;
  role: SectionRole;
  direction: Direction | 'payments' | null;
  /** Every word is one that headings use, so this is unlikely to be a row's description. */
  certain: boolean;
  continued: boolean;
}

/** Where returned items move the balance at all, they are credited back. */
const DIRECTION_OF_ROLE: Partial<Record<SectionRole, Direction>> = { checks: -1, returned: 1 };

const SPACED_LETTERS = /^(?:[A-Z] ){3,}[A-Z]$/;
const CONTINUED = setOf('continued cont contd d con t suite fortsetzung continuacion vervolg');
const HEADING_WORDS = setOf(`deposits credits additions receipts refunds withdrawals debits deductions subtractions
  charges purchases fees advances payments checks cheques drafts transactions transfers items adjustments balances
  deposit credit withdrawal debit charge purchase fee payment check cheque draft transaction transfer item balance
  interest dividends activity history detail details summary information account accounts and or of in by to the your
  for from this other all new electronic ach atm pos card cards wire wires online mobile banking bank service services
  misc miscellaneous customer standard regular cash paid posted cleared presented conventionally substitute converted
  written charged earned daily ending ledger closing end day date number numerical serial order sequence pending
  processing returned unpaid money out incoming outgoing funds period cycle statement recap total non visa debited
  credited added subtracted preauthorized automatic automated direct branch teller business checking savings share listing register`);
const HEADING_NOUN =
  /(?:[^s]s|activity|history|detail|summary|charged|balance|information|pending|posted|order|recap| in| out)(?: |$)/;

const DAILY_BALANCES = anyOf(`daily (\\w+ )*balances?, balances? (by date|activity|summary|information|history),
  end of day balances?, day end balances?, saldos? diarios?, soldes? quotidiens?`);
const PENDING =
  anyOf(`pending, processing, not yet posted, authori[sz]ations?, on hold, holds, uncleared, vorgemerkt\\w*,
  en attente, pendientes?`);
const RETURNED = anyOf('returned, unpaid, not paid, declined, refused, rejected, dishonou?red, nsf, insufficient');
const MEMO = anyOf(`scheduled, upcoming, future, images?, rewards?, points, promotional, instal?lments?, rates?,
  (payment|flex|pay|financing|active) plans?, plan (summary|details?|it), pay over time,
  calculation, (fee|charge|charges|fees|interest) (summary|analysis|itemi[sz]ation), year to date, outstanding,
  reverted, standing orders, direct debits? (summary|list)`);
const NOT_A_SECTION =
  anyOf(`payment (information|options|coupon|due|address|warning), (account|bank|your|contact|customer) details,
  credit (card|cards|union)( account)? statement, ask, our, call us, visit, credit union, credit (limit|line), summary of (\\w+ )*accounts?`);
const ACTIVITY =
  anyOf(`transactions?, activity, history, details?, posted, entries, settlements$, returns$, operations, mouvements, umsatze,
  movimientos, movimenti, lancamentos, transacties, mutaties`);

/** The section that a text would open if it is a heading. */
export function sectionOf(text: string): Section | null {
  const closedUp = SPACED_LETTERS.test(text) ? text.replaceAll(' ', '') : text;
  const all = wordsOf(closedUp.replace(/\((?!cont).{12,}/i, ''));
  // "Dr" ends more addresses than headings.
  const words = all.filter((word) => !CONTINUED.has(word) && word !== 'dr');
  if (words.length === 0 || words.length > 9) return null;
  const key = words.join(' ');
  const role = roleOf(key);
  if (!role) return null;
  return {
    title: text.replace(/^[\s*=_-]+|[\s*=_-]+$/g, ''),
    key,
    role,
    direction: DIRECTION_OF_ROLE[role] ?? directionOfSection(key),
    certain: words.every((word) => HEADING_WORDS.has(word)) && HEADING_NOUN.test(key),
    continued: /\b(cont|continued|suite)\b/.test(all.join(' ')),
  };
}

export function usesOnlyHeadingWords(words: string): boolean {
  return words.split(' ').every((word) => word === '' || HEADING_WORDS.has(word));
}

function roleOf(key: string): SectionRole | null {
  if (NOT_A_SECTION.test(key)) return null;
  if (DAILY_BALANCES.test(key) && !/average|minimum/.test(key)) return 'daily_balances';
  if (PENDING.test(key) && !/posted and|and posted|fee/.test(key)) return 'pending';
  if (RETURNED.test(key) && !/deposit|fee|charge/.test(key) && !postsDebits(key)) return 'returned';
  if (MEMO.test(key)) return 'memo';
  const namesDirection = MONEY_IN.test(key) || MONEY_OUT.test(key) || PAYMENTS.test(key);
  if (CHECKS.test(key) && !namesDirection && !/card|other|deposit/.test(key)) return 'checks';
  return namesDirection || CHECKS.test(key) || ACTIVITY.test(key) || key === 'interest' ? 'activity' : null;
}

/** "Returned items and other debits" moved the balance; "Debits returned unpaid" did not. */
function postsDebits(key: string): boolean {
  return /debits|withdrawals/.test(key) && !/unpaid|not paid|^returned (\w+ )?debits$|debits returned$/.test(key);
}

export function directionOfSection(key: string): Section['direction'] {
  if (/(deposit|deposited) items? returned|returned deposit/.test(key)) return -1;
  if (/(fee|charge|purchase)s? (refund|reversal|return|rebate)/.test(key)) return 1;
  if (/^((merchant|card) settlements|(pos|card|merchandise) returns)$/.test(key)) return 1;
  const direction = directionOfTitle(key);
  if (direction === 1 && /\b(checks|cheques) (and )?deposits|deposits (and )?(checks|cheques)/.test(key)) return null;
  if (direction) return direction;
  if (MONEY_IN.test(key) && MONEY_OUT.test(key)) return null;
  if (PAYMENTS.test(key)) return 'payments';
  return CHECKS.test(key) ? -1 : null;
}
