import { type Cents, cents, MAX_CENTS } from '../../ledger/money.ts';

/** What is printed with an amount to give its direction. Parentheses count as a minus. */
export type Mark = 'none' | 'minus' | 'plus' | 'credit' | 'debit';

export interface PrintedMoney {
  magnitude: Cents;
  mark: Mark;
  /** The symbol or code, as printed. */
  currency: string | null;
}

export const CURRENCY_CODES =
  'USD|EUR|GBP|CAD|AUD|NZD|SGD|HKD|CHF|INR|JPY|CNY|RMB|MYR|IDR|PHP|THB|KRW|ZAR|AED|SAR|NGN|KES|MXN|BRL|SEK|NOK|DKK|PLN|CZK|TRY|RUB|PKR|TWD|VND|GHS|UGX|TZS|ZMW|BWP|EGP|MAD|QAR|ILS|BDT|LKR|NPR|HUF|RON|BGN|UAH|KZT|ARS|CLP|COP|JMD|TTD|XAF|XOF';
const CURRENCY = `(?:US|CA|AU|NZ|HK|SG|MX|NT|USD|CAD|[ACSR])?\\$|[€£¥₹₩₱₦₺₽฿₪₫₴₵円元]|${CURRENCY_CODES}|RM|Rs\\.?|Rp\\.?|kr\\.?|zł|Kč|K[Ss]h|Php|Fr\\.|R`;
const SIGN = '[-+−–—‒﹣－▼△]';
const SUFFIX = '\\(?(?:[Cc][Rr]|[Dd][RrBb]|OD|[CDSH])\\.?\\)?';
const MONEY = new RegExp(
  `^(\\(|${SIGN})?(${CURRENCY})?(\\(|${SIGN})?([\\d.,'’]*\\d)(${CURRENCY})?(\\))?(?:(${SIGN})[A-Z]{0,2}|(${SUFFIX}))?[*^†‡#⧫♦]*$`,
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

export interface NumberStyle {
  decimalComma: boolean;
  blurred: boolean;
}

/** An amount in one word. Without cents it needs a currency sign, unless its column says that it is money. */
export function parseMoney(text: string, style: NumberStyle, inMoneyColumn = false): PrintedMoney | null {
  const match = text.length <= 32 ? MONEY.exec(inPlainForm(text)) : null;
  if (!match) return null;
  const [, before, leadingCurrency, between, digits = '', trailingCurrency, , after, suffix] = match;
  const currency = leadingCurrency ?? trailingCurrency ?? null;
  const mayBeRound = inMoneyColumn || (currency !== null && !/^[A-Z]/.test(currency));
  const magnitude = exactCents(digits, style) ?? (mayBeRound ? roundCents(digits, style) : null);
  if (magnitude === null || magnitude > MAX_CENTS) return null;
  const mark = suffix ? markOfSuffix(suffix) : markOfSign(before ?? between ?? after);
  return { magnitude: cents(magnitude), mark, currency };
}

function inPlainForm(text: string): string {
  if (/^[-$]*[\d,]*\.\d\d$/.test(text)) return text;
  return text
    .replace(DASH_FOR_CENTS, (start) => `${start[0]}00`)
    .replace(GUARDS, '')
    .replace(/^<(.*)>$/, '($1)')
    .replace(/^([CD][Rr])\.?(\d.*)$/, '$2$1');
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
