import { brandOf } from '../../rulebook/brands.ts';
import { costIn, terms } from '../../rulebook/lists.ts';
import type { Channel } from '../../rulebook/word-rules.ts';
import { wordsOf } from '../../rulebook/words.ts';
import type { Category, Direction } from '../../schema/tags.ts';
import { type Clue, WEIGHTS } from '../entry.ts';
import type { Wording } from '../parse/wording.ts';

type Presumed = [category: Category, reason: string];

const RECEIPTS: Partial<Record<Channel, Presumed>> = {
  wire: ['wire', 'A wire from a third party'],
  peer: ['peer_to_peer', 'A person-to-person payment from someone who is not a known owner'],
  cash: ['cash', 'A cash or ATM deposit'],
  check: ['deposit', 'A check deposit'],
};
const PAYMENTS: Partial<Record<Channel, Presumed>> = {
  card: ['card_purchase', 'A card purchase'],
  check: ['check', 'A check'],
  cash: ['cash', 'A cash withdrawal'],
  wire: ['wire', 'A wire to a third party'],
  peer: ['peer_to_peer', 'A person-to-person payment to someone who is not a known owner'],
};
const DEPOSIT = terms('deposit');

/** What a row is taken for until other evidence outweighs it: a sale or a cost. */
export function presumption(wording: Wording, direction: Direction): Clue {
  const [category, reason] = direction === 'credit' ? receipt(wording) : cost(wording);
  const tag = direction === 'credit' ? 'revenue' : 'expense';
  const clue: Clue = { source: 'presumption', tag, weight: WEIGHTS.presumed, category, reason };
  return wording.channel === 'cash' ? { ...clue, counterparty: null } : clue;
}

function receipt({ text, party, channel }: Wording): Presumed {
  const isPlain =
    channel !== 'ach' && (text === '' || (DEPOSIT.in(text) && (party === '' || /^(?:\S+ )?DEPOSIT/.test(text))));
  return (
    RECEIPTS[channel] ??
    (isPlain ? ['deposit', 'A plain deposit'] : ['customer_payment', 'A payment from a third party'])
  );
}

function cost({ text, party, channel }: Wording): Presumed {
  const brand = channel === 'card' || channel === 'unknown' ? brandOf(party) : null;
  if (brand) return [brand.category, `Paid to ${brand.name}`];
  const category = channel === 'cash' ? null : costIn(wordsOf(text));
  if (category) return [category, `The wording suggests ${category.replaceAll('_', ' ')}`];
  return PAYMENTS[text === '' ? 'check' : channel] ?? ['other', 'A payment to a third party'];
}

const [PAYMENT, COST_OF_CREDIT] = [terms('payment_to_the_account'), terms('cost_of_credit')];

/** Nothing on a card or loan account is revenue, and its payments are counted where they leave the bank account. */
export function onDebtAccount(wording: Wording, direction: Direction): Clue {
  const clue = { source: 'presumption', weight: WEIGHTS.conclusive } as const;
  if (direction === 'credit') {
    const reason = 'A payment to this account';
    return PAYMENT.in(wording.text)
      ? { ...clue, tag: 'internal_transfer', category: 'card_payment', reason, counterparty: null }
      : { ...clue, tag: 'refund', reason: 'A credit to a card or loan account' };
  }
  return COST_OF_CREDIT.in(wording.text)
    ? { ...clue, tag: 'bank_fee', reason: 'Interest or a fee on this account', counterparty: null }
    : { ...presumption({ ...wording, channel: 'card' }, direction), ...clue };
}
