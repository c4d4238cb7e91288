import { type SheetRow, type SheetValue, textsOf } from '../../sources/sheets/sheet.ts';
import { AMOUNT, BALANCE, DATE, DESCRIPTION, OTHER_DATE, POSTING_DATE } from '../../values/lexicon/column-titles.ts';
import { MONEY_IN, MONEY_OUT } from '../../values/lexicon/directions.ts';
import { anyOf, fold } from '../../values/lexicon/fold.ts';
import { countOf } from './sheet-values.ts';

export type Role =
  | 'date'
  | 'amount'
  | 'debit'
  | 'credit'
  /** Out of a bank account, but in to a card. */
  | 'payments'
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

type Pattern = Pick<RegExp, 'test'>;

const is = (titles: string): RegExp => new RegExp(`^(?:${titles.split(/,\s+/).join('|')})$`, 'u');
const both = (first: Pattern, second: Pattern): Pattern => ({ test: (text) => first.test(text) && second.test(text) });
const MONEY: Pattern = { test: (text) => MONEY_IN.test(text) || MONEY_OUT.test(text) };

/** The first match wins, so what a heading is not comes before what it is. Exports have columns that no page prints. */
const RULES: [Pattern, Role, number?][] = [
  [
    both(
      DATE,
      anyOf('due, maturity, expiry, birth, statement, from, to, start, end, export, download, du, au, evaluation'),
    ),
    'other',
  ],
  [is('data type'), 'direction', 1],
  [both(DATE, POSTING_DATE), 'date', 0],
  [is('buchung, bokfort, posted, posted (on|at), booked, f contable'), 'date', 0],
  [both(DATE, OTHER_DATE), 'date', 3],
  [is('wertstellung, f valor'), 'date', 3],
  [DATE, 'date', 1],
  [is('as of'), 'date', 2],
  [is('day, time, timestamp, datetime, when, created( at| on| utc)?, f operacion, effective, \\p{L}*时间'), 'date', 4],
  [
    both(
      { test: (text) => AMOUNT.test(text) || /currency|wahrung|devise/.test(text) },
      anyOf(`foreign, original, orig, instructed, exchange, target, source, tax, vat, gst, fremd\\S*, ursprunglicher,
    refunded, etrangere`),
    ),
    'other',
  ],
  [anyOf('ursprungsbetrag, originalbetrag, oorspr, limit, rate, impact, sous montant'), 'other'],
  [both(BALANCE, anyOf('available, opening, beginning, previous, before')), 'balance', 1],
  [both(BALANCE, anyOf('currency')), 'other'],
  [BALANCE, 'balance', 0],
  [is('running total, sold'), 'balance', 0],
  [both(AMOUNT, anyOf('type, sign, indicator')), 'direction', 0],
  [
    is('d c, c d, dc, cd, s h, drcr, crdr, cdtdbtind, in out, sign, direction, sens, soll haben kennzeichen'),
    'direction',
    0,
  ],
  // Such a column holds either signed amounts or flags; its cells tell which.
  [both(MONEY_IN, MONEY_OUT), 'amount', 3],
  [anyOf('card (no|number|num|ending|used), ^card$, last 4, kartennummer'), 'card'],
  [both(MONEY, anyOf('account, card, name, reference, ref, id, type, number, no, by, category')), 'other'],
  [is('total (debits|credits|deposits|withdrawals)'), 'other'],
  [is('(total |transaction |processing |bank )?fees?( amount)?( \\p{L}{3})?, gebuhr, frais, comision'), 'fee'],
  [is('net, netto, net amount, amount net, billing amount'), 'amount', 0],
  [is('payments?'), 'payments'],
  [is('out, ut, charges?, expenses?, purchases?, advances?'), 'debit', 1],
  [is('in, inn, income, refunds?'), 'credit', 1],
  [both(AMOUNT, anyOf('purchase, charge, fees?')), 'amount', 1],
  [MONEY_OUT, 'debit'],
  [MONEY_IN, 'credit'],
  [AMOUNT, 'amount', 1],
  [
    is('(transaction |local )?value( \\p{L}{3})?, sum, suma, total, gross, brutto, usd, cad, eur, gbp, aud, euros?'),
    'amount',
    2,
  ],
  [anyOf('che(ck|que) ?(no|number|num|nbr|or slip), chq, ^che(ck|que)$'), 'check'],
  [is('(transaction |payment )?(status|state), statut, etat, estado, stato, pending, is pending, info'), 'status'],
  [
    is(`(account |transaction )?currency( code)?, ccy, curr?, monn, wahrung, waehrung, devise, monnaie, moneda, divisa,
    moeda, munt(soort)?, valuta, waluta, mena`),
    'currency',
  ],
  [
    is(`(bank |posted )?(account|acct|a c)( number| no| num| nbr| id)?, auftragskonto, iban auftragskonto, konto,
    rekening(nummer)?, iban bban, (numero de )?(compte|cuenta)`),
    'account',
    0,
  ],
  [is('account (name|nickname)'), 'account', 1],
  [is('account type'), 'account_type'],
  [anyOf('id, code, iban, bic, address, city, zip, country, email, category, member, holder'), 'other'],
  [DESCRIPTION, 'description', 0],
  [
    anyOf(`counter party, beneficiary, payer, \\S*empfanger\\S*, auftraggeber, begue?nstigter, zahlungspflichtige\\S*,
    zahlungsbeteiligter, naam, beneficiaire, beneficiario, mottagare, kontrahent, partner name, 交易对方`),
    'description',
    0,
  ],
  [
    is(`name, transactions?, transaktion, operation, movimiento, title, notes?, message, purpose, reason, comments?,
    communication, (payment )?reference`),
    'description',
    1,
  ],
  [anyOf('type, typ, tipo, umsatzart, mutatiesoort'), 'direction', 1],
];

/** Columns that belong to invoice lists, loan tapes, payrolls, journals and trade blotters. */
const OTHER_BUSINESS = anyOf(`invoices?, inv no, due, overdue, qty, quantity, unit (price|cost), price, sku,
  (customer|client)( name)?$, vendor, supplier, order (id|no|number|date), factor, funded, funding(?! source), payback, rtr,
  principal, maturity, borrower, loan (id|no|number|amount), deal, fico, terms?, apr, outstanding, delinquen\\S*,
  days past, employee, hours, salary, gross pay, journal, gl, ledger account, budget, forecast, symbol, ticker, shares,
  region, units, rechnungsnummer, facture, factura`);

function spell(cell: SheetValue): string {
  const spaced = String(cell)
    .normalize('NFKC')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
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
  return roles.has('date') && (['amount', 'debit', 'credit', 'payments'] as const).some((role) => roles.has(role));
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
