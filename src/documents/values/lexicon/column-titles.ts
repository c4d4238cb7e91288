import { CURRENCY_CODES } from '../currencies.ts';
import { CHECKS, MONEY_IN, MONEY_OUT, PAYMENTS } from './directions.ts';
import { anyOf } from './fold.ts';

export type MoneyRole = 'in' | 'out' | 'fee' | 'amount' | 'balance';
/** `aside` is money that does not move the balance, such as a foreign amount or a reward. */
export type TitleRole = MoneyRole | 'payments' | 'aside' | 'date' | 'description' | 'check' | 'detail';

export const DATE =
  anyOf(`(post|trans|txn|value|book|entry|transaction)?dates?, dt, \\S*datum, fecha, data, dato, tarikh,
  tanggal, tgl, tarihi?, buchungstag, bokforingsdag, transaktionsdag, \\S*dato, \\S*paiva, ημερομηνια, дата, 日期, 日付, 年月日,
  取引日, 거래일`);
/** Titles that mean a date only when they stand alone. */
const DATE_ALONE =
  /^(day|dia|jour|tag|when|post|posted|posting|trans|tran|effective|eff|buchung|valuta|wert|wertstellung|valeur|oper|liq|(posted|completed|processed|created) on|(completion|transaction|posting) time|timestamp)$/;
export const BALANCE = anyOf(`(running)?balances?, bal, \\S*saldos?, solde, kontostand, zustatek, egyenleg,
  υπολοιπο, baki, bakiye, остаток, 結餘, 结余, 餘額, 余额,
  残高, 잔액`);
export const AMOUNT = anyOf(`(trn|transaction)?amounts?, amt, \\S*betrag, umsatz, montant, belob, castka, objem,
  osszeg, maara, summa, ποσο, importe, monto, importo, valor, \\S*bedrag, belopp,
  belop, kwota, jumlah, mutasi, tutar, сумма, 金額, 金额, 금액`);
const AMOUNT_ALONE = /^(value|total|net|sum|principal|(transaction|net) value|usd|eur|gbp|chf|cad|aud)$/;
export const DESCRIPTION = anyOf(`descri\\S*, desc, details?, particulars, narration, narrative, payee, merchant, memo,
  remarks?, explanation, counterparty, beschreibung, verwendungszweck, buchungstext, erlauterung, vorgang, text,
  libelles?, nature, concepto, detalle, historico, causale, \\S*omschrijving, mededeling(en)?,
  beskriv\\S*, forklaring, tekst, tytul, p?opis, keterangan, butiran, aciklama, описание, 摘要, 詳情, 详情, 說明, 说明, 内容, 적요`);
const DESCRIPTION_ALONE = /^(transactions?|activity|account activity|operations?|name|item|source|movimientos?)$/;
const DETAIL = anyOf(`ref, reference, referencia, referenz, number, no, nr, num, serial, type, code, category, status,
  id, branch, channel, mode, location, currency, ccy, card, time, trace, method`);
const ASIDE = anyOf(`foreign, original, points, rewards?, miles, cash ?back, daily cash, rate, apr, accrued, ytd,
  year to date, gross, limit, minimum, vat, gst, ^fees?$, ^interest$, ^finance charges?$, ^late (fees?|charges?)$`);
const FLAG = /^(dr cr|cr dr|d c|c d|s h|af bij)$/;

/** "Amount in EUR" is not money in. */
const IN_CURRENCY = new RegExp(`^amounts? in (${CURRENCY_CODES}|rs|rm|euros?|dollars|rupees|[a-z]{1,2})$`, 'i');

export function roleOfTitle(words: string): TitleRole | null {
  if (IN_CURRENCY.test(words) || /^(balance change|change (in|to) balance)$/.test(words)) return 'amount';
  if (DATE.test(words) && !/to date/.test(words)) return 'date';
  if (DATE_ALONE.test(words)) return 'date';
  if (DESCRIPTION.test(words) || DESCRIPTION_ALONE.test(words)) return 'description';
  if (FLAG.test(words)) return 'detail';
  if (ASIDE.test(words)) return 'aside';
  if (BALANCE.test(words) || /^(running total|ledger|collected)$/.test(words)) return 'balance';
  const isAmount = AMOUNT.test(words) || AMOUNT_ALONE.test(words);
  if (!isAmount && DETAIL.test(words)) return CHECKS.test(words) || /serial/.test(words) ? 'check' : 'detail';
  const isIn = MONEY_IN.test(words) || /^waive(s|rs?)\b/.test(words);
  const isOut = MONEY_OUT.test(words);
  if (isIn && isOut) return 'amount';
  if (isIn) return 'in';
  if (isOut) return 'out';
  if (PAYMENTS.test(words)) return 'payments';
  if (isAmount) return 'amount';
  return CHECKS.test(words) ? 'check' : null;
}

export const POSTING_DATE = anyOf(
  'post, posted, posting, book, booking, booked, buchung, buchungstag, boekdatum, paid, cleared, entered, processed, completed, comptable, inscription, contabile, buchungsdatum, boeking\\S*, bokf\\S*, completion, clearing, settle\\S*, comptabilisation, contable, ksiegowania',
);
export const OTHER_DATE = anyOf(
  'value, valeur, valor, valuta, wert, wertstellung, rentedatum, eff, effective, liq, due, started, interest, valutadatum, wertstellungsdatum',
);

/** Of several date columns, the one that ranks highest gives the day on which a row was posted. */
export function rankOfDateTitle(words: string): number {
  if (POSTING_DATE.test(words)) return 2;
  return OTHER_DATE.test(words) ? 0 : 1;
}
