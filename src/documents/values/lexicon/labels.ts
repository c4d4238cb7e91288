import { BALANCE } from './column-titles.ts';
import { anyOf, setOf } from './fold.ts';
import { usesOnlyHeadingWords } from './sections.ts';

/**
 * What a labelled amount is. `forward` is a balance carried into a table or over a page; `balance` is one that
 * does not say of which day; `current` is the balance at the time of printing.
 */
export type LabelKind = 'opening' | 'closing' | 'forward' | 'balance' | 'current' | 'total' | 'other';

const QUALIFIER = '((statement|ledger|account|book|month s|period|cash|share|loan|principal|total) )*';

const OPENING =
  anyOf(`(beginning|begin|beg|opening|open|starting|start|previous|prev|prior|last|initial|old) ${QUALIFIER}(balance|bal),
  balance (as of |as at |at |on |from |of )?(the |your )?(last|previous|prior|start|beginning|opening), ^(last|previous) statement$,
  (previous|last) (statement |month s )?(dues?|outstanding|amount due),
  ^(opening|beginning)( ledger| book|( account)? value)?$, ^(start|beginning) of (the )?(period|month)$,
  fatura anterior, solde (precedent|anterieur|initial|d ouverture|de depart|d ouverture), ancien solde,
  solde (crediteur |debiteur )?(de|en|au) debut, (alter|anfangs) ?(kontostand|saldo), anfangsbestand, vorsaldo,
  saldo (anterior|inicial|iniziale|precedente|awal|poczatkowe|poprzednie), (begin|vorig|oud|openings|start) ?saldo,
  (ingaende|inngaende) saldo, baki (awal|mula|permulaan), входящии остаток, 期初, 上期結餘, 上期结余, 上期余额, 上月結餘,
  前月残高`);

const CLOSING = anyOf(`(ending|end|closing|close|new|final|statement) ${QUALIFIER}(balance|bal),
  balance (as of |as at |at |on )?(the )?(this statement|end|close|closing), ^this statement$, ^(closing|ending)( ledger| book|( account)? value)?$, ^end of (the )?(period|month)$,
  solde (final|de cloture|de fermeture), nouveau solde, solde (crediteur |debiteur )?(de|en|a la) fin,
  (neuer|end|schluss) ?(kontostand|saldo), endbestand, saldo (final|finale|actual|atual|akhir|koncowe|nuevo|al corte),
  nuevo saldo, (eind|nieuw|slot) ?saldo, utgaende saldo, baki (akhir|penutup), исходящии остаток, 期末, 本期結餘,
  本期结余, 本期余额, 結單結餘`);

const FORWARD =
  anyOf(`(brought|carried|balance|bal) ?(forward|forwarded|fwd|over|down), balance ?(brought|carried)forward,
  [bc] f, [bc] fwd, forward balance, ubertrag, saldovortrag, solde reporte, ^report$, a reporter, suma y sigue, riporto,
  承前, 承上, 轉後, 繰越`);

const NOT_OF_THE_ACCOUNT = anyOf(`average, avg, minimum, min, lowest, low, highest, high, available, avail, collected,
  subject, points, rewards?, miles, bonus, cash ?back, transfers?, promotional, interest saving, required, inquiry,
  fee, moyen, promedio, disponible, if, pay, enter, adjusted, uncleared`);
const CURRENT = anyOf('(current|present|ledger|posted|today s) (account |posted |ledger )?balance');
const AMOUNT_DUE = anyOf(
  'total (amount |payment )?(dues?|owing|owed|outstanding), amount (due|owing), outstanding amount, total a (pagar|payer)',
);
const TOTAL = anyOf(`^(sub ?|grand |page )?totals?, (sub ?)?totals?$, ^totaal, ^totale?s?, ^totaux, ^summe, ^gesamt\\w*,
  ^umsatze gesamt, ^turnover, ^umsatztotal, totall?ing$, ^итого, 合計, 合计, 總計, 总计, 總額`);

/** Every label above holds one of these, which spares most descriptions the full tests. */
const MAY_BE_LABEL =
  /bal|tot|sal|sol|sta|ing$|ing [lbavo]|^end|anterior|ward|fwd|ied|ought|[bc] f|trag|port|sum|baki|amount|due|outst|gesamt|turn|[^ -~]/;
const MAX_LABEL_WORDS = 12;

/** Takes plain words. */
export function kindOfLabel(words: string): LabelKind {
  if (!MAY_BE_LABEL.test(words) || words.split(' ').length > MAX_LABEL_WORDS) return 'other';
  if (!NOT_OF_THE_ACCOUNT.test(words)) {
    if (OPENING.test(words)) return 'opening';
    if (FORWARD.test(words)) return 'forward';
    if (CLOSING.test(words)) return 'closing';
    if (CURRENT.test(words)) return 'current';
    if (BALANCE.test(words) || AMOUNT_DUE.test(words)) return 'balance';
  }
  return TOTAL.test(words) ? 'total' : 'other';
}

/** Whether it labels the balance at the start or the end of a period or a page. */
export function namesAnEnd(kind: string): boolean {
  return kind === 'opening' || kind === 'closing' || kind === 'forward';
}

const LABEL_WORDS = setOf(`as of at on au am al per vom zum le du del em the your for this from to last previous next
  statement page period account daily day end total totals sub subtotal usd eur gbp cad aud sgd hkd inr chf myr cr dr
  balance bal brought carried forward fwd b c f crediteur debiteur ledger closing opening outstanding due amount`);

/** A stricter test for the text of a row, where "New Balance Athletics" and "Total Wine" are merchants. */
export function kindOfWholeLabel(words: string): LabelKind {
  const kind = kindOfLabel(words);
  if (kind === 'other' || /[\u3040-\ud7af]/.test(words)) return kind;
  const pattern = {
    opening: OPENING,
    closing: CLOSING,
    forward: FORWARD,
    current: CURRENT,
    balance: BALANCE,
    total: TOTAL,
  };
  const rest = words
    .replace(pattern[kind], '')
    .split(' ')
    .filter((word) => word !== '' && !LABEL_WORDS.has(word));
  const isWhole = kind === 'total' ? usesOnlyHeadingWords(rest.join(' ')) : rest.length === 0;
  return isWhole ? kind : 'other';
}
