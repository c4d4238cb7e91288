import type { FormWord } from '../fields/form-page.ts';
import { parseFormMoney } from '../fields/values.ts';

// A row is the words of one line of a return, from the end of its label rightwards. `em` is the size of the print.

/** `runs on`: the label continues below, and the box with it. */
export type BoxContent = FormWord | 'blank' | 'runs on';

export const LINE_NUMBER = /^\d\d?[a-z]?$/;
const CITES_A_NUMBER =
  /^\W*(?:lines?|forms?|schedule|through|and|or|box|section|page|column|part|of|in|for|statement|stmt|no)\W*$/i;

/** Joins an amount's sign or bracket, its thousands and, on older forms, the cents in their own column. */
export function joinPieces(row: FormWord[], em: number): FormWord[] {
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
  const isSign = before === '(' || (before === '-' && gap < 0.7);
  const isThousands = gap < 0.7 && /^[(-]?[\d,]*\d(?:, | ,)\d{3}\b/.test(`${before} ${after}`);
  if ((isSign && /^\d/.test(after)) || isThousands) return before + after;
  // Four bare digits may be a year or a form's number, and the two after them a box's.
  const isDollars = /^-?(?:\d{1,3}(?:,\d{3})+|\d{3}|\d{5,})\.?$/.test(before);
  return isLast && isDollars && gap < 2 && /^\d\d$/.test(after) ? `${before.replace(/\.$/, '')}.${after}` : null;
}

/** The amount of a line whose box is at the right edge, past `boxesEnd` if the page has a column of boxes. */
export function lastAmount(row: FormWord[], em: number, boxesEnd: number | null): BoxContent {
  const [last, previous] = [row.at(-1), row.at(-2)];
  if (!last) return 'runs on';
  if (boxesEnd === null) {
    const mayBeBoxNumber = last.text !== '0' && LINE_NUMBER.test(last.text) && !LINE_NUMBER.test(previous?.text ?? '');
    return isAmount(last, previous, em) && !mayBeBoxNumber ? last : 'blank';
  }
  const inBox = row.filter(({ box }) => (box[0] + box[2]) / 2 > boxesEnd);
  const isBoxNumber = ({ text, box, typed }: FormWord): boolean =>
    !typed && LINE_NUMBER.test(text) && box[2] < boxesEnd + 1.5 * em;
  const amount = inBox.findLast((word) => parseFormMoney(word.text) !== null && !isBoxNumber(word));
  if (amount && !inBox.some(({ text }) => /\p{L}{4}/u.test(text))) return amount;
  // Something unreadable in the box ends the search too: the next line's amount is not this one's.
  const reachesBox =
    last.box[2] > boxesEnd - 2 * em && (last.text.length <= 3 || inBox.some(({ text }) => /\d/.test(text)));
  return reachesBox ? 'blank' : 'runs on';
}

/** The amount of a line whose box has other lines to its right. */
export function firstAmount(row: FormWord[], em: number): BoxContent {
  let passedBox = false;
  for (const [index, word] of row.entries()) {
    const [previous, next] = [row[index - 1], row[index + 1]];
    if (!previous) continue;
    if (opensNextPart(row, index)) return 'blank';
    const standsApart = word.box[0] - previous.box[2] > 1.2 * em;
    const numbered = !word.typed && word.text !== '0' && LINE_NUMBER.test(word.text);
    if (numbered && opensNextPart(row, index + 1) && isAmount(word, previous, em)) return word;
    const opensOtherColumn = numbered && next && /^\p{Lu}/u.test(next.text) && next.box[0] - word.box[2] < 3 * em;
    if (opensOtherColumn) break;
    if (numbered && !passedBox) passedBox = standsApart || !CITES_A_NUMBER.test(previous.text);
    else if (isAmount(word, previous, em)) return word;
    else if (passedBox || (standsApart && /^(?:\p{L}{3}|[a-e]$)/u.test(word.text))) break;
  }
  return passedBox ? 'blank' : 'runs on';
}

/** In some years, receipts, returns and their balance share one line. */
function opensNextPart(row: FormWord[], index: number): boolean {
  return /^(?:[bc] ?)?(?:less (?:returns|depreciation)|bal)/i.test(
    `${row[index]?.text} ${row[index + 1]?.text} ${row[index + 2]?.text}`,
  );
}

function isAmount(word: FormWord, previous: FormWord | undefined, em: number): boolean {
  if (parseFormMoney(word.text) === null) return false;
  if (word.typed || !previous || previous.text.endsWith(':') || word.box[0] - previous.box[2] > 1.5 * em) return true;
  // The form's own sentences cite numbers, and limits in dollars.
  if (CITES_A_NUMBER.test(previous.text) || word.text.startsWith('$')) return false;
  return LINE_NUMBER.test(previous.text) || /\d,\d{3}|\.\d\d$/.test(word.text);
}
