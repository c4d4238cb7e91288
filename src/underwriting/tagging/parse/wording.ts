import { phrasesOf, termList, terms } from '../../rulebook/lists.ts';
import { businessPattern, peoplePattern } from '../../rulebook/names.ts';
import type { Channel } from '../../rulebook/word-rules.ts';
import { normalise, wordsOf } from '../../rulebook/words.ts';
import type { Direction } from '../../schema/tags.ts';
import { HOLDER, isCompany, partyIn } from './party.ts';
import { unwrap } from './unwrap.ts';

/** What a description says, whichever bank wrote it. Rows that differ only in long numbers share one. */
export interface Wording {
  /** Normalised, and without the holder's name: a merchant called Capital Tax Service must trip no rule. */
  readonly text: string;
  /** Normalised; '' when the row names nobody else. */
  readonly party: string;
  /** An ACH row's entry description, where the bank prints it apart from the name. */
  readonly entry: string | null;
  readonly channel: Channel;
  /** The other party is the business itself. */
  readonly fromSelf: boolean;
  /** Money goes to or from an account shown by its last digits, as a bank shows the holder's own: ••9034. */
  readonly namesMaskedAccount: boolean;
  /** The owner's name as the row prints it, when the owner is the other party. */
  readonly owner: string | null;
}

export interface Holder {
  businessNames: readonly string[];
  ownerNames: readonly string[];
}

export type WordingReader = (description: string, direction: Direction) => Wording;

/** An ACH row is one whatever its entry says, such as PURCHASE or ATM. */
const CHANNELS = (['peer', 'surely_ach', 'cash', 'card', 'wire', 'ach', 'transfer', 'check'] as const).map(
  (list) => [list === 'surely_ach' ? 'ach' : list, terms(list)] as const,
);
const CARD_ACCOUNT = terms('card_account');
const PLAIN_DEPOSIT = terms('plain_deposit');

const MASKED_ACCOUNT = /\b(?:FROM|TO) (?:[A-Z/&-]+ ){0,6}(?:# ?)?(?:[*•X]{2,}|\.{3}|…) ?\d{4}\b/;
/** A name that fills its 16 characters can touch the entry after it: "Direct Withdrawal, Mulligan FundingAch Debit". */
const GLUED_ENTRY = /(?<=, \S.{14}\w)(?=[A-Z][a-z])/;
/** A name in capitals ends where the sender's own words begin: "Zelle From LUIS CARMONA chair". */
const MEMO_AFTER_CAPITALS = /(?<=[a-z] [A-Z][A-Z'-]+(?: [A-Z][A-Z'-]*){1,3}) (?=[A-Z]?[a-z])/;
const GLUED_NUMBER = /\b(?:INV|INVOICE|PO)(?=\d{3})/g;
const LONG_NUMBER = /(?<!\d)(?!8(?:00|33|44|55|66|77|88)\d{7}\b)\d{5,}/g;
/** Nothing that a rule needs comes later than this, and it bounds the work that one row can cause. */
const LONGEST_DESCRIPTION = 400;

export function wordingReader({ businessNames, ownerNames }: Holder): WordingReader {
  const [ownName, ownerName] = [businessPattern(businessNames), peoplePattern(ownerNames)];
  const clean = (text: string): string => {
    const words = mendCutWords(normalise(text).replace(GLUED_NUMBER, '$& '));
    return ownName ? words.replace(ownName, HOLDER) : words;
  };

  const read = (description: string, direction: Direction): Wording => {
    const printed = description.replace(GLUED_ENTRY, ' ').toUpperCase().replace(/\s+/g, ' ').trim();
    const parts = unwrap(printed, direction);
    const text = parts
      ? [parts.lead, parts.name, parts.memo, parts.addenda].map(clean).filter(Boolean).join(' ')
      : clean(printed);
    const worded = channelIn(text);
    const channel = worded === 'peer' ? worded : (parts?.channel ?? worded);
    const marked = channel === 'peer' ? clean(description.replace(MEMO_AFTER_CAPITALS, ' MEMO ')) : text;
    const beforeComma = channel === 'unknown' ? partyIn(clean(/^(.+?), /.exec(printed)?.[1] ?? '')) : '';
    const party = parts ? partyIn(clean(parts.name)) : beforeComma || unlabelledParty(marked, channel);

    const owner = ownerName && ownerIn(ownerName, channel === 'peer' ? clean(printed) : text, party, channel);
    const fromSelf = party === HOLDER;
    return {
      text,
      party: fromSelf ? '' : owner || !ownerName ? party : party.replace(ownerName, '').trim(),
      entry: parts?.channel === 'ach' ? clean(parts.memo) : null,
      channel,
      fromSelf,
      namesMaskedAccount: MASKED_ACCOUNT.test(printed),
      owner,
    };
  };

  const known = { credit: new Map<string, Wording>(), debit: new Map<string, Wording>() };
  return (description, direction) => {
    const masked = description.slice(0, LONGEST_DESCRIPTION).replace(LONG_NUMBER, ({ length }) => '0'.repeat(length));
    const wording = known[direction].get(masked) ?? read(masked, direction);
    known[direction].set(masked, wording);
    return wording;
  };
}

function channelIn(text: string): Channel {
  const words = wordsOf(text);
  const isIt = ([channel, phrases]: (typeof CHANNELS)[number]): boolean =>
    phrases.in(words) && !(channel === 'card' && CARD_ACCOUNT.in(words));
  return CHANNELS.find(isIt)?.[0] ?? 'unknown';
}

const WHOLE_WORDS = new Map(
  termList('cut_words').flatMap((marked) => {
    const [stem = '', rest = ''] = marked.split('|');
    return [...rest].map((_, length) => [stem + rest.slice(0, length), stem + rest] as const);
  }),
);
const CUT_WORD = new RegExp(`\\b(?:${[...WHOLE_WORDS.keys()].join('|')})\\b`, 'g');

export function mendCutWords(text: string): string {
  return text.replace(CUT_WORD, (cut) => WHOLE_WORDS.get(cut) ?? cut);
}

const ADDRESSEE = /\b(?:FROM|TO|NAME) (.+)/;

/** An ACH entry also names whoever receives it, so the owner counts only as the party that money is from or to. */
function ownerIn(ownerName: RegExp, text: string, party: string, channel: Channel): string | null {
  const mention = channel === 'card' ? null : ownerName.exec(text);
  if (!mention) return null;
  const before = text.slice(0, mention.index);
  const isAddressed = channel !== 'ach' && /\b(?:FROM|TO) $/.test(before);
  // After another person's name, the owner's is a memo or a relative's initial and surname.
  const isOnlyPerson = channel === 'peer' && partyIn(ADDRESSEE.exec(before)?.[1] ?? '') === '';
  return isOnlyPerson || isAddressed || party.search(ownerName) === 0 ? mention[0] : null;
}

const STATE =
  '(?:A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY])';
/** A card row ends in the shop's state, and then the card's own details. One bank puts town and state first. */
const AFTER_THE_SHOP = new RegExp(`(?<=\\S) ${STATE}(?:US)?\\b(?: (?:DATE|CARD|C|S?\\d+)\\b.*)?$`);
const BEFORE_THE_SHOP = new RegExp(`(?<=\\bON \\d+ )(?:(?:[A-Z]+ ){1,2}${STATE} REF|${STATE}) `);
const PERSONAL_MEMO = / (?:FROM|TO) (?:MY|PERSONAL)\b.*/;

function unlabelledParty(text: string, channel: Channel): string {
  if (PLAIN_DEPOSIT.in(text)) return '';
  if (channel === 'peer') return partyIn(ADDRESSEE.exec(text.replace(PERSONAL_MEMO, ''))?.[1] ?? '') || partyIn(text);
  if (channel === 'wire') return pastTheBank(text);
  if (channel !== 'card') return partyIn(text);
  const shop = text.replace(/ CARD \d{4}$/, '').replace(BEFORE_THE_SHOP, '');
  return partyIn(shop.replace(AFTER_THE_SHOP, '')) || partyIn(shop);
}

const BANK = phrasesOf('BANK$, BK$, NA$, FCU$');

/** A wire may name the bank that it came through before its sender. */
function pastTheBank(text: string): string {
  const first = partyIn(text);
  return (BANK.in(first) && partyIn(text.slice(text.indexOf(first) + first.length))) || first;
}

/** The row without its party's name. A sender's memo can follow a person's two names with nothing between. */
export function besidesParty({ text, party, channel }: Wording): string {
  const mayHoldMemo = (channel === 'peer' || channel === 'wire') && !isCompany(party.split(' ', 3).join(' '), text);
  return text.replace(mayHoldMemo ? party.split(' ', 2).join(' ') : party, '');
}

const ACCOUNT_NUMBER = new RegExp(
  `(?:\\b(?:${termList('account_word').join('|').replaceAll('/', '|')}|FROM|TO)[ :#.…*•X-]*|\\.{3}|…|[X*•]{2,})\\d*(\\d{4})\\b(?![-/])`,
);

/** The last four digits of the account that a transfer names. */
export function accountNamedIn(description: string): string | null {
  return ACCOUNT_NUMBER.exec(description.slice(0, 200).toUpperCase())?.[1] ?? null;
}
