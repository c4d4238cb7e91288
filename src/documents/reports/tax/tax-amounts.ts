import {
  type FormLine,
  type FormPage,
  type FormWord,
  formLinesOf,
  middleOf,
  type Printed,
  printedAs,
  wordsMatching,
} from '../fields/form-page.ts';
import { respelt } from '../fields/respell.ts';
import type { TaxLine } from './tax-lines.ts';
import { type BoxContent, firstAmount, joinPieces, LINE_NUMBER, lastAmount } from './tax-rows.ts';

/** A label may run on for this many lines before its box. */
const MAX_WRAPS = 4;
/** Filled-in values sit a little above or below their line. As a share of the print's size; lines are 1.5 apart. */
const OFF_LINE = 0.68;

/** Finds the amounts on a page of a return, where line numbers and cited forms stand among them. */
export function amountFinder(page: FormPage): (line: TaxLine) => Printed | 'blank' | 'not found' {
  const words = page.words.flatMap(withoutMarks).map(respelt);
  const printed = { ...page, words: words.filter((word) => !word.typed) };
  const lines = formLinesOf(printed);
  const sizes = lines.map((line) => line.size).sort((a, b) => a - b);
  const em = sizes[sizes.length >> 1] ?? 8;
  const boxesEnd = boxColumnEnd(printed.words, em);

  function wordsAfter(height: number, left: number): FormWord[] {
    const along = words.filter((word) => word.box[0] >= left && Math.abs(middleOf(word) - height) < OFF_LINE * em);
    along.sort((a, b) => a.box[0] - b.box[0]);
    return joinPieces(along, em);
  }

  function readAfter(first: FormWord, last: FormWord, inner: boolean): BoxContent {
    const take = (row: FormWord[]): BoxContent => (inner ? firstAmount(row, em) : lastAmount(row, em, boxesEnd));
    const isUnderLabel = (word: FormWord): boolean =>
      word.box[2] > first.box[0] && middleOf(word) > middleOf(last) + OFF_LINE * em;
    let reading = take([last, ...wordsAfter(middleOf(last), last.box[2] - 1)]);
    for (const next of lines.filter((line) => line.words.some(isUnderLabel)).slice(0, MAX_WRAPS)) {
      if (reading !== 'runs on' || opensAnItem(next, first, em)) break;
      const start = next.words.find(isUnderLabel) as FormWord;
      // What stands far to the right of an inner line belongs to the other column.
      if (inner && start.box[0] > first.box[0] + 20 * em) continue;
      reading = take(wordsAfter(middleOf(start), start.box[0] - 1));
    }
    return reading;
  }

  return ({ label, inner = false }) => {
    for (const line of lines) {
      const found = wordsMatching(line, label);
      const [first, last] = [found[0], found.at(-1)];
      if (!first || !last) continue;
      const reading = readAfter(first, last, inner);
      if (typeof reading !== 'string') return printedAs(page, [reading]);
      // A heading or a note may use the same words, but the first numbered line is the one.
      if (line.words.some(({ text }) => LINE_NUMBER.test(text))) return 'blank';
    }
    return 'not found';
  };
}

/** OCR reads the edges of a box as marks, and a comma as a point. */
function withoutMarks(word: FormWord): FormWord[] {
  if (word.confidence === undefined) return /[\p{L}\p{N}(-]/u.test(word.text) ? [word] : [];
  const bare = word.text.replace(/^[|[\]_~‘'"“=>»]+|[|[\]_~’'"”]+$/g, '');
  const text = /^\(?-?\d{1,3}(?:[.,]\d{3})+(?:\.\d{0,2})?\)?$/.test(bare) ? bare.replace(/\.(?=\d{3})/g, ',') : bare;
  return /[\p{L}\p{N}]/u.test(text) ? [{ ...word, text }] : [];
}

/** Where the column of line numbers beside the amounts ends. Null on a page that has none, such as a transcript. */
function boxColumnEnd(words: FormWord[], em: number): number | null {
  const left = words.reduce((least, { box }) => Math.min(least, box[0]), Infinity);
  const right = words.reduce((most, { box }) => Math.max(most, box[2]), 0);
  const centers = words
    .filter(({ text }) => LINE_NUMBER.test(text))
    .map(({ box }) => (box[0] + box[2]) / 2)
    .filter((center) => center > left + 0.72 * (right - left) && center < left + 0.92 * (right - left));
  const columns = centers.map((center) => centers.filter((other) => Math.abs(other - center) < em / 2));
  const [column = []] = columns.sort((a, b) => b.length - a.length);
  return column.length >= 5 ? Math.min(...column) + 1.2 * em : null;
}

/** Whether a line starts with a number or letter of its own, to the left of where this label began. */
function opensAnItem({ words }: FormLine, label: FormWord, em: number): boolean {
  return words.some(
    ({ text, box }, index) =>
      /^(?:\d\d?[a-z]?|[a-z])$/.test(text) &&
      box[0] < label.box[0] + em &&
      (box[0] > label.box[0] - 5 * em || box[0] < 15 * em) &&
      /^\p{Lu}/u.test(words[index + 1]?.text ?? ''),
  );
}
