import type { Box } from '../facts/source.ts';
import { standApart, textOf } from '../sources/lines.ts';
import type { Word } from '../sources/page-text.ts';
import { matchDate, type PrintedDate } from './dates.ts';
import { matchMoney } from './match-money.ts';
import type { NumberStyle, PrintedMoney } from './money.ts';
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

export type TextToken = TokenBase & { kind: 'text'; hasWords: boolean };
export type DateToken = TokenBase & { kind: 'date'; date: PrintedDate };
export type MoneyToken = TokenBase & { kind: 'money'; money: PrintedMoney };
export type Token = TextToken | DateToken | MoneyToken;

const DIGIT = /\d/;
const LETTERS = /\p{L}{2}/u;

/** Turns the words of a line into dates, amounts and the phrases between them. */
export function tokenize(lineWords: Word[], style: NumberStyle): Token[] {
  const words = splitWords(lineWords);
  const hasDigit = words.map(({ text }) => DIGIT.test(text));
  const tokens: Token[] = [];
  for (let index = 0, word = words[0]; word; word = words[index]) {
    const previous = words[index - 1];
    const last = tokens.at(-1);
    // A description too long for its column runs on under the amount.
    const apart = !previous || standApart(previous, word) || previous.box[2] - word.box[0] > 0.4 * word.size;
    const mayBeFigure = hasDigit[index] || hasDigit[index + 1] || word.text.length === 1;
    const figure = mayBeFigure ? matchFigure(words, index, style, apart, last) : null;
    if (figure) tokens.push(figure.token);
    else if (last?.kind === 'text' && !apart) extend(last, word);
    else
      tokens.push({
        kind: 'text',
        text: word.text,
        left: word.box[0],
        right: word.box[2],
        apart,
        hasWords: LETTERS.test(word.text),
      });
    index += figure?.length ?? 1;
  }
  return tokens;
}

function extend(token: TextToken, { text, box }: Word): void {
  token.text += token.right === box[0] ? text : ` ${text}`;
  token.right = box[2];
  token.hasWords ||= LETTERS.test(text);
}

function matchFigure(
  words: Word[],
  index: number,
  style: NumberStyle,
  apart: boolean,
  last: Token | undefined,
): { token: Token; length: number } | null {
  const date = matchDate(words, index, style.decimalComma);
  if (date) {
    const own = words.slice(index, index + date.length);
    const [left, right] = [own[0]?.box[0] ?? 0, own.at(-1)?.box[2] ?? 0];
    return { token: { kind: 'date', text: textOf(own), left, right, apart, date: date.date }, length: date.length };
  }
  const amount = matchMoney(words, index, style, apart || last?.kind !== 'text' || opensSpacedAmount(words, index));
  if (!amount) return null;
  const { money, left, right, length } = amount;
  return {
    token: { kind: 'money', text: textOf(words.slice(index, index + length)), left, right, apart, money },
    length,
  };
}

/** After words, "10 426,76" may be a number and an amount. A sign or a label's end before it makes them one. */
function opensSpacedAmount(words: Word[], index: number): boolean {
  const [before, first] = [words[index - 1]?.text ?? '', words[index]?.text ?? ''];
  if (first.length > 4) return false;
  const text = `${before.slice(-1)} ${textOf(words.slice(index, index + 4))}`;
  return /^(?:[=:] |\S [-+−–] ?)\d{1,3}(?: \d{3})+,\d\d/.test(text);
}

/** How far two spans overlap; negative for the distance between them. */
export function overlap(a: Span, b: Span): number {
  return Math.min(a.right, b.right) - Math.max(a.left, b.left);
}

export function spanOf(box: Box): Span {
  return { left: box[0], right: box[2] };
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
  return token.kind === 'text' && token.hasWords;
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
