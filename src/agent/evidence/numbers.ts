import type { Figure } from '../messages.ts';

/** A number in a text, without its sign: money out is negative in the ledger and positive in a sentence. */
export interface WrittenNumber {
  text: string;
  offset: number;
  unit: 'money' | 'percent' | null;
  value: number;
  /** The worth of its last digit: 0.01 for 3.50, and 100,000 for 1.2M. */
  step: number;
  /** It has a word such as “million”. */
  scaled: boolean;
}

const MONTH = String.raw`(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b\.?`;
const DAY = String.raw`(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?(?![\d%]|[.,]\d)`;
const DAYS = `${DAY}(?: ?(?:[-–]|to|and) ?${DAY})?`;

/** Digits that name something, and measure nothing. */
const NAMES = [
  /\b(?:https?:\/\/|www\.)\S+/,
  /\b\d{4}-\d\d(?:-\d\d(?:[T ][\d:.]{5,}Z?)?)?\b/,
  /\b\d{1,2}\/\d{1,2}\/\d{2,4}\b|\b0\d\/\d\d\b/,
  /\b\d{1,3}-(?:day|week|month|year)\b/,
  /\b[A-Z]{2,}-\d+\b(?![.,]\d|%)/,
  /\b\d{1,2}:\d\d(?::\d\d)?\b/,
  /\b\d{2,3}-\d{7}\b|(?:\(\d{3}\) ?|\b\d{3}-)\d{2,3}-\d{4}\b/,
  new RegExp(String.raw`(?<![\d.,$€£])\b${DAYS} (?:of )?${MONTH}|\b${MONTH} ${DAYS}`),
  /\b(?:[Pp]ages?|[Ff]orm|[Ll]ine|[Rr]ow|[Ss]tep|[Vv]ersion|[Rr]evision|[Cc]hapter|[Cc]heck|No\.|exit code) \d+(?:[-–]\d+)?\b(?![.,]\d)/,
  /(?:\b(?:[Aa]ccount|[Cc]hecking|[Ss]avings|ending(?: in)?) |[#…•]|\.{3}|\*{3} ?)\d{1,6}\b(?![.,]\d)/,
];

const SCALES: Record<string, number> = {
  k: 1e3,
  thousand: 1e3,
  m: 1e6,
  mm: 1e6,
  million: 1e6,
  b: 1e9,
  bn: 1e9,
  billion: 1e9,
};
const CODES = 'USD|CAD|EUR|GBP|AUD';
const NUMBER = [
  String.raw`(?:(?<currency>(?:US|CA?|A)?[$€£]|\b(?:${CODES})) ?[-−]?)?`,
  String.raw`(?<![\p{Ll}\d_]|\d\.)(?:(?<=[$€£]|${CODES})|(?<!\p{L}))`,
  String.raw`(?:(?<european>\d{1,3}(?:[.\u00a0\u202f]\d{3})+,\d\d(?!\d|[.,]\d)|\d+,\d\d?(?=\s?€|\s%))`,
  String.raw`|(?<digits>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?)(?:e(?<exponent>[-+]\d\d))?)`,
  String.raw`(?:(?<scale>[kKmMB]|MM|bn| (?:thousand|million|billion))\b)?`,
  String.raw`(?:(?<percent>\s?%| per ?cent\b|(?=[-–][\d.]{1,6}%))|(?<word>\s?€(?!\d)| (?:dollars|euros|pounds|${CODES})\b)|x\b|(?![\p{L}\d_]|\.\d))`,
].join('');

const TOKEN = new RegExp(`${NAMES.map(({ source }) => source).join('|')}|(?<number>${NUMBER})`, 'gu');

/** Every amount, percentage and count written in digits. Dates, ids and page numbers are passed over. */
export function* numbersIn(text: string): Generator<WrittenNumber> {
  for (const { groups = {}, index } of text.matchAll(TOKEN)) {
    const { number, currency, european, digits = '', exponent = '0', scale, percent, word } = groups;
    if (number === undefined) continue;
    const plain = european ? european.replace(/[^\d,]/g, '').replace(',', '.') : digits.replaceAll(',', '');
    const factor = 10 ** Number(exponent) * (SCALES[scale?.trim().toLowerCase() ?? ''] ?? 1);
    yield {
      text: number,
      offset: index,
      unit: percent !== undefined ? 'percent' : currency || word ? 'money' : null,
      value: Number(plain) * factor,
      step: 10 ** -(plain.split('.')[1]?.length ?? 0) * factor,
      scaled: scale !== undefined,
    };
  }
}

export function kindOf({ unit, value, step, scaled }: WrittenNumber): Figure['kind'] {
  if (unit === 'percent') return 'percentage';
  return unit === 'money' || scaled || value >= (step === 0.01 ? 100 : 100_000) ? 'amount' : 'number';
}
