import { anyOf, plain } from './fold.ts';

/** 1 is money in to the holder; -1 is money out. */
export type Direction = 1 | -1;

export function opposite(direction: Direction): Direction {
  return direction === 1 ? -1 : 1;
}

/** How column titles, section headings and summaries name money in. */
export const MONEY_IN = anyOf(`deposits?, credits?, credited, additions?, added, receipts?, received, refunds?, cr,
  (money|paid|payments?|amounts?|funds|cash|transfers?) in, ^in$, incomings?, inflows?, income, lodgements?, dividends?,
  interest (paid|earned), haben, gutschrift(en)?, eingang, eingange, einnahmen?, inn pa konto, accredito, einzahlung(en)?, depots?, ajoutes?, versements?, entrees?,
  abonos?, depositos?, ingresos?, creditos?, haber, entradas?, entrate, accrediti, avere, crediti, bij,
  bijschrijving(en)?, bijgeschreven, insattning(ar)?, innskudd, indsat, uznania, wplywy, kredit, masuk, alacak,
  приход, зачисление, поступление, 存入, 收入, 存款, 貸方, 贷方, 入金, 預り, 입금`);

export const MONEY_OUT = anyOf(`withdrawals?, withdrawls?, withdrawn, debits?, debited, deductions?, deducted,
  subtractions?, subtracted, charges?, charged, purchases?, fees?, advances?, disbursements?, expenses?, spent, dr,
  (money|paid|payments?|amounts?|funds|cash|transfers?) out, ^out$, outgoings?, outflows?, soll, belastung(en)?,
  lastschrift(en)?, ausgang, ausgange, ausgaben?, ut fra konto, addebito, auszahlung(en)?, retraits?, deduits?, sorties?, frais, achats?, cargos?, retiros?,
  debitos?, debe, gastos?, compras?, saidas?, salidas?, uscite, addebiti, dare, debiti, af, afschrijving(en)?,
  afgeschreven, debet, uttag, uttak, obciazenia, keluar, borc, расход, списание, 支出, 提取, 提款, 取款, 借方, 出金,
  支払, 출금`);

/** Out of a bank account, but in to a card. */
export const PAYMENTS = anyOf('payments?, paiements?, pagos?, pagamentos?, zahlungen');

export const CHECKS = anyOf('checks?, cheques?, drafts?, chq, chk');

const CARD_NAMES = /\b(debit|credit|check) ?card\b/g;

/** The direction that a title names; null when it names none or both. */
export function directionOfTitle(words: string): Direction | null {
  const withoutCards = words.replace(CARD_NAMES, 'card');
  const isIn = MONEY_IN.test(withoutCards);
  const isOut = MONEY_OUT.test(withoutCards);
  if (isIn === isOut) return null;
  return isIn ? 1 : -1;
}

const REVERSED = anyOf('refund, reversal, reversed, rebate, return, returned, cashback, cash back, storno');
const DESCRIBES_IN =
  anyOf(`deposits?, dep, credits?, salary, dividend, interest (paid|earned|payment), received, incoming,
  (transfer|xfer|payment|zelle|wire) (from|in), ach in, payout, gutschrift, gehalt, salaire, depot, abono, deposito`);
const DESCRIBES_OUT =
  anyOf(`withdrawals?, purchases?, pos, atm, fees?, charges?, checks?, cheques?, debits?, bill(pay(ment)?)?, rent, sent, outgoing,
  (transfer|xfer|payment|zelle|wire) (to|out), ach pull, lastschrift, retrait, achat, prelevement, compra, retiro`);
const PAYS_A_DEBT =
  anyOf(`^(online |mobile |auto |automatic |autopay |electronic |internet |ach )?(payment|pymt), payment received, thank you,
  ^paiement, ^pago, ^pagamento, ^zahlung`);

/** What a row's own words suggest. Only a hint: arithmetic and columns outrank it. */
export function directionOfDescription(description: string, isDebt: boolean): Direction | null {
  const words = plain(description).replace(CARD_NAMES, 'card');
  if (isDebt) {
    if (PAYS_A_DEBT.test(words) || REVERSED.test(words)) return 1;
    return /pay|pymt|credit/.test(words) ? null : -1;
  }
  if (REVERSED.test(words)) return null;
  const isIn = DESCRIBES_IN.test(words);
  const isOut = DESCRIBES_OUT.test(words);
  if (isIn && isOut) return /\bdeposit\b/.test(words) && !/\b(fee|charge)\b/.test(words) ? 1 : null;
  if (isIn) return 1;
  return isOut ? -1 : null;
}

export function describesRepayment(description: string): boolean {
  return PAYS_A_DEBT.test(plain(description)) || /\bauto ?pay/i.test(description);
}

export function describesReversal(description: string): boolean {
  return REVERSED.test(plain(description));
}
