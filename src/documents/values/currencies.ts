/** The codes that count as a currency among other words. Rarer ones, such as ALL and TOP, are words too. */
export const CURRENCY_CODES =
  'USD|EUR|GBP|CAD|AUD|NZD|SGD|HKD|CHF|INR|JPY|CNY|RMB|MYR|IDR|PHP|THB|KRW|ZAR|AED|SAR|NGN|KES|MXN|BRL|SEK|NOK|DKK|PLN|CZK|TRY|RUB|PKR|TWD|VND|GHS|UGX|TZS|ZMW|BWP|EGP|MAD|QAR|ILS|BDT|LKR|NPR|HUF|RON|BGN|UAH|KZT|ARS|CLP|COP|JMD|TTD|XAF|XOF';
/** A pattern for whatever may stand beside an amount to name its currency. */
export const CURRENCY = `(?:US|CA|AU|NZ|HK|SG|MX|NT|USD|CAD|[ACSR])?\\$|[€£¥₹₩₱₦₺₽฿₪₫₴₵円元]|${CURRENCY_CODES}|RM|Rs\\.?|Rp\\.?|kr\\.?|zł|Kč|K[Ss]h|Php|Fr\\.?|Ft|R`;

const ISO_CODES = new Set(Intl.supportedValuesOf('currency'));
const CODE = /(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])/g;
/** A bare dollar sign names no currency. */
const SYMBOLS = new Map(
  `€ EUR, £ GBP, ¥ JPY, 円 JPY, 元 CNY, RMB CNY, ₹ INR, Rs INR, ₩ KRW, ₱ PHP, ₦ NGN, ₺ TRY, ₽ RUB, ฿ THB, RM MYR, Rp IDR,
  zł PLN, R ZAR, R$ BRL, US$ USD, C$ CAD, CA$ CAD, A$ AUD, AU$ AUD, NZ$ NZD, HK$ HKD, S$ SGD, SG$ SGD`
    .split(/,\s+/)
    .map((pair) => pair.split(' ') as [string, string]),
);

/** ISO 4217, from a code or a symbol that stands alone. */
export function currencyCode(text = ''): string | null {
  const code = text.trim().toUpperCase();
  return ISO_CODES.has(code) ? code : (SYMBOLS.get(text.trim()) ?? null);
}

/** The currency named in a column's title or beside an amount. */
export function currencyIn(text: string): string | null {
  return text.match(CODE)?.find((code) => ISO_CODES.has(code)) ?? currencyCode(/[€£₹]|R\$|zł/.exec(text)?.[0]);
}

export function withoutCurrencyCodes(text: string): string {
  return text.replace(CODE, (code) => (ISO_CODES.has(code) ? '' : code));
}
