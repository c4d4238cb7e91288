import type { Cents } from '../../../ledger/money.ts';
import { ITEM_FEE } from '../../fee-counts.ts';
import { phrasesOf, termList, terms } from '../../rulebook/lists.ts';
import { isReference, wordsOf } from '../../rulebook/words.ts';
import { type Clue, WEIGHTS } from '../entry.ts';
import type { Wording } from '../parse/wording.ts';

// What the bank itself takes from an account: its fees, and deposits that bounced.

const [FEE, NO_FUNDS, OVERDRAFT, REFUSED] = [terms('fee'), terms('no_funds'), terms('overdraft'), terms('refused')];
const [PAID, ITEM, NOT_FOR_AN_ITEM] = [terms('paid'), terms('item'), terms('not_for_an_item')];
const [BOUNCED_DEPOSIT, CORRECTS_A_DEPOSIT] = [terms('bounced_deposit'), terms('corrects_a_deposit')];
const [FEE_WITHOUT_THE_WORD, ONLY_A_BANK_SAYS] = [terms('fee_without_the_word'), terms('only_a_bank_says')];
const FEE_WORDS = new Set(termList('fee_words'));
const PROTECTION = phrasesOf('OVERDRAFT/OD PROT/PROTECTION');
const PROCESSOR = phrasesOf('@processors, @card_settlement');
const MAY_BE_THE_BANKS = phrasesOf(
  '@fee, @no_funds, @overdraft, @refused, @bounced_deposit, @corrects_a_deposit, @fee_without_the_word, REVERSAL',
);

/** What follows is the item that a fee is for, and says nothing of the fee. */
const QUOTED_ITEM = / (?:DETAILS|FOR A TRANSACTION|FOR ACTIVITY)\b.*/;
const ACH_ENTRY_LENGTH = 10;

export const BOUNCED_DEPOSIT_FEE = 'Fee for a customer’s bounced deposit, which is not an NSF';

export type FeeSize = 'small' | 'item' | 'large';

export function feeSizeOf(amount: Cents): FeeSize {
  return Math.abs(amount) < ITEM_FEE.least ? 'small' : Math.abs(amount) <= ITEM_FEE.most ? 'item' : 'large';
}

export function bankChargeClue(wording: Wording, size: FeeSize): Clue | null {
  if (!MAY_BE_THE_BANKS.in(wording.text)) return null;
  const text = wording.text.replace(QUOTED_ITEM, '').replace('CHARGE BACK', 'CHARGEBACK');
  const isProcessors = PROCESSOR.in(text);
  if (BOUNCED_DEPOSIT.in(text) || CORRECTS_A_DEPOSIT.in(text)) {
    if (isProcessors) return null;
    if (FEE.in(text)) return banksWord('bank_fee', BOUNCED_DEPOSIT_FEE);
    if (BOUNCED_DEPOSIT.in(text)) return banksWord('returned_deposit', 'A deposit that bounced');
    if (wording.channel !== 'card')
      return { ...banksWord('returned_deposit', 'The bank corrected a deposit'), weight: WEIGHTS.strong };
  }

  const said = banksOwnWords({ ...wording, text });
  const isFee = FEE.in(said);
  // A bare "returned item" for more than a fee is the item itself.
  const mayBeForAnItem = isFee || size !== 'large' || /^OVERDRAFT (?:PD|RET)\b/.test(said);
  // The outcome may follow the name of the item: "Insufficient Funds Charge ACME (Paid)".
  const itemFee = mayBeForAnItem ? feeForAnItem(said && text.endsWith(' PAID') ? `${said} PAID` : said, size) : null;
  if (itemFee) return itemFee;
  if ((isFee && !isProcessors) || FEE_WITHOUT_THE_WORD.in(text)) return banksWord('bank_fee', 'A charge by the bank');
  return /^(?:WITHDRAWAL |DEBIT )?(?:ACH |CHECK )?(?:RETURN|REVERSAL)/.test(text) && !FEE.in(text)
    ? { ...banksWord('returned_deposit', 'Described as a deposit that bounced'), weight: WEIGHTS.probable }
    : null;
}

function banksWord(tag: Clue['tag'], reason: string): Clue {
  return { source: 'words', tag, weight: WEIGHTS.banksWord, reason, counterparty: null };
}

/** The part of a row in which the bank names its own fee. Suppliers and funders debit "fees" too: for those, ''. */
function banksOwnWords({ text, channel }: Wording): string {
  const words = wordsOf(text).filter((word) => !isReference(word));
  const stranger = words.findIndex((word) => !FEE_WORDS.has(word));
  if (stranger < 0) return text;

  const opening = words.slice(0, stranger).join(' ');
  const isBanks = ONLY_A_BANK_SAYS.in(opening);
  if (channel === 'ach' || channel === 'card' || channel === 'peer') {
    // Some banks open an ACH row with its entry, and a funder's may say NSF FEE.
    const mayBeEntry = / (?:CCD|PPD)\b/.test(text) && opening.length <= ACH_ENTRY_LENGTH && !OVERDRAFT.in(opening);
    return isBanks && !mayBeEntry ? opening : '';
  }
  if (FEE.in(opening) || (isBanks && !FEE.in(text))) return opening;
  // A bank may put its own name into a fee, as in "Non-Chase ATM Fee".
  const named = words.slice(0, FEE.find(words)?.start ?? 0);
  return ONLY_A_BANK_SAYS.in(named) || /\b(?:BANK|CHECKING|ACCOUNT)\b/.test(named.join(' ')) ? text : '';
}

function feeForAnItem(said: string, size: FeeSize): Clue | null {
  const [overdraft, noFunds] = [OVERDRAFT.in(said), NO_FUNDS.in(said)];
  const named = said.replace(/ (?:FEE|CHARGE) .*/, '');
  // "Protection" is a transfer at most banks, for a small fee, and paying the item at others.
  if (overdraft && (NOT_FOR_AN_ITEM.in(named) || (PROTECTION.in(named) && !(size === 'item' && FEE.in(said)))))
    return FEE.in(said) ? banksWord('bank_fee', 'An overdraft charge that is not for an item') : null;
  if (REFUSED.in(said) && (overdraft || noFunds || ITEM.in(said)))
    return banksWord('nsf_fee', 'Fee for an item returned unpaid');
  if (overdraft || (noFunds && PAID.in(said))) return banksWord('overdraft_fee', 'Fee for an item paid into overdraft');
  return noFunds ? banksWord('nsf_fee', 'Fee for insufficient funds') : null;
}
