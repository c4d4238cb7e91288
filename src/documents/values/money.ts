import { type Cents, cents, MAX_CENTS, negate } from '../../ledger/money.ts';
import { CURRENCY, withoutCurrencyCodes } from './currencies.ts';

/** What is printed with an amount to give its direction. Parentheses count as a minus. */
export type Mark = 'none' | 'minus' | 'plus' | 'credit' | 'debit';

export interface PrintedMoney {
  magnitude: Cents;
  mark: Mark;
  /** The symbol or code, as printed. */
  currency: string | null;
}

const SIGN = '[-+−–—‒‐﹣－▼△]';
const SUFFIX = '\\(?(?:[Cc][Rr]|[Dd][RrBb]|OD|[CDSH])\\.?\\)?';
const MONEY = new RegExp(
  `^(\\(|${SIGN})?(${CURRENCY})?(\\(|${SIGN})?([\\d.,'’]*\\d[.,]?)(${CURRENCY})?(\\))?(?:(${SIGN})[A-Z]{0,2}|(${SUFFIX}))?[*^†‡#⧫♦]*$`,
);
const CURRENCY_ALONE = new RegExp(`^(${SIGN}|\\()?(${CURRENCY})(${SIGN}|\\))?$`);
const SIGN_ALONE = new RegExp(`^${SIGN}$`);

/** Swiss and German banks print 35.00 as 35.– */
const DASH_FOR_CENTS = /(?<=\d)[.,][-–—]{1,2}$/;
/** Stars before an amount and "/-" after it keep anyone from adding digits. */
const GUARDS = /(?<=^\D{0,2})\*+(?=\d)|\/-$/g;
const POINT_DECIMALS = /^(?:\d{1,3}(?:[,'’]\d{2,3})*[,'’]\d{3}|\d*)\.\d\d$/;
const COMMA_DECIMALS = /^(?:\d{1,3}(?:[.'’]\d{3})+|\d+),\d\d$/;
/** OCR takes commas for points, and points for commas. */
const BLURRED_DECIMALS = /^(?:\d{1,3}(?:[.,]\d{3})+|\d+)[.,]\d\d$/;
const POINT_ROUND = /^(\d{1,3}(?:[,'’]\d{2,3})*[,'’]\d{3}|0|[1-9]\d{0,8})(?:\.(\d|\d\d(?=0))0*)?$/;
const COMMA_ROUND = /^(\d{1,3}(?:\.\d{3})+|0|[1-9]\d{0,8})(?:,(\d))?$/;

const GROUPED = /^\d{1,3}(?:[.,]\d{2,3})*[.,]\d{3}$/;
const US_DIGITS = /^(?:\d{1,3}(?:,\d{3})+|\d{1,12})(?:\.\d{0,2})?$/;
const LONGEST_AMOUNT = 48;

export type DecimalMark = '.' | ',';

export interface NumberStyle {
  decimalComma: boolean;
  blurred: boolean;
}

/** An amount taken apart, before anything settles what its points and commas mean. */
interface WrittenMoney extends Pick<PrintedMoney, 'mark' | 'currency'> {
  digits: string;
}

function takeApart(text: string): WrittenMoney | null {
  const match = text.length <= LONGEST_AMOUNT ? MONEY.exec(inPlainForm(text)) : null;
  if (!match) return null;
  const [, before, leadingCurrency, between, digits = '', trailingCurrency, , after, suffix] = match;
  const sign = [before, between, after].find((one) => one && one !== '+') ?? before ?? between ?? after;
  // One bank writes a deposit as a negative withdrawal: --300.00.
  const mark = suffix ? markOfSuffix(suffix) : before === '-' && between === '-' ? 'plus' : markOfSign(sign);
  return { digits, mark, currency: leadingCurrency ?? trailingCurrency ?? null };
}

/** An amount in one word of a page. Without cents it needs a currency sign, unless its column says that it is money. */
export function parseMoney(text: string, style: NumberStyle, inMoneyColumn = false): PrintedMoney | null {
  const written = takeApart(text);
  if (!written) return null;
  const { digits, mark, currency } = written;
  const mayBeRound = inMoneyColumn || (currency !== null && !/^[A-Z]/.test(currency));
  const magnitude = exactCents(digits, style) ?? (mayBeRound ? roundCents(digits, style) : null);
  return magnitude === null || magnitude > MAX_CENTS ? null : { magnitude: cents(magnitude), mark, currency };
}

/**
 * A whole cell as a signed amount: `-1,234.50`, `(1.234,50 €)`, `1 234,50-`, `12.00 DR`, `1,250`.
 * `usualMark` settles only what the text itself leaves open.
 */
export function parseAmount(text: string, usualMark: DecimalMark = '.'): Cents | null {
  const written = takeCellApart(text);
  if (!written) return null;
  const proven = markOfDigits(written.digits);
  const [whole = '', fraction = '', surplus] = written.digits.split(
    proven === 'either' || !proven ? usualMark : proven,
  );
  if (surplus !== undefined || /\D/.test(fraction) || (/\D/.test(whole) && !GROUPED.test(whole))) return null;
  const roundsUp = (fraction[2] ?? '0') >= '5';
  const magnitude = Number(whole.replace(/\D/g, '') + fraction.slice(0, 2).padEnd(2, '0')) + Number(roundsUp);
  return magnitude > MAX_CENTS ? null : signedAmount({ magnitude: cents(magnitude), mark: written.mark });
}

/** For formats without thousands separators, where a lone comma is a decimal mark. */
export function parsePlainAmount(text: string): Cents | null {
  return parseAmount(text, text.includes('.') ? '.' : ',');
}

/** As US forms print an amount: `1,250`, `1,250.`, `<1,250.>`, `-0-`. The form itself may hold one of the brackets. */
export function parseDollars(text: string): Cents | null {
  const written = takeApart(closeUp(text));
  const isDollars = written && US_DIGITS.test(written.digits) && !/[a-z]/i.test(text.replace(/(US|CA?) ?\$/, ''));
  const magnitude = isDollars ? parseAmount(written.digits) : null;
  return written && magnitude !== null ? signedAmount({ magnitude, mark: written.mark }) : null;
}

/** Negative with a minus, in brackets, or marked as a debit. */
export function signedAmount({ magnitude, mark }: Pick<PrintedMoney, 'magnitude' | 'mark'>): Cents {
  return mark === 'minus' || mark === 'debit' ? negate(magnitude) : magnitude;
}

function takeCellApart(text: string): WrittenMoney | null {
  if (text.length > LONGEST_AMOUNT) return null;
  if (/^-?\d+\.\d\d$/.test(text)) return takeApart(text);
  // Spreadsheets write 1.2E+04. Beyond nine digits they have rounded it, or it is an account number.
  if (/^-?\d(?:[.,]\d+)?E[-+]0*\d$/i.test(text)) return takeApart(Number(text.replace(',', '.')).toFixed(2));
  const word = closeUp(withoutCurrencyCodes(text.normalize('NFKC')))
    .replace(/^'/, '')
    .replace(/(?<![a-z])(od|[cdsh])\.?$/, (side) => side.toUpperCase());
  const isReference = /\d(R|-[A-Z]+|[#*]+)$/.test(word) || word.includes('(') !== word.includes(')');
  return isReference ? null : takeApart(word);
}

/** Takes out the spaces between an amount and its signs, and those that group its thousands. */
function closeUp(text: string): string {
  return text.trim().replace(/(?<=\d)[ '’](?=\d{3}(?!\d))|(?<!\d) | (?!\d)/g, '');
}

function inPlainForm(text: string): string {
  if (!/[.,][-–—]|[*/<]|^[cd]/i.test(text)) return text;
  return text
    .replace(DASH_FOR_CENTS, (start) => `${start[0]}00`)
    .replace(GUARDS, '')
    .replace(/^<(.*)>$/, '($1)')
    .replace(/^(cr|d[rb])\.?(\d.*)$/i, '$2$1');
}

function exactCents(digits: string, { decimalComma, blurred }: NumberStyle): number | null {
  const isExact = POINT_DECIMALS.test(digits) || (decimalComma && COMMA_DECIMALS.test(digits));
  return isExact || (blurred && BLURRED_DECIMALS.test(digits)) ? Number(digits.replace(/\D/g, '')) : null;
}

function roundCents(digits: string, { decimalComma }: NumberStyle): number | null {
  const match = (decimalComma ? COMMA_ROUND : POINT_ROUND).exec(digits);
  return match ? Number((match[1] ?? '').replace(/\D/g, '')) * 100 + Number((match[2] ?? '').padEnd(2, '0')) : null;
}

export function markOfSign(sign: string | undefined): Mark {
  if (!sign) return 'none';
  return sign === '+' ? 'plus' : 'minus';
}

/** CR and DR, German Haben and Soll, Dutch bij and af, and OD for overdrawn. */
export function markOfSuffix(word: string): Mark {
  const letters = word.replace(/[().]/g, '');
  if (/^(cr|bij)$/i.test(letters) || /^[CH]$/.test(letters)) return 'credit';
  return /^(dr|db|od|af)$/i.test(letters) || /^[DS]$/.test(letters) ? 'debit' : 'none';
}

export function isSign(text: string): boolean {
  return SIGN_ALONE.test(text);
}

/** A currency sign printed as a word of its own, perhaps with the amount's sign. */
export function parseCurrency(text: string): Pick<PrintedMoney, 'mark' | 'currency'> | null {
  const match = CURRENCY_ALONE.exec(text);
  return match ? { currency: match[2] ?? null, mark: markOfSign(match[1] ?? match[3]) } : null;
}

/** Whether most amounts among these words are written `1.234,56`. Null when there are none. */
export function usesDecimalComma(texts: Iterable<string>): boolean | null {
  let commas = 0;
  let points = 0;
  for (const text of texts) {
    const number = /([\d.,]*\d)([.,])\d\d(?![\d.,%])/.exec(text);
    if (!number) continue;
    const whole = number[1] ?? '';
    if (number[2] === ',') commas++;
    // 31.01 and 31.01.26 are dates wherever commas mark decimals.
    else if (!whole.includes('.')) points += /^[0-3]\d\.(0\d|1[0-2])$/.test(text) ? 0.2 : 1;
  }
  return commas + points === 0 ? null : commas > points;
}

/** The decimal mark that the digits prove; `either` for 1.234 and 1,234; null when they have no mark. */
function markOfDigits(digits: string): DecimalMark | 'either' | null {
  const at = Math.max(digits.lastIndexOf('.'), digits.lastIndexOf(','));
  if (at < 0) return null;
  const last = digits[at] === '.' ? '.' : ',';
  if (digits.indexOf(last) < at) return last === '.' ? ',' : '.';
  return /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits) ? 'either' : last;
}

export function decimalMarkOf(text: string): DecimalMark | 'either' | null {
  const written = takeCellApart(text);
  return written && markOfDigits(written.digits);
}

/** The mark that most of a file's amounts prove, and a value that stays ambiguous when none does. */
export function settleDecimalMark(texts: Iterable<string>): { mark: DecimalMark; ambiguous: string | null } {
  let leadOfPoints = 0;
  let open: string | null = null;
  for (const text of texts) {
    const mark = decimalMarkOf(text);
    if (mark === 'either') open ??= text;
    else if (mark) leadOfPoints += mark === '.' ? 1 : -1;
  }
  if (leadOfPoints !== 0 || open === null) return { mark: leadOfPoints < 0 ? ',' : '.', ambiguous: null };
  // Money seldom has three decimals, so the mark more likely groups thousands.
  return { mark: open.includes(',') ? '.' : ',', ambiguous: open };
}
