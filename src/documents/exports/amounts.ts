import { type Cents, cents, MAX_CENTS } from '../../ledger/money.ts';

export type DecimalMark = '.' | ',';

const CURRENCY_CODES = new Set(Intl.supportedValuesOf('currency'));
const CURRENCY_SIGNS: Record<string, string> = { '€': 'EUR', '£': 'GBP', '₹': 'INR', R$: 'BRL', zł: 'PLN' };
const UNIT = /(?:\b(?:US|CA|AU|NZ|HK|[ACRS]))?\p{Sc}|zł|Kč|(?<![a-z])(?:kr|Rs|Fr|Ft)(?![a-z])\.?|^R(?=[\s\d-])/gu;
const CODE = /(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])/g;
const SIDE = /^(cr|dr|db)\.?(?![a-z])|(?<![a-z])\(?(cr|dr|db|od|c|d|s|h)\.?\)?$/i;
const SHAPE = /^([-+]?)(\(?)([-+]?)([\d.,]*\d[.,]?)(\)?)([-+]?)$/;
const GROUPED = /^\d{1,3}(?:[.,]\d{2,3})*[.,]\d{3}$/;
const LONGEST_AMOUNT = 48;

interface WrittenAmount {
  digits: string;
  negative: boolean;
}

function splitAmount(text: string): WrittenAmount | null {
  if (text.length > LONGEST_AMOUNT) return null;
  if (/^-?\d+\.\d\d$/.test(text)) return { digits: text.replace('-', ''), negative: text.startsWith('-') };
  // Spreadsheets write 1.2E+04. Beyond nine digits they have rounded it, or it is an account number.
  const scientific = /^(-?)(\d(?:[.,]\d+)?E[-+]0*\d)$/i.exec(text);
  if (scientific)
    return { digits: Number(scientific[2]?.replace(',', '.')).toFixed(2), negative: scientific[1] === '-' };
  const plain = text
    .normalize('NFKC')
    .replace(/[−–—‐]/g, '-')
    .replace(CODE, (code) => (CURRENCY_CODES.has(code) ? '' : code))
    .replace(UNIT, '')
    .trim();
  const side = SIDE.exec(plain);
  const bare = plain
    .replace(SIDE, '')
    .replace(/(?<=\d)[ '’](?=\d{3}(?!\d))|(?<!\d) | (?!\d)|^'/g, '')
    .replace(/[.,]-{1,2}$/, '');
  const shape = SHAPE.exec(bare);
  if (!shape) return null;
  const [, before, open, inside, digits = '', close, after] = shape;
  if (Boolean(open) !== Boolean(close)) return null;
  // One bank writes a deposit as a negative withdrawal: --300.00.
  if (before === '-' && inside === '-' && !open) return { digits, negative: false };
  const isDebit = /^[dos]/i.test(side?.[1] ?? side?.[2] ?? '');
  return { digits, negative: isDebit || Boolean(open) || `${before}${inside}${after}`.includes('-') };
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
  const written = splitAmount(text);
  return written && markOfDigits(written.digits);
}

/**
 * Reads `-1,234.50`, `(1.234,50 €)`, `1 234,50-`, `12.00 DR` and the like; null for anything else.
 * `fileMark` settles only what the text itself leaves open.
 */
export function parseAmount(text: string, fileMark: DecimalMark = '.'): Cents | null {
  const written = splitAmount(text);
  if (!written) return null;
  const proven = markOfDigits(written.digits);
  const [whole = '', fraction = '', surplus] = written.digits.split(proven === 'either' || !proven ? fileMark : proven);
  if (surplus !== undefined || !/^\d*$/.test(fraction)) return null;
  if (!/^\d*$/.test(whole) && !GROUPED.test(whole)) return null;

  const roundsUp = (fraction[2] ?? '0') >= '5';
  const size = Number(whole.replace(/\D/g, '') + fraction.slice(0, 2).padEnd(2, '0')) + (roundsUp ? 1 : 0);
  return size > MAX_CENTS ? null : cents(written.negative ? -size : size);
}

/** For formats without thousands separators, where a lone comma is a decimal mark. */
export function parsePlainAmount(text: string): Cents | null {
  return parseAmount(text, text.includes('.') ? '.' : ',');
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

export function currencyCode(text: string | undefined): string | null {
  const code = text?.trim().toUpperCase() ?? '';
  return CURRENCY_CODES.has(code) ? code : (CURRENCY_SIGNS[code] ?? null);
}

/** The currency named in a heading or beside an amount. A dollar sign names none. */
export function currencyIn(text: string): string | null {
  const code = text.match(CODE)?.find((candidate) => CURRENCY_CODES.has(candidate));
  return code ?? Object.entries(CURRENCY_SIGNS).find(([sign]) => text.includes(sign))?.[1] ?? null;
}
