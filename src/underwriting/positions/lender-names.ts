import { categoryIn, NEVER_DEBT, TRADES } from '../tagging/vocabulary.ts';
import type { Wording } from '../tagging/wording.ts';
import { anyOf, wordSet } from '../tagging/words.ts';

const LENDING =
  anyOf(`FUNDING, FUNDIN, FUNDI, FUNDERS?, FUND, FNDG, FDG, CAPITAL, CAPITA, CAPIT, CAPI, CAP, CAPTL, ADVANCES?, ADVANC, ADVAN, ADV
  FINANC*, FINAN, FIN, FINL, LEND*, RECEIVABLES?, RECEIV, SERVICING, MERCHANT, [A-Z][A-Z]+(?:FUND|FUNDING|FUNDER|CAPITAL|ADVANCE)`);
const FILLER = wordSet(
  'GROUP GRP HOLDINGS PARTNERS SOLUTIONS SOL SERVICES SVC SVCS BUSINESS BUS BIZ USA AMERICA NEW YORK NY',
);

export type Sound = 'lender' | 'trade' | 'neutral';

/** The later word decides: Steel City Capital lends, and Capital City Steel does not. */
export function soundOf({ text, party }: Wording): Sound {
  if (categoryIn(text, NEVER_DEBT)) return 'trade';
  const words = party.split(' ');
  const lastLending = words.findLastIndex(
    (word, index) => LENDING.test(word) && (index > 0 || !/^(?:CAP|ADV|FIN|MERCH)/.test(word)),
  );
  if (lastLending >= 0 && !categoryIn(words.slice(lastLending).join(' '), TRADES)) return 'lender';
  return categoryIn(text, TRADES) ? 'trade' : 'neutral';
}

/** Words that only money lent would carry. CAPITAL alone is not one: customers are called that too. */
export const SAYS_FUNDING = anyOf('FUNDING, FUNDERS?, LENDING, ADVANCE(?! (?:AUTO|PAY|DEP)), PROCEEDS, DISBURS*');

function distinctiveWords(name: string): string[] {
  return name
    .split(' ')
    .filter(
      (word) => word.length > 1 && !FILLER.has(word) && !(LENDING.test(word) && word.length <= 11 && !isCompound(word)),
    );
}

function isCompound(word: string): boolean {
  return /^[A-Z]{2,}(?:FUND|CAPITAL|ADVANCE)/.test(word);
}

/** A wire spells a funder's name in full, where its debits cut it short, run it together or add a word. */
export function isSameLender(name: string, other: Wording): boolean {
  const [ours, theirs] = [distinctiveWords(name), distinctiveWords(other.party)];
  const [shorter = '', longer = ''] = [ours.join(''), theirs.join('')].sort((a, b) => a.length - b.length);
  if (shorter.length < 3) return name === other.party;
  if (shorter === longer) return true;
  if (longer.startsWith(shorter) && shorter.length >= 10) return true;
  const lends = soundOf(other) === 'lender' || SAYS_FUNDING.test(other.text);
  return lends && shorter.length >= 4 && (longer.startsWith(shorter) || longer.endsWith(shorter));
}
