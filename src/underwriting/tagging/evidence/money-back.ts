import { phrasesOf, terms } from '../../rulebook/lists.ts';
import { type Clue, WEIGHTS } from '../entry.ts';
import type { Wording } from '../parse/wording.ts';
import { ownTransfer } from './own-money.ts';

const [CAME_BACK, NO_FUNDS, REFUND] = [terms('came_back'), terms('no_funds'), terms('refund')];
const [PAID_OUT, RETRY] = [terms('paid_out_to_a_card'), terms('retry')];
/** A shop may charge through a processor, whose name then shows on its refunds too. */
const SHOPS_OWN_CREDIT = phrasesOf('QBOOKS, CARD CREDIT PAYPAL');

/** A credit on a card is a refund, unless a processor pays sales out to the card. */
export function moneyBackClues({ text, channel }: Wording): Clue[] {
  if (channel !== 'card') return [];
  // A credit union opens every credit with DEPOSIT, a card refund too.
  const isPayout =
    /(?<!^|^POS|POINT OF SALE) DEP(?:OSITS?)?\b/.test(text) || (PAID_OUT.in(text) && !SHOPS_OWN_CREDIT.in(text));
  return isPayout
    ? []
    : [{ source: 'words', tag: 'refund', weight: WEIGHTS.conclusive, reason: 'Money back on a purchase' }];
}

const OPENS_AS_TRANSFER = phrasesOf('^(ONLINE/MOBILE/INTERNET/DEPOSIT) (BANKING) TRANSFER/XFER FROM');
const NOT_A_MEMO = phrasesOf('RETURNED, REVERSED, REVERSAL, FAILED, REJECTED');

/** The bank says that this credit undoes a payment. */
export function isWordedAsReturn(wording: Wording): boolean {
  const { text: whole, party, channel } = wording;
  // What follows the sender's name is their own memo, such as "return visit".
  const hasMemo = (channel === 'peer' || channel === 'wire') && party !== '' && !NOT_A_MEMO.in(whole);
  const text = (hasMemo ? (whole.split(party)[0] ?? whole) : whole).replace('TAX RETURN', '');
  if (
    channel === 'card' ||
    RETRY.in(text) ||
    !(CAME_BACK.in(text) || NO_FUNDS.in(text)) ||
    (REFUND.in(text) && !NO_FUNDS.in(text))
  )
    return false;
  // A transfer's memo may say what it covers: "from savings to cover NSF".
  return !(OPENS_AS_TRANSFER.in(whole) && !/ REVERS/.test(whole) && ownTransfer(wording));
}
