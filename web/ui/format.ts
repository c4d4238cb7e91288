type Known<Value> = Value | null | undefined;

/** What cannot be known is shown as this, never as 0. */
export const UNKNOWN = '—';

const LOCALE = 'en-US';
const numberFormats = new Map<string, Intl.NumberFormat>();

function formatWith(value: Known<number>, options: Intl.NumberFormatOptions): string {
  if (value === null || value === undefined) return UNKNOWN;
  const key = JSON.stringify(options);
  const format = numberFormats.get(key) ?? new Intl.NumberFormat(LOCALE, options);
  numberFormats.set(key, format);
  // Adding 0 turns negative zero into zero.
  return format.format(value + 0).replace('-', '−');
}

const MONEY_STYLES = {
  exact: { minimumFractionDigits: 2, maximumFractionDigits: 2 },
  whole: { minimumFractionDigits: 0, maximumFractionDigits: 0 },
  compact: { notation: 'compact', minimumFractionDigits: 0, maximumFractionDigits: 1 },
} satisfies Record<string, Intl.NumberFormatOptions>;
export type MoneyStyle = keyof typeof MONEY_STYLES;

export function formatMoney(amount: Known<number>, currency = 'USD', style: MoneyStyle = 'exact'): string {
  const digits = MONEY_STYLES[style];
  // A file can name its currency with anything, and Intl throws on what is not three letters.
  return formatWith(amount, /^[A-Za-z]{3}$/.test(currency) ? { style: 'currency', currency, ...digits } : digits);
}

export function formatNumber(value: Known<number>, maximumFractionDigits = 2): string {
  return formatWith(value, { maximumFractionDigits });
}

/** 0.25 is 25.0%. */
export function formatPercent(ratio: Known<number>, digits = 1): string {
  return formatWith(ratio, { style: 'percent', minimumFractionDigits: digits, maximumFractionDigits: digits });
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${Math.round(bytes / 1024)} KB` : `${formatNumber(bytes / 1024 ** 2, 1)} MB`;
}

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];
const monthOf = (date: string): string => MONTHS[Number(date.slice(5, 7)) - 1] ?? '';

/** "Jan 5". A calendar date is never made an instant, so no time zone can move it. */
export function formatDay(date: string): string {
  return `${monthOf(date)} ${Number(date.slice(8, 10))}`;
}

export function formatDate(date: Known<string>): string {
  return date ? `${formatDay(date)}, ${date.slice(0, 4)}` : UNKNOWN;
}

export function formatMonth(month: string): string {
  return `${monthOf(month)} ${month.slice(0, 4)}`;
}

export function formatPeriod(start: Known<string>, end: Known<string>): string {
  if (!start || !end) return 'Period unknown';
  return `${start.slice(0, 4) === end.slice(0, 4) ? formatDay(start) : formatDate(start)} – ${formatDate(end)}`;
}

const instantFormat = new Intl.DateTimeFormat(LOCALE, { dateStyle: 'medium', timeStyle: 'short' });

/** In the reader's time zone. */
export function formatInstant(instant: Known<string>): string {
  return instant ? instantFormat.format(new Date(instant)) : UNKNOWN;
}

export function formatAgo(instant: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(instant)) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return new Date(instant).toLocaleDateString(LOCALE, { dateStyle: 'medium' });
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

const ACRONYMS = /\b(mca|sba|nsf|ein|dba|ocr|api|ach|oidc|mcp)\b/g;

/** `nsf_fee` becomes "NSF fee". */
export function labelOf(key: string): string {
  const words = key.replaceAll('_', ' ').replace(ACRONYMS, (word) => word.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Without the floating-point dust of 0.07 × 100. */
export const toPercent = (ratio: number): number => Number((ratio * 100).toFixed(6));
export const fromPercent = (percent: number): number => Number((percent / 100).toFixed(8));

/** Any stored value, for a person to read. Empty if there is none. */
export function inWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(inWords).join('; ');
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  if (value && typeof value === 'object') return Object.values(value).map(inWords).filter(Boolean).join(', ');
  return /^[a-z]+(_[a-z]+)+$/.test(String(value)) ? labelOf(String(value)).toLowerCase() : String(value ?? '');
}
