import type { Word } from '../sources/page-text.ts';
import {
  isSign,
  markOfSign,
  markOfSuffix,
  type NumberStyle,
  type PrintedMoney,
  parseCurrency,
  parseMoney,
} from './money.ts';

export interface MoneyMatch {
  money: PrintedMoney;
  /** Where its digits start and end. */
  left: number;
  right: number;
  /** How many words it takes up. */
  length: number;
}

const DIGIT = /\d/;

/** The gap after `words[index]`, in font sizes. */
function gapAfter(words: Word[], index: number): number {
  const word = words[index];
  const next = words[index + 1];
  return word && next ? (next.box[0] - word.box[2]) / word.size : Infinity;
}

/** An amount with the signs and currency that stand before and after it. `standsFree`: no text leads up to it. */
export function matchMoney(words: Word[], start: number, style: NumberStyle, standsFree: boolean): MoneyMatch | null {
  let index = start;
  const first = words[index]?.text ?? '';
  const side = /^[CD][Rr]\.?$/.test(first) ? markOfSuffix(first) : 'none';
  const hasSign = standsFree && (isSign(first) || first === '(' || side !== 'none') && gapAfter(words, index) < 1.1;
  if (hasSign) index++;
  const currency = parseCurrency(words[index]?.text ?? '');
  // A dollar sign is often set at the far left of its column; a code so far off is a column of its own.
  const hasCurrency = currency !== null && (gapAfter(words, index) < 1 || !/^[A-Z]/.test(currency.currency ?? ''));
  if (hasCurrency) index++;
  // Further off, "$ -" is an empty cell.
  const inner = hasCurrency && isSign(words[index]?.text ?? '') && gapAfter(words, index) < 0.7 ? words[index++] : null;

  const number = matchNumber(words, index, style, standsFree || index > start, hasCurrency ? currency.currency : null);
  if (!number) return null;
  if (number.money.mark === 'none' && hasCurrency) number.money.mark = currency.mark;
  if (number.money.mark === 'none' && hasSign) number.money.mark = side === 'none' ? markOfSign(first) : side;
  if (number.money.mark === 'none' && inner) number.money.mark = markOfSign(inner.text);
  const end = takeSuffixes(words, index + number.length, number.money, style);
  number.length = end - start;
  return number;
}

/** The digits of an amount, whose thousands may be set off by spaces. */
function matchNumber(
  words: Word[],
  start: number,
  style: NumberStyle,
  standsFree: boolean,
  currency: string | null,
): MoneyMatch | null {
  const first = words[start];
  if (!first || !DIGIT.test(first.text)) return null;
  let text = first.text;
  let last = start;
  if (standsFree && /^\D{0,3}\d{1,3}$/.test(text)) {
    const widestSpace = style.decimalComma ? 0.8 : 0.45;
    while (gapAfter(words, last) < widestSpace && /\d$/.test(text) && !/[.,]/.test(text)) {
      const group = words[last + 1]?.text ?? '';
      if (!/^\d{3}($|[.,]\d\d)/.test(group)) break;
      text += group;
      last++;
    }
  }
  // Loose kerning parts an amount at its comma or point, or between two digits after one.
  for (let next = words[last + 1]; next && standsFree && gapAfter(words, last) < 0.7; next = words[last + 1]) {
    if (
      !/^\D{0,3}\d{1,3}(,\d{3})*( [.,]\d|, \d{3}[.,]|\. \d\d$|\.\d \d\D{0,2}$|,\d \d\d[.,]|,\d\d \d[.,])/.test(
        `${text} ${next.text}`,
      )
    )
      break;
    text += next.text;
    last++;
  }
  const hasSymbol = currency !== null && !/^[A-Z]/.test(currency) && gapAfter(words, start - 1) < 1;
  const money = parseMoney(text, style, hasSymbol);
  if (!money) return null;
  money.currency ??= currency;
  return { money, left: first.box[0], right: words[last]?.box[2] ?? first.box[2], length: last - start + 1 };
}

/** Gives `money` the marks that follow it, and returns the index of the first word after them. */
function takeSuffixes(words: Word[], start: number, money: PrintedMoney, style: NumberStyle): number {
  let index = start;
  for (let word = words[index]; word && index < start + 2; word = words[++index]) {
    const before = gapAfter(words, index - 1);
    const after = gapAfter(words, index);
    const leadsNumber = after <= before && DIGIT.test(words[index + 1]?.text ?? '');
    const currency = before < 1 && !leadsNumber && !money.currency ? parseCurrency(word.text) : null;
    if (currency) {
      money.currency = currency.currency;
      if (money.mark === 'none') money.mark = currency.mark;
    } else if (word.text !== ')' || before > 1) {
      const next = words[index + 1]?.text ?? '';
      const endsPhrase = after > 0.95 || /^[\d$£€,.]+$/.test(next) || parseCurrency(next) !== null;
      const mark = trailingMark(word.text, before, after, style);
      if (mark === 'none' || !endsPhrase) break;
      if (money.mark === 'none') money.mark = mark;
    }
  }
  return index;
}

function trailingMark(text: string, before: number, after: number, style: NumberStyle): PrintedMoney['mark'] {
  // Further off, a dash stands for an empty cell.
  if (isSign(text)) return before < (text === '+' ? 3 : 1.1) && before < after ? markOfSign(text) : 'none';
  if (text.length === 1 && (before > 3 || (!style.decimalComma && /[SH]/.test(text)))) return 'none';
  return markOfSuffix(text);
}
