import { type SheetRow, type SheetValue, textsOf } from '../../sources/sheets/sheet.ts';
import { fold } from '../../values/lexicon/fold.ts';
import { countOf } from './sheet-values.ts';

export type Role =
  | 'date'
  | 'amount'
  | 'debit'
  | 'credit'
  | 'fee'
  | 'balance'
  | 'direction'
  | 'description'
  | 'check'
  | 'status'
  | 'currency'
  | 'account'
  | 'account_type'
  | 'card'
  | 'other';

export interface Heading {
  role: Role;
  /** Among columns of one role, the lowest is preferred. */
  rank: number;
}

const words = (...lists: string[]): string => `(?<![\\p{L}\\d])(?:${lists.join('|')})(?![\\p{L}\\d])`;
const has = (...lists: string[]): RegExp => new RegExp(words(...lists), 'u');
const is = (...lists: string[]): RegExp => new RegExp(`^(?:${lists.join('|')})$`, 'u');
const both = (first: string, second: string): RegExp => new RegExp(`^(?=.*${words(first)}).*${words(second)}`, 'u');

const DATE =
  '(?:post|trans|txn|value|book|entry|transaction)?dates?|dt|\\p{L}*datum|\\p{L}*dato|fecha|data|tarihi?|tanggal|\\p{L}*paiva|buchungstag|bokforingsdag|transaktionsdag|дата|ημερομηνια|\\p{L}*日期?';
const POSTED =
  'post\\p{L}*|book\\p{L}*|buchung\\p{L}*|boek\\p{L}*|bokf\\p{L}*|complet\\p{L}*|cleared|clearing|settle\\p{L}*|comptab\\p{L}*|contab\\p{L}*|ksiegowania';
const DEBIT =
  'debits?|debited|dr|withdrawals?|withdrawn|(?:money|paid|amount|funds|cash) out|outflows?|outgoings?|spent|soll|belastung(?:en)?|lastschrift|ausgang|ausgaben?|debet|af|debitos?|debe|cargos?|retiros?|addebit[io]|uscite|dare|saidas?|uttag|ut fra konto|obciazenia|расход|支出\\p{L}*|出金\\p{L}*';
const CREDIT =
  'credits?|credited|cr|deposits?|(?:money|paid|amount|funds|cash) in|inflows?|incomings?|received|receipts|lodgements?|haben|gutschrift(?:en)?|eingang|einnahmen?|kredit|bij|creditos?|haber|abonos?|depositos?|depots?|accredit[io]|entrate|avere|entradas?|insattning|inn pa konto|uznania|приход|收入\\p{L}*|入金\\p{L}*';
const AMOUNT =
  '(?:trn|transaction)?amount|amt|\\p{L}*betrag|\\p{L}*bedrag|montant|importe?|importo|monto|belopp|bel[oø]p|bel[oø]b|kwota|castka|objem|osszeg|maara|summa|suma|tutari?|jumlah|сумма|ποσο|\\p{L}*金[额額]';
const BALANCE =
  '(?:running)?balance|bal|\\p{L}*saldo|solde|sold|kontostand|zustatek|egyenleg|bakiye|остаток|υπολοιπο|\\p{L}*(?:余额|残高)';

/** The first match wins, so what a heading is not comes before what it is. */
const RULES: [RegExp, Role, number?][] = [
  [both(DATE, 'due|maturity|expiry|birth|statement|from|to|start|end|export|download|du|au|evaluation'), 'other'],
  [is('data type'), 'direction', 1],
  [both(DATE, POSTED), 'date', 0],
  [is('buchungstag|buchung|boekdatum|bokforingsdag|bokfort|posted|posted (?:on|at)|booked|f contable'), 'date', 0],
  [both(DATE, 'value|valeur|valor|valuta|wert\\p{L}*|interest|started'), 'date', 3],
  [is('wertstellung|valutadatum|rentedatum|f valor'), 'date', 3],
  [has(DATE), 'date', 1],
  [is('as of'), 'date', 2],
  [is('day|time|timestamp|datetime|when|created(?: at| on| utc)?|f operacion|effective|\\p{L}*时间'), 'date', 4],
  [
    both(
      `${AMOUNT}|currency|wahrung|devise`,
      'foreign|original|orig|instructed|exchange|target|source|tax|vat|gst|fremd\\p{L}*|ursprunglicher|refunded|etrangere',
    ),
    'other',
  ],
  [has('ursprungsbetrag|originalbetrag|oorspr|limit|rate|impact|sous montant'), 'other'],
  [both(BALANCE, 'available|opening|beginning|previous|before'), 'balance', 1],
  [both(BALANCE, 'currency'), 'other'],
  [has(BALANCE, 'running total'), 'balance', 0],
  [both(AMOUNT, 'type|sign|indicator'), 'direction', 0],
  // Such a column holds either signed amounts or flags; its cells tell which.
  [both(DEBIT, CREDIT), 'amount', 3],
  [is('d c|c d|dc|cd|s h|drcr|crdr|cdtdbtind|in out|sign|direction|sens|soll haben kennzeichen'), 'direction', 0],
  [has('card (?:no|number|num|ending|used)|^card$|last 4|kartennummer'), 'card'],
  [both(`${DEBIT}|${CREDIT}`, 'account|card|name|reference|ref|id|type|number|no'), 'other'],
  [is('total (?:debits|credits|deposits|withdrawals)'), 'other'],
  [has(DEBIT), 'debit'],
  [is('out|ut|payments?|charges?|expenses?|purchases?'), 'debit', 1],
  [has(CREDIT), 'credit'],
  [is('in|inn|income'), 'credit', 1],
  [is('(?:total )?fees?(?: amount)?|gebuhr|frais|comision'), 'fee'],
  [is('net|netto|net amount|amount net|billing amount'), 'amount', 0],
  [has(AMOUNT), 'amount', 1],
  [
    is(
      '(?:transaction |local )?value(?: \\p{L}{3})?|valor(?: r)?|umsatz(?: in)?(?: \\p{L}{3})?|sum|total|gross|brutto|usd|cad|eur|gbp|aud|euros?',
    ),
    'amount',
    2,
  ],
  [has('che(?:ck|que) ?(?:no|number|num|nbr|or slip)|chq', '^che(?:ck|que)$'), 'check'],
  [is('(?:transaction |payment )?(?:status|state)|statut|etat|estado|stato|pending|is pending|info'), 'status'],
  [
    is(
      '(?:account |transaction )?currency(?: code)?|ccy|curr?|monn|wahrung|waehrung|devise|monnaie|moneda|divisa|moeda|munt(?:soort)?|valuta|waluta|mena',
    ),
    'currency',
  ],
  [
    is(
      '(?:bank |posted )?(?:account|acct|a c)(?: number| no| num| nbr| id)?|auftragskonto|iban auftragskonto|konto|rekening(?:nummer)?|iban bban|(?:numero de )?(?:compte|cuenta)',
    ),
    'account',
    0,
  ],
  [is('account (?:name|nickname)'), 'account', 1],
  [is('account type'), 'account_type'],
  [has('id|code|iban|bic|address|city|zip|country|email|category|member|holder'), 'other'],
  [
    has(
      'payee|merchant|counter ?party|beneficiary|payer|\\p{L}*empfanger\\p{L}*|auftraggeber|beguenstigter|begunstigter|zahlungspflichtige\\p{L}*|zahlungsbeteiligter|naam|beneficiaire|beneficiario|mottagare|kontrahent|partner name',
    ),
    'description',
    0,
  ],
  [
    has(
      'descri\\p{L}*|desc|narrati\\p{L}*|particulars|details?|memo|remarks?|verwendungszweck|buchungstext|beschreibung|\\p{L}*omschrijving|mededeling(?:en)?|libelle|concepto|historico|causale|beskriv\\p{L}*|forklaring|te[kx]s?t|opis|tytu[lł]|popis|aciklama|keterangan|описание|摘要|内容|\\p{L}*说明|交易对方',
    ),
    'description',
    0,
  ],
  [
    is(
      'name|transactions?|transaktion|operation|movimiento|title|notes?|message|purpose|reason|comments?|communication|(?:payment )?reference',
    ),
    'description',
    1,
  ],
  [has('type|typ|tipo|umsatzart|mutatiesoort'), 'direction', 1],
];

/** Columns that belong to invoice lists, loan tapes, payrolls, journals and trade blotters. */
const OTHER_BUSINESS = has(
  'invoices?|inv no|due|overdue|qty|quantity|unit (?:price|cost)|price|sku|customer(?: name)?$|client(?: name)?$|vendor|supplier|order (?:id|no|number|date)',
  'factor|funded|funding(?! source)|payback|rtr|principal|maturity|borrower|loan (?:id|no|number|amount)|deal|fico|terms?|apr|outstanding|delinquen\\p{L}*|days past',
  'employee|hours|salary|gross pay|journal|gl|ledger account|budget|forecast|symbol|ticker|shares|region|units|rechnungsnummer|facture|factura',
);

function spell(cell: SheetValue): string {
  const spaced = String(cell).replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
  return fold(spaced)
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();
}

const LONGEST_HEADING = 64;

export function readHeading(cell: SheetValue): Heading {
  const text = String(cell).length > LONGEST_HEADING ? '' : spell(cell);
  const rule = /\p{L}/u.test(text) && !/\d{3}/.test(text) ? RULES.find(([pattern]) => pattern.test(text)) : undefined;
  return { role: rule?.[1] ?? 'other', rank: rule?.[2] ?? 0 };
}

/** A row that names a date column and a money column, and holds no figures. */
export function isHeading(row: SheetRow): boolean {
  const texts = textsOf(row);
  if (texts.length < 2 || texts.some((text) => /^[^\p{L}]*\d\d[^\p{L}]*$/u.test(text.slice(0, LONGEST_HEADING))))
    return false;
  const roles = new Set(texts.map((text) => readHeading(text).role));
  return roles.has('date') && (roles.has('amount') || roles.has('debit') || roles.has('credit'));
}

export function countOtherBusiness(heading: SheetRow): number {
  return countOf(heading.cells, (cell) => OTHER_BUSINESS.test(spell(cell)));
}

export function namesCard(heading: SheetRow): boolean {
  const names = heading.cells.map(spell).join('|');
  const twoDatesAndCategory = /\btrans(action)? date\|(post|posted|clearing) date\|description\|(?:.*\|)?category/;
  return (
    /card ?member|appears on your statement|purchased by|member name/.test(names) || twoDatesAndCategory.test(names)
  );
}
