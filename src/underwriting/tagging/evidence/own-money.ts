import { phrasesOf, terms } from '../../rulebook/lists.ts';
import { titleCase } from '../../rulebook/names.ts';
import type { Direction } from '../../schema/tags.ts';
import { type Clue, WEIGHTS } from '../entry.ts';
import { isCompany } from '../parse/party.ts';
import type { Wording } from '../parse/wording.ts';

export function ownMoneyClues(wording: Wording, direction: Direction): Clue[] {
  const { owner } = wording;
  if (owner) {
    const tag = direction === 'credit' ? 'owner_contribution' : 'owner_draw';
    const counterparty = titleCase(owner);
    return [
      { source: 'name', tag, weight: WEIGHTS.conclusive, reason: `Names the owner, ${counterparty}`, counterparty },
    ];
  }
  const [weight, reason] = ownTransfer(wording) ?? [];
  if (!weight || !reason) return [];
  // Where it may be somebody else's account, the name stays for the question.
  const counterparty = weight >= WEIGHTS.strong ? null : undefined;
  return [{ source: 'words', tag: 'internal_transfer', weight, reason, counterparty }];
}

const [TRANSFER, OWN_BANKING] = [terms('transfer'), terms('own_banking')];
const ACCOUNT = phrasesOf(
  'FROM/FRM/FR/TO (BUSINESS/BUS/DEPOSIT/PAYROLL/TAX) @account_word, FROM/FRM/FR/TO 0, @account_word 0',
);
const NAMED_ACCOUNT = phrasesOf('FROM/TO ... CHECKING/SAVINGS, FROM/TO ... CHK/SAV 0');
const NUMBERED_ACCOUNT = phrasesOf('FROM/FRM/FR/TO @account_word 0');
const INSTANT = phrasesOf('RTP, FEDNOW, REAL TIME, INSTANT PAYMENT/PMT');
const SAVINGS_BANK = phrasesOf('SAVINGS BANK/&');

/** The word TRANSFER proves nothing by itself: it needs an account, or the business's own name. */
export function ownTransfer(wording: Wording): [weight: number, reason: string] | null {
  const { text, party, channel, fromSelf, namesMaskedAccount } = wording;
  const isTransfer = TRANSFER.in(text);
  // Cash App and Venmo name the business when it cashes out its sales.
  if (
    fromSelf &&
    (channel === 'peer' ? /\b(?:ZEL|P2P)/.test(text) : isTransfer || channel === 'wire' || INSTANT.in(text))
  )
    return [WEIGHTS.certain, 'Names the business itself'];
  if (channel === 'wire' || channel === 'peer' || channel === 'card') return null;

  const namesAccount = 'A transfer that names another account';
  if (party === '' && ACCOUNT.in(text) && (isTransfer || /\b(?:FROM|FRM|TO)\b/.test(text)))
    return [WEIGHTS.certain, namesAccount];
  if (channel === 'unknown' && NUMBERED_ACCOUNT.in(text)) return [WEIGHTS.certain, namesAccount];
  if (!isTransfer) return null;
  if (
    ACCOUNT.in(text) ||
    (channel !== 'ach' && (namesMaskedAccount || (NAMED_ACCOUNT.in(text) && !SAVINGS_BANK.in(text))))
  ) {
    if (!namesAnotherHolder(wording)) return [WEIGHTS.certain, namesAccount];
    return isCompany(party, text)
      ? [WEIGHTS.hint, 'Comes through online banking, from an account that may be linked to this one']
      : [WEIGHTS.probable, 'A transfer with a person’s account that is linked to this one'];
  }
  if (channel === 'ach' || (party !== '' && !/^INTERNAL\b/.test(text))) return null;
  return [OWN_BANKING.in(text) ? WEIGHTS.strong : WEIGHTS.probable, 'A transfer that names nobody else'];
}

const NICKNAME = terms('account_nickname');

function namesAnotherHolder({ party, text }: Wording): boolean {
  const first = party.split(' ', 1);
  return party.includes(' ')
    ? !NICKNAME.in(first) && text.indexOf(party) < text.search(/ (?:CHECKING|SAVINGS|CHK|SAV|ACC|X{3}|\d)|$/)
    : false;
}
