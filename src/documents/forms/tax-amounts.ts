import {
  type FormLine,
  type FormPage,
  type FormWord,
  formLinesOf,
  middleOf,
  type Printed,
  printedAs,
  wordsMatching,
} from './form-page.ts';
import type { TaxLine } from './tax-lines.ts';
import { parseFormMoney } from './values.ts';

const LINE_NUMBER = /^\d\d?[a-z]?$/;
const CITES_A_NUMBER =
  /^\W*(?:lines?|forms?|schedule|through|and|or|box|section|page|column|part|of|in|for|statement|stmt|no)\W*$/i;
/** A label may run on for this many lines before its box. */
const MAX_WRAPS = 4;

/** Finds the amounts on a page of a return, where line numbers and cited forms stand among them. */
export function amountFinder(page: FormPage): (line: TaxLine) => Printed | null {
  const words = page.words.flatMap(withoutRules);
  const printed = { ...page, words: words.filter((word) => !word.typed) };
  const lines = formLinesOf(printed);
  const sizes = lines.map((line) => line.size).sort((a, b) => a - b);
  const em = sizes[sizes.length >> 1] ?? 8;
  const boxesEnd = boxColumnEnd(printed.words, em);

  /** Filled-in values sit a little above or below their line, so each goes to the nearest. */
  function wordsAfter(height: number, left: number): FormWord[] {
    const along = words.filter((word) => word.box[0] >= left && Math.abs(middleOf(word) - height) < 0.68 * em);
    return joinPieces(
      along.sort((a, b) => a.box[0] - b.box[0]),
      em,
    );
  }

  function amountOf(label: FormWord[], line: FormLine, inner: boolean): FormWord | null {
    const [first, last] = [label[0] as FormWord, label.at(-1) as FormWord];
    const take = (row: FormWord[]): Reading => (inner ? firstAmount(row, em) : lastAmount(row, em, boxesEnd));
    let reading = take([last, ...wordsAfter(middleOf(last), last.box[2] - 1)]);
    const following = lines
      .slice(lines.indexOf(line) + 1)
      .filter((next) => middleOf(next) > middleOf(last) + 0.68 * em);
    for (const next of following.filter((next) => next.box[2] > first.box[0]).slice(0, MAX_WRAPS)) {
      if (reading !== 'runs on' || opensAnItem(next, first, em)) break;
      const start = next.words.find((word) => word.box[2] > first.box[0]) ?? next;
      reading = take(wordsAfter(middleOf(start), start.box[0] - 1));
    }
    return typeof reading === 'string' ? null : reading;
  }

  return ({ label, inner = false }) => {
    for (const line of lines) {
      const found = wordsMatching(line, label);
      const amount = found.length > 0 && amountOf(found, line, inner);
      if (amount) return printedAs(page, [amount]);
      // A heading or a note may use the same words, but the first numbered line is the one.
      if (found.length > 0 && line.words.some(({ text }) => LINE_NUMBER.test(text))) return null;
    }
    return null;
  };
}

type Reading = FormWord | 'blank' | 'runs on';

/** OCR reads the edges of a box as marks, and a comma as a point. */
function withoutRules(word: FormWord): FormWord[] {
  if (word.confidence === undefined) return /[\p{L}\p{N}(-]/u.test(word.text) ? [word] : [];
  const bare = word.text.replace(/^[|[\]{}_~‘'"“=>»]+|[|[\]{}_~’'"”]+$/g, '');
  const text = /^\(?-?\d{1,3}(?:[.,]\d{3})+(?:\.\d\d)?\)?$/.test(bare) ? bare.replace(/\.(?=\d{3})/g, ',') : bare;
  return /[\p{L}\p{N}]/u.test(text) ? [{ ...word, text }] : [];
}

/** Joins an amount's sign or bracket, its thousands and, on older forms, the cents in their own column. */
function joinPieces(row: FormWord[], em: number): FormWord[] {
  const joined: FormWord[] = [];
  for (const word of row) {
    const previous = joined.at(-1);
    const text =
      previous && joinedText(previous.text, word.text, (word.box[0] - previous.box[2]) / em, word === row.at(-1));
    if (!previous || !text) joined.push(word);
    else joined[joined.length - 1] = { ...word, text, box: [previous.box[0], word.box[1], word.box[2], word.box[3]] };
  }
  return joined;
}

function joinedText(before: string, after: string, gap: number, isLast: boolean): string | null {
  if (!/^[\d,]/.test(after)) return null;
  if (before === '(' || (before === '-' && gap < 0.7)) return before + after;
  if (
    gap < 0.7 &&
    /^[(-]?\d{1,3}(?:,\d{3})*,\d{3}\b/.test(before + after) &&
    /,$|^,/.test(`${before.at(-1)}${after[0]}`.replace(/\d/, ''))
  )
    return before + after;
  const hasCents = isLast && gap < 2 && /^\d\d$/.test(after) && /^-?(?:\d{1,3}(?:,\d{3})+|\d{3,})\.?$/.test(before);
  return hasCents && gap < 1.6 && !/^(?:19|20)\d\d$|^\d{4}$/.test(before)
    ? `${before.replace(/\.$/, '')}.${after}`
    : null;
}

/** Where the column of line numbers beside the amounts ends. Null on a page that has none, such as a transcript. */
function boxColumnEnd(words: FormWord[], em: number): number | null {
  const right = Math.max(...words.map((word) => word.box[2]));
  const numbers = words.filter(
    ({ text, box }) => LINE_NUMBER.test(text) && box[0] > 0.72 * right && box[2] < 0.93 * right,
  );
  const centerOf = ({ box }: FormWord): number => (box[0] + box[2]) / 2;
  const columns = numbers.map((number) =>
    numbers.filter((other) => Math.abs(centerOf(other) - centerOf(number)) < em / 2),
  );
  const column = columns.sort((a, b) => b.length - a.length)[0] ?? [];
  return column.length >= 5 ? centerOf(column[0] as FormWord) + em : null;
}

function isAmount(word: FormWord, previous: FormWord | undefined, em: number): boolean {
  if (parseFormMoney(word.text) === null) return false;
  if (word.typed || !previous || word.box[0] - previous.box[2] > 1.5 * em) return true;
  if (
    CITES_A_NUMBER.test(previous.text) ||
    (/^\$/.test(word.text) !== previous.text.endsWith(':') && /^\$/.test(word.text))
  )
    return false;
  return previous.text.endsWith(':') || LINE_NUMBER.test(previous.text) || /\d,\d{3}|\.\d\d$/.test(word.text);
}

/** A line whose box is at the right edge. */
function lastAmount(row: FormWord[], em: number, boxesEnd: number | null): Reading {
  const last = row.at(-1);
  if (!last) return 'runs on';
  if (boxesEnd === null) {
    const looksLikeLineNumber = LINE_NUMBER.test(last.text) && !LINE_NUMBER.test(row.at(-2)?.text ?? '');
    return isAmount(last, row.at(-2), em) && (!looksLikeLineNumber || last.text === '0') ? last : 'blank';
  }
  const inBox = row.filter((word) => (word.box[0] + word.box[2]) / 2 > boxesEnd);
  const amounts = inBox.filter((word) => parseFormMoney(word.text) !== null);
  // A number on its own there is the box's own, a little out of line.
  const amount = amounts.findLast(
    (word) => word.typed || !LINE_NUMBER.test(word.text) || word.box[2] > boxesEnd + 1.5 * em,
  );
  if (amount && !inBox.some((word) => /\p{L}{4}/u.test(word.text))) return amount;
  const reachesBox = last.box[2] > boxesEnd - 2 * em && last.text.length <= 3;
  return reachesBox ? 'blank' : 'runs on';
}

/** A line whose box has other lines to its right. */
function firstAmount(row: FormWord[], em: number): Reading {
  let passedBox = false;
  for (const [index, word] of row.entries()) {
    const [previous, next] = [row[index - 1], row[index + 1]];
    if (!previous) continue;
    const standsApart = word.box[0] - previous.box[2] > 1.2 * em;
    const numbered = !word.typed && LINE_NUMBER.test(word.text) && word.text !== '0';
    const opensNextItem = numbered && next && /^\p{Lu}/u.test(next.text) && next.box[0] - word.box[2] < 3 * em;
    if (opensNextItem) return passedBox ? 'blank' : 'runs on';
    if (numbered && !passedBox) passedBox = standsApart || !CITES_A_NUMBER.test(previous.text);
    else if (isAmount(word, previous, em)) return word;
    else if (passedBox) return 'blank';
    else if (standsApart && /^\p{L}/u.test(word.text) && (word.text.length > 2 || /^[b-e]$/.test(word.text))) {
      return /^(?:less|bal)/i.test(word.text.length > 2 ? word.text : (next?.text ?? '')) ? 'blank' : 'runs on';
    }
  }
  return passedBox ? 'blank' : 'runs on';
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
