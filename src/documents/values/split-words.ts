import { standApart } from '../sources/lines.ts';
import type { Word } from '../sources/page-text.ts';
import { monthNamed } from './lexicon/months.ts';

/** Leaders and table rules drawn with characters. */
const FILLERS = /\.{3,}(?!\d{4}\b)|\.\.(?=\p{L})|_{2,}|…{2,}|[|│¦]/gu;
const ORDINARY = /^(?:[A-Za-z\d,]+:?|-?\$?[\d,]+\.\d\d|\d\d?\/\d\d?(?:\/\d+)?)$/;
const FULL_DATE = '(?:\\d\\d?[/.]\\d\\d?[/.](?:\\d{4}|\\d\\d)|\\d\\d/\\d\\d)';

/** Each captures, in order, the pieces of a word that holds more than one thing. */
const FUSED = [
  new RegExp(`^(\\(?${FULL_DATE})([-–—~])(${FULL_DATE}\\)?)$`),
  /^(?!\d\d–\d\d(?:–\d+)?$)(.*\d)([–—~至])(.+)$/,
  new RegExp(`^(${FULL_DATE},)(\\d\\d?:\\d\\d.*)$`),
  new RegExp(`^((?:19|20)\\d\\d|${FULL_DATE}|\\d+-\\d+-\\d+)([-–—])$`),
  /^(\d{4})(-)([A-Z][a-z]{2,8})$/,
  /^(.*\p{L}[:：])(.*\d.*)$/u,
  /^(\d\d\/\d\d|\d+\*)(\d\d\/\d\d)$/,
  new RegExp(`^(${FULL_DATE})(?!XX|xx|YY|yy)(\\p{L}{2}.*)$`, 'u'),
  /^(.*\p{L}{4})(-?[$£€][\d,]+\.\d\d)$/u,
  /^([$£€]?[\d,]+\.\d\d)(-?[$£€]?\d[\d,]*\.\d\d)$/,
];

/** In "May 16-June 15" and "May 16–31" a day runs into what follows. Alone, `16-Jun` and `05–16` are dates. */
const FUSED_AFTER_MONTH = [/^(\d\d?,?)(-)([A-Z][a-z]{2,8})$/, /^(\d\d)(–)(\d\d)$/, ...FUSED];

/** Parts words that the page sets without a space: `Balance....1,200.00`, `01/01/26-01/31/26`. */
export function splitWords(words: Word[]): Word[] {
  const result: Word[] = [];
  for (const [index, word] of words.entries()) {
    if (ORDINARY.test(word.text)) {
      result.push(word);
      continue;
    }
    const before = words[index - 1];
    const endsDate =
      before && !standApart(before, word) && (monthNamed(before.text) > 0 || /^\d\d?,$/.test(before.text));
    for (const piece of withoutFillers(word)) result.push(...unfused(piece, endsDate ? FUSED_AFTER_MONTH : FUSED));
  }
  return result;
}

function withoutFillers(word: Word): Word[] {
  if (word.text === '.') return [];
  if (!/\.\.|[_…|│¦]/.test(word.text)) return [word];
  const spaced = word.text.replace(FILLERS, (filler) => ' '.repeat(filler.length));
  if (spaced === word.text) return [word];
  return [...spaced.matchAll(/\S+/g)].map((match) => slice(word, match.index, match[0].length));
}

function unfused(word: Word, patterns: RegExp[]): Word[] {
  if (word.text.length < 5 || word.text.length > 80 || !/\d/.test(word.text)) return [word];
  for (const pattern of patterns) {
    const pieces = pattern.exec(word.text)?.slice(1);
    if (!pieces) continue;
    let start = 0;
    return pieces.map((piece) => {
      start += piece.length;
      return slice(word, start - piece.length, piece.length);
    });
  }
  return [word];
}

function slice(word: Word, start: number, length: number): Word {
  const [left, top, right, bottom] = word.box;
  const step = (right - left) / word.text.length;
  const text = word.text.slice(start, start + length);
  return { ...word, text, box: [left + start * step, top, left + (start + length) * step, bottom] };
}
