import { standApart } from '../../lines.ts';
import type { Word } from '../../page-text.ts';
import { matchDate, type PrintedDate } from './printed-date.ts';
import {
  isSign,
  markOfSign,
  markOfSuffix,
  type NumberStyle,
  type PrintedMoney,
  parseCurrency,
  parseMoney,
} from './printed-money.ts';
import { splitWords } from './split-words.ts';

export interface Span {
  left: number;
  right: number;
}

interface TokenBase extends Span {
  text: string;
  /** First on its line, or more than a space away from the token before it. */
  apart: boolean;
}

export type TextToken = TokenBase & { kind: 'text' };
export type DateToken = TokenBase & { kind: 'date'; date: PrintedDate };
export type MoneyToken = TokenBase & { kind: 'money'; money: PrintedMoney };
export type Token = TextToken | DateToken | MoneyToken;

interface MoneyMatch extends Span {
  money: PrintedMoney;
  length: number;
}

const DIGIT = /\d/;

/** Turns the words of a line into dates, amounts and the phrases between them. */
export function tokenize(lineWords: Word[], style: NumberStyle): Token[] {
  const words = splitWords(lineWords);
  const tokens: Token[] = [];
  let index = 0;
  for (let word = words[0]; word; word = words[index]) {
    const previous = words[index - 1];
    const last = tokens.at(-1);
    // A description too long for its column runs on under the amount.
    const apart = !previous || standApart(previous, word) || previous.box[2] - word.box[0] > 0.4 * word.size;
    const nearDigits = DIGIT.test(word.text) || DIGIT.test(words[index + 1]?.text ?? '');
    const date = nearDigits ? matchDate(words, index, style.decimalComma) : null;
    const mayBeMoney = !date && (nearDigits || word.text.length === 1);
    const money = mayBeMoney ? matchMoney(words, index, style, apart || last?.kind !== 'text') : null;
    const length = date?.length ?? money?.length ?? 1;
    const text = length === 1 ? word.text : joined(words.slice(index, index + length));
    const left = word.box[0];
    const right = words[index + length - 1]?.box[2] ?? left;

    if (date) tokens.push({ kind: 'date', text, left, right, apart, date: date.date });
    else if (money)
      tokens.push({ kind: 'money', text, left: money.left, right: money.right, apart, money: money.money });
    else if (last?.kind === 'text' && !apart) {
      last.text += previous?.box[2] === left ? text : ` ${text}`;
      last.right = right;
    } else tokens.push({ kind: 'text', text, left, right, apart });
    index += length;
  }
  return tokens;
}

function joined(words: Word[]): string {
  return words.map((word) => word.text).join(' ');
}

/** The gap after `words[index]`, in font sizes. */
function gapAfter(words: Word[], index: number): number {
  const word = words[index];
  const next = words[index + 1];
  return word && next ? (next.box[0] - word.box[2]) / word.size : Infinity;
}

/** An amount with the signs and currency that stand before and after it. `standsFree`: no text leads up to it. */
function matchMoney(words: Word[], start: number, style: NumberStyle, standsFree: boolean): MoneyMatch | null {
  let index = start;
  const first = words[index]?.text ?? '';
  const hasSign = standsFree && (isSign(first) || first === '(') && gapAfter(words, index) < 1.1;
  if (hasSign) index++;
  const currency = parseCurrency(words[index]?.text ?? '');
  // A dollar sign is often set at the far left of its column; a code so far off is a column of its own.
  const hasCurrency = currency !== null && (gapAfter(words, index) < 1 || !/^[A-Z]/.test(currency.currency ?? ''));
  if (hasCurrency) index++;

  const number = matchNumber(words, index, style, standsFree || index > start, hasCurrency ? currency.currency : null);
  if (!number) return null;
  if (number.money.mark === 'none' && hasCurrency) number.money.mark = currency.mark;
  if (number.money.mark === 'none' && hasSign) number.money.mark = markOfSign(first);
  const end = takeSuffixes(words, index + number.length, number.money, style);
  return { ...number, length: end - start };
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
    const widestSpace = style.decimalComma ? 0.7 : 0.45;
    while (gapAfter(words, last) < widestSpace && /\d$/.test(text) && !/[.,]/.test(text)) {
      const group = words[last + 1]?.text ?? '';
      if (!/^\d{3}($|[.,]\d\d)/.test(group)) break;
      text += group;
      last++;
    }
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
      const endsPhrase = after > 0.95 || /^[\d$£€,.]+$/.test(words[index + 1]?.text ?? '');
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

/** How far two spans overlap; negative for the distance between them. */
export function overlap(a: Span, b: Span): number {
  return Math.min(a.right, b.right) - Math.max(a.left, b.left);
}

export function centerOf(span: Span): number {
  return (span.left + span.right) / 2;
}

export function isMoney(token: Token): token is MoneyToken {
  return token.kind === 'money';
}

export function isDate(token: Token): token is DateToken {
  return token.kind === 'date';
}

export function isWords(token: Token): token is TextToken {
  return token.kind === 'text' && /\p{L}{2}/u.test(token.text);
}

export function textOfTokens(tokens: readonly Token[]): string {
  let text = '';
  let previous: Token | undefined;
  for (const token of tokens) {
    text += !previous || previous.right === token.left ? token.text : ` ${token.text}`;
    previous = token;
  }
  return text;
}
