import { lastFour } from '../../../ledger/accounts.ts';
import { type Phrase, phrasesOf } from '../../sources/lines.ts';
import { pitch, type TokenLine } from '../../tables/token-lines.ts';
import { fold } from '../../values/lexicon/fold.ts';

export interface AccountNumber {
  last4: string;
  /** False for the number of a member, a customer or one of several cards, which may cover other accounts too. */
  ofAccount: boolean;
}

const ACCOUNT =
  'account|acct\\.?|acc\\.|a/c|iban|(?:giro)?konto(?:nummer|-nr\\.?)?|compte|cuenta|conta|conto|rekening(?:nummer)?|akaun|账号|帳號|賬號|戶口號碼|口座番号|계좌번호';
const PRODUCT = 'checking|chequing|savings|money market|share draft|loan';
const HOLDER = 'member(?:ship)?|(?:master)?card|visa|customer';
const LABEL = new RegExp(
  `(?<![a-z])(?:(${ACCOUNT}|${PRODUCT})|${HOLDER})(?![a-z])((?: ?(?:number|nummer|num|nbr|no\\.?|nr\\.?|n[°º]|#|id|ending(?: in| with)?|\\(iban\\)))*)[ :：#(-]*`,
  'g',
);
const MENTION =
  /acc|a\/c|iban|konto|compte|cuenta|cont[ao]|rekening|akaun|che[cq]|savings|market|draft|loan|member|card|visa|customer|[号號호]/i;
const NUMBER =
  /^(?:[a-z]{2} ?\d\d ?[a-z\d]{4}(?: ?[a-z\d]{2,4}){2,7}|(?:[a-z]{1,2}-?(?=\d{6}))?[\dx*•·.…#]+(?:[ ./-]{1,3}[\dx*•]+)*)(?![a-z\d,%])/;
const CARD_NUMBER = /(?:^|[a-z] )(?:[\dx*]{4}(?:[ -][\dx*]{4}){2}[ -]|[x*]{12})(\d{4})$/i;
const NAME_AND_NUMBER = /^(\D*?\p{L}{3}\D*?)(?: [-–—#] ?| ?\(| (?=x)| ?(?=[*•·…]|\.\.))((?:[x*•·….]+ ?)?\d+)\)?$/iu;
const OTHER_NUMBER =
  /statement|invoice|member|customer|card|visa|routing|ref|phone|check|page|box|order|branch|\b(no|id)\b/i;
const NUMBER_OF = /^(?:no?[.°º]?|num\.?|numero) (?:de |du |di |da )?$/;
const OTHER_ACCOUNT = /\b(from|to|linked|transfer|protection|into|payable|call)\b[^|]*$/;

/** The account number that a line outside the rows states. */
export function accountNumberOn(lines: TokenLine[], line: TokenLine): AccountNumber | null {
  return (MENTION.test(line.text) ? labelledNumber(lines, line) : bareCardNumber(line)) ?? numberInHeading(lines, line);
}

/** An account may have any name. Then its number shows by standing in a heading: "Rainy Day - 6585960555". */
function numberInHeading(lines: TokenLine[], line: TokenLine): AccountNumber | null {
  const below = lines[line.index + 1];
  if (line.hasMoney || !/\d{3}/.test(line.text)) return null;
  const [, name = '', number = ''] = NAME_AND_NUMBER.exec(line.tokens[0]?.text ?? '') ?? [];
  const isHeading = below?.page === line.page && line.size > 1.15 * below.size;
  if (!isHeading && !/^[x*•]{4}/i.test(number)) return null;
  const last4 = OTHER_NUMBER.test(name) || OTHER_ACCOUNT.test(fold(name)) ? null : numberIn(number, false);
  return last4 ? { last4, ofAccount: isHeading } : null;
}

function labelledNumber(lines: TokenLine[], line: TokenLine): AccountNumber | null {
  const phrases = phrasesOf(line);
  let found: AccountNumber | null = null;
  for (const [index, phrase] of phrases.entries()) {
    const text = fold(phrase.text);
    for (const match of text.matchAll(LABEL)) {
      if (OTHER_ACCOUNT.test(text.slice(0, match.index)) || match.index > 70) continue;
      const rest = text.slice(match.index + match[0].length);
      const isLabelled = Boolean(match[2]) || /[:：]|iban/.test(match[0]) || NUMBER_OF.test(text.slice(0, match.index));
      const beside = phrases
        .slice(index + 1)
        .find((other) => other.text !== ':')
        ?.text.replace(/^: */, '');
      const elsewhere = (): string | null => numberIn(beside) ?? numberBelow(lines, line, phrase);
      const last4 = rest
        ? numberIn(rest, isLabelled)
        : isLabelled
          ? elsewhere()
          : match.index === 0
            ? numberIn(beside, false)
            : null;
      if (!last4) continue;
      const ofAccount = match[1] !== undefined && !/(primary|card|member) $/.test(text.slice(0, match.index));
      if (!found || (ofAccount && !found.ofAccount)) found = { last4, ofAccount };
    }
  }
  return found;
}

function bareCardNumber({ text }: TokenLine): AccountNumber | null {
  const last4 = CARD_NUMBER.exec(text)?.[1];
  return last4 ? { last4, ofAccount: false } : null;
}

function numberIn(text: string | undefined, isLabelled = true): string | null {
  const number = NUMBER.exec(fold(text ?? '').replace(/ \d\d?\/\d\d?\/\d\d.*/, ''))?.[0];
  if (!number || /^\d\d?[/.-]\d\d?([/.-]\d+)?$|\.\d\d$|^1[ .-]8\d\d[ .-]/.test(number)) return null;
  const digits = number.replace(/\D/g, '').length;
  const isMasked = /[x*•·…]|\.\./.test(number);
  return digits >= (isLabelled || isMasked ? 3 : 6) ? lastFour(number) : null;
}

function numberBelow(lines: TokenLine[], line: TokenLine, label: Phrase): string | null {
  for (const below of lines.slice(line.index + 1, line.index + 3)) {
    if (pitch(line, below) > 2.6) break;
    const phrase = phrasesOf(below).find(({ box }) => box[0] < label.box[2] && box[2] > label.box[0]);
    if (phrase) return numberIn(phrase.text);
  }
  return null;
}
