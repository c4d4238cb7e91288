import type { Merchant } from '../assembly/merchant.ts';
import type { Direction } from '../schema/tags.ts';
import { businessPattern, peoplePattern } from './names.ts';
import { HOLDER, partyIn } from './party.ts';
import { unwrap } from './unwrap.ts';
import { TRANSFER } from './vocabulary.ts';
import { anyOf, mendCutWords, normalise } from './words.ts';

export type Channel = 'ach' | 'wire' | 'peer' | 'card' | 'check' | 'cash' | 'transfer' | 'unknown';

/** What a description says, whichever bank wrote it. */
export interface Wording {
  /** Normalised, and without the holder's name: a merchant called Capital Tax Service must trip no rule. */
  text: string;
  /** Normalised; '' when the row names nobody else. */
  party: string;
  /** An ACH row's entry description, where the bank prints it apart from the name. */
  entry: string | null;
  channel: Channel;
  /** The other party is the business itself. */
  fromSelf: boolean;
  /** Money goes to or from an account shown by its last digits, as a bank shows the holder's own: ••9034. */
  namesMaskedAccount: boolean;
  /** The owner's name as the row prints it, when the owner is the other party. */
  owner: string | null;
}

const CHANNELS: [Channel, RegExp][] = [
  ['peer', anyOf('ZELLE, ^ZEL, VENMO, CASH APP, CASHAPP, SQUARE CASH, APPLE CASH, QUICKPAY, POPMONEY, P2P')],
  // Whatever its entry description says, such as PURCHASE or ATM.
  ['ach', anyOf('^(?:CORPORATE )?ACH, CCD, PPD')],
  ['cash', anyOf('ATM, CASH DEPOSIT, CASH WITHDRAWAL, COUNTER WITHDRAWAL, TELLER WITHDRAWAL')],
  [
    'card',
    anyOf(`CHECKCARD, CHECK CARD, CHKCARD, CARD PURCHASE, DEBIT CARD, DBT CRD, ^POS, POS (?:DEBIT|PURCHASE|WITHDRAWAL), VISA DDA
      POINT OF SALE, AUTHORIZED ON, ^PURCHASE, (?:DEBIT|VISA|PIN|DDA|MOBILE) PUR(?:CH*)?, DEBIT POS, POS$, ^CARD TRANSACTION
      ^(?:VISA|MC|CARD|MERCHANT|SIGNATURE) (?:CREDIT|RTN|RETURN), CREDIT FOR PURCHASE, C \\d{4}$
      (?<!(?:TO|CREDIT|IN|ENDING) )CARD \\d{4}$`),
  ],
  [
    'wire',
    anyOf(
      '^(?:DEPOSIT |WITHDRAWAL )?WIRE, FEDWIRE, ^WT, ^CHIPS, (?:INCOMING|OUTGOING|DOMESTIC|INTERNATIONAL|FED) WIRE, WIRE (?:IN|OUT|FROM|TO|TRANSFER), WIRE$',
    ),
  ],
  [
    'ach',
    anyOf(`ACH, CTX, ELECTRONIC (?:DEPOSIT|WITHDRAWAL|PMT|DEBIT|CREDIT), EXTERNAL (?:DEPOSIT|WITHDRAWAL)
      DIRECT DEB*, PREAUTHORIZED`),
  ],
  ['transfer', TRANSFER],
  ['check', anyOf('^(?:\\d+ )?CHECK, ^CHK, ^CK, ^CHEQUE, ^SHARE DRAFT, ^DRAFT, ^\\d+$')],
];

const MASKED_ACCOUNT = /\b(?:FROM|TO) (?:[A-Z/&-]+ ){0,4}(?:[*•X]{2,}|\.{3}|…) ?\d{4}\b/;

/** A name that fills its 16 characters can touch the entry after it: "Direct Withdrawal, Mulligan FundingAch Debit". */
const GLUED_ENTRY = /(?<=, \S.{14}\w)(?=[A-Z][a-z])/;

/** Nothing that a rule needs comes later than this, and it bounds the work that one row can cause. */
const LONGEST_DESCRIPTION = 400;

export function wordingReader({ business, owners }: Merchant): (description: string, direction: Direction) => Wording {
  const ownName = businessPattern([business.name, business.dba].filter((name) => name !== null));
  const ownerName = peoplePattern(owners.map(({ name }) => name));
  const clean = (text: string): string => {
    const words = mendCutWords(normalise(text));
    return ownName ? words.replace(ownName, HOLDER) : words;
  };

  return (description, direction) => {
    const printed = description
      .slice(0, LONGEST_DESCRIPTION)
      .replace(GLUED_ENTRY, ' ')
      .toUpperCase()
      .replace(/\s+/g, ' ')
      .trim();
    const parts = unwrap(printed, direction);
    const text = clean(parts ? `${parts.lead} ${parts.name} ${parts.memo}` : printed);
    const worded = CHANNELS.find(([, pattern]) => pattern.test(text))?.[0] ?? 'unknown';
    const channel = worded === 'peer' ? worded : (parts?.channel ?? worded);
    const party = parts ? partyIn(clean(parts.name)) : unlabelledParty(text, channel);

    const owner = ownerName && ownerIn(ownerName, channel === 'peer' ? clean(printed) : text, party, channel);
    const named = owner || !ownerName ? party : party.replace(ownerName, '').trim();
    const fromSelf = party === HOLDER;
    const namesMaskedAccount = MASKED_ACCOUNT.test(printed);
    const entry = parts?.channel === 'ach' ? clean(parts.memo) : null;
    return { text, party: fromSelf ? '' : named, entry, channel, fromSelf, namesMaskedAccount, owner };
  };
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

/** What follows these words is a branch's address or a state, not a payer. */
const PLAIN_DEPOSIT = anyOf(
  '^EDEPOSIT, ^MOBILE (?:\\d+ )*DEPOSIT, DEPOSIT (?:MADE )?(?:IN|AT) (?:A )?BRANCH, ^(?:BRANCH|TELLER|NIGHT|REMOTE) DEPOSIT',
);
/** A card row ends in the shop's town and state, and then the card's own details. */
const TOWN_AND_STATE =
  /(?<=\S \S+) [A-Z]+ (?:A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY])\b(?: (?:DATE|CARD|C|S?\d+).*)?$/;

const PERSONAL_MEMO = / (?:FROM|TO) PERSONAL\b.*/;

function unlabelledParty(text: string, channel: Channel): string {
  if (PLAIN_DEPOSIT.test(text)) return '';
  if (channel === 'peer') return partyIn(ADDRESSEE.exec(text.replace(PERSONAL_MEMO, ''))?.[1] ?? '') || partyIn(text);
  if (channel !== 'card') return partyIn(text);
  const shop = text.replace(/ CARD \d{4}$/, '');
  return partyIn(shop.replace(TOWN_AND_STATE, '')) || partyIn(shop);
}
