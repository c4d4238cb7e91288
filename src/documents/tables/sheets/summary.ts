import type { AccountType } from '../../../ledger/accounts.ts';
import { type SheetRow, type SheetValue, textsOf } from '../../sources/sheets/sheet.ts';
import { currencyCode, currencyIn } from '../../values/currencies.ts';
import { fold, plain } from '../../values/lexicon/fold.ts';
import { kindOfLabel, kindOfWholeLabel } from '../../values/lexicon/labels.ts';
import { readsAsDate } from '../../values/resolve-date.ts';
import { amountOf } from './sheet-values.ts';

/** What the lines around a table say about its account. */
export interface Summary {
  accountNumber: string | null;
  accountType: AccountType | null;
  holder: string | null;
  bank: string | null;
  currency: string | null;
  opening: SheetValue | null;
  closing: SheetValue | null;
  /** The first and last day, as written. */
  period: string[];
  /** Every date written there. */
  dates: string[];
}

/** Words may follow these. "Open Balance Yoga" and "Balance Forward Capital" are payees. */
const STARTS_AS_LABEL =
  /^(opening|beginning|starting|previous|initial|closing|ending|final|new) (\w+ )?balance|saldo|solde|kontostand/;
const NAMES_BALANCE = /bal|sal|sol|stand|ledger|forward|fwd|\//;
const TOTAL =
  /^((grand |sub-?)?totals?|totaal|totale|totaux|summe|gesamt\w*|sum|turnover|net change|number of|count)\b/;
const TOTAL_WORDS =
  /\b(debits?|credits?|deposits?|withdrawals?|checks|fees|amounts?|transactions|items|and|other|for|of|the|this|period|month|page|account|general)\b/g;
const OTHER_BALANCE =
  /^((available|current|ledger|account|daily) balance|balance|kontostand|saldo|solde)( ?:| as | at | on | vom | am | au | do dia|$)/;
const ACCOUNT =
  /^(?:.{0,30} )?(?:account|acct|a\/c|card|iban|konto(?:nummer)?|rekening(?:nummer)?|compte|cuenta|conto|conta)\b\D{0,40}?(\d[\d -]{2,}\d)(?![.,/]\d)/;
const HOLDER =
  /^(account (?:holder|owner)|(?:business|company|customer) name|company|kontoinhaber|kunde|titulaire|titular)$/;
const LABEL_AND_VALUE = /^([^:]{1,60}): ?(.+)$|^(\D{1,40}balance) ([-($€£]*[\d,]+\.\d\d\)?)$/i;
const PERIOD = /\b(period|periode|periodo|range|from|to|zeitraum|von|bis|du|start date|end date)\b/;
const WRITTEN_DATE = /\b(\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4}|\d{1,2}[ -]\p{L}{3,9}[ -]\d{4}|\p{L}{3,9} \d{1,2}, \d{4})\b/gu;

export type SummaryKind = 'opening' | 'closing' | 'total';

/** Whether a label marks a balance or a total, and so no transaction. */
export function summaryKind(label: string): SummaryKind | null {
  const text = plainLabel(label.slice(0, 80));
  // A label may go on with its date. What follows that is not part of it.
  const kind = kindOfLabel(plain(text.replace(/\d.*/, '')));
  const isWhole =
    kindOfWholeLabel(plain(text.replace(WRITTEN_DATE, '').replace(/\(.*/, ''))) === kind || STARTS_AS_LABEL.test(text);
  if (!NAMES_BALANCE.test(text) && kind !== 'total' && !TOTAL.test(text)) return null;
  if (isWhole && (kind === 'opening' || kind === 'closing')) return kind;
  if (isWhole && kind === 'forward') return /carried|c\/f/.test(text) ? 'closing' : 'opening';
  return TOTAL.test(text) || OTHER_BALANCE.test(text) ? 'total' : null;
}

/** Without leading marks, and without the spaces of "S A L D O". */
function plainLabel(label: string): string {
  const text = fold(label).replace(/^[^\p{L}]+/u, '');
  return /^(\p{L} )+\p{L}$/u.test(text) ? text.replaceAll(' ', '') : text;
}

/** A total's label that no merchant would have. */
export function isPlainTotal(label: string): boolean {
  const rest = plainLabel(label).replace(OTHER_BALANCE, '').replace(TOTAL, '');
  return !/\p{L}/u.test(rest.replace(TOTAL_WORDS, ''));
}

/** A line that starts with a label, where a transaction starts with its date or a code. */
export function isSummaryLine(row: SheetRow): boolean {
  const label = textsOf(row)[0] ?? '';
  return summaryKind(label) !== null || label.endsWith(':') || PERIOD.test(fold(label));
}

export function accountTypeIn(text: string): AccountType | null {
  const words = fold(text);
  if (/checking|chequing|current account|giro|debit card/.test(words)) return 'checking';
  if (
    /(credit ?|charge |gold |platinum |rewards )card|kreditkarte|\b(visa|master ?card|amex|american express)\b/.test(
      words,
    )
  )
    return 'credit_card';
  return /savings|money market|\bspaa?r/.test(words) ? 'savings' : null;
}

export function readSummary(rows: SheetRow[]): Summary {
  const lines = rows.flatMap((row, at) => labelledValues(row, rows[at + 1]));
  const texts = lines.map((cells) => cells.join(' ').slice(0, 300));
  const labelled = (label: RegExp): string | null => {
    const line = lines.find((cells) => cells.length > 1 && label.test(fold(String(cells[0])).replace(/ ?:$/, '')));
    return line ? String(line[1]) : null;
  };
  const balance = (kind: SummaryKind): SheetValue | null =>
    lines.flatMap((cells) => figureAfter(cells, kind) ?? [])[0] ?? null;
  const datesIn = (some: string[]): string[] =>
    some.flatMap((text) => text.match(WRITTEN_DATE) ?? []).filter((text) => readsAsDate(text));

  const period = datesIn(
    texts.filter((text) => PERIOD.test(fold(text)) || /opening|closing/.test(summaryKind(text) ?? '')),
  );
  const opening = balance('opening');
  return {
    accountNumber: texts.map(accountNumberIn).find((number) => number !== null) ?? null,
    accountType: accountTypeIn(texts.join('\n')),
    holder: labelled(HOLDER),
    bank: labelled(/^bank( name)?$/),
    currency: currencyCode(labelled(/currency|wahrung|devise|moneda|valuta/) ?? '') ?? currencyIn(String(opening)),
    opening,
    closing: balance('closing'),
    period: period.length >= 2 ? period.slice(0, 2) : [],
    dates: datesIn(texts),
  };
}

/** The label may follow a date, or share its line with other labels and their figures. */
function figureAfter(cells: SheetValue[], kind: SummaryKind): SheetValue | undefined {
  const rest = cells.slice(cells.findIndex((cell) => summaryKind(String(cell)) === kind) + 1 || cells.length);
  const next = rest.findIndex((cell) => summaryKind(String(cell)) !== null);
  return rest.slice(0, next < 0 ? undefined : next).find((cell) => amountOf(cell) !== null);
}

function accountNumberIn(line: string): string | null {
  const text = fold(line).replace(WRITTEN_DATE, '');
  return /balance|summary|total/.test(text) ? null : (ACCOUNT.exec(text)?.[1] ?? null);
}

/** Label and value pairs, whether they sit side by side, in one cell, or as labels above a row of values. */
function labelledValues(row: SheetRow, next: SheetRow | undefined): SheetValue[][] {
  const cells = row.cells.filter((cell) => cell !== '');
  const labelsOnly =
    (cells.length > 2 || cells.filter((cell) => summaryKind(String(cell))).length === 2) &&
    cells.every((cell) => !/\d/.test(String(cell)));
  if (labelsOnly && next) return row.cells.map((label, at) => [label, next.cells[at] ?? '']);
  const split = cells.map((cell) => LABEL_AND_VALUE.exec(String(cell))?.slice(1).filter(Boolean));
  return split.every(Boolean) ? (split as string[][]) : [cells];
}
