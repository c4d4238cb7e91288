import type { TokenLine } from '../../tables/token-lines.ts';
import { CURRENCY_CODES, currencyCode } from '../../values/currencies.ts';
import type { MoneyToken } from '../../values/tokenize.ts';
import { US_CITY_LINE } from './holder.ts';

const STATED = new RegExp(
  `(?:[Cc]urrency|CURRENCY|W[äa]hrung|Devise|Moneda|Valuta|[Aa]mounts? in|Betrag|Balance|Amount|Account|ACCOUNT)[ :(]+(?:in )?(${CURRENCY_CODES})\\b|\\((${CURRENCY_CODES}|[€£₹]|(?:HK|S)\\$)\\)`,
);

/** What an address or a bank's code says about the country, where only "$" or nothing is printed. */
const PLACES: [string, RegExp][] = [
  ['USD', /\b(?:FDIC|NCUA)\b/],
  ['USD', US_CITY_LINE],
  ['CAD', /\b[A-Z]\d[A-Z] ?\d[A-Z]\d\b/],
  ['AUD', /\bBSB\b|\bABN\b|\b(?:NSW|VIC|QLD) +\d{4}\b/],
  ['SGD', /\bSingapore \d{6}\b/i],
  ['HKD', /\bHong Kong\b/i],
  ['GBP', /\bsort code\b/i],
  ['INR', /\bIFSC\b/],
  ['EUR', /\b(?:EUR|Euros?)\b|\b(?:DE|FR|NL|ES|IT|BE|AT|IE|PT|FI)\d\d ?[A-Z\d]{4} ?\d{4}/],
];

/** ISO 4217, from the amounts themselves or else from the lines that are not rows. */
export function currencyOf(amounts: MoneyToken[], lines: TokenLine[]): string | null {
  const printed = amounts.find(({ money }) => money.currency)?.money.currency?.replace('.', '');
  const fromAmounts = printed && currencyCode(printed);
  if (fromAmounts) return fromAmounts;
  for (const { text } of lines) {
    const match = text.length < 140 ? STATED.exec(text) : null;
    if (match) return currencyCode(match[1] ?? match[2] ?? '');
  }
  const place = PLACES.find(([, pattern]) => lines.some((line) => line.tokens.some(({ text }) => pattern.test(text))));
  if (printed === '$') return place?.[0].endsWith('D') ? place[0] : 'USD';
  return place?.[0] ?? null;
}
