import type { FieldSource } from '../../facts/form-facts.ts';
import { type Box, unionOfBoxes } from '../../facts/source.ts';
import { type Line, linesOf, textOf } from '../../sources/lines.ts';
import type { PageText, Word } from '../../sources/page-text.ts';
import { type Annotation, readAnnotations } from '../../sources/pdf/annotations.ts';
import type { Pdf } from '../../sources/pdf/open-pdf.ts';

/** A word of a form: printed, or typed into one of its fields. */
export interface FormWord extends Word {
  typed?: true;
}

export interface FormPage extends PageText {
  words: FormWord[];
}

export interface FormLine extends Line {
  words: FormWord[];
}

/** Some words of a page, which give a field its value. */
export interface Printed {
  text: string;
  box: Box;
  source: FieldSource;
}

const MIN_CONFIDENCE = 70;
const LEADER = /[._…·]{3,}|(?<![\p{L}\d])_+|_+(?![\p{L}\d])/u;

/** A page with the values of its form fields among its words, and without the dots and rules that lead to them. */
export function formPageOf(page: PageText, pdf: Pdf | null, withTicks = false): FormPage {
  // OCR has seen the fields already, and a page that was turned has other coordinates.
  const hasFields = pdf && page.origin === 'text' && !page.toDisplayed;
  const annotations = hasFields ? pdf.withPage(page.number, (handle) => readAnnotations(pdf, handle)) : [];
  const printed = page.words.flatMap(withoutLeaders);
  const typed = annotations
    .filter(({ isTicked }) => withTicks || isTicked === undefined)
    .flatMap(typedWord)
    .filter((word) => !isPrintedAlready(word, printed));
  return { ...page, words: [...printed, ...typed] };
}

export function formLinesOf(page: FormPage): FormLine[] {
  return linesOf(page);
}

export function printedAs(page: FormPage, words: FormWord[], text = textOf(words)): Printed {
  const box = unionOfBoxes(words.map((word) => word.box));
  return { text, box, source: { page: page.number, box, ...readingOf(words) } };
}

export function readingOf(words: FormWord[]): Pick<FieldSource, 'read_by' | 'unsure'> {
  if (words.some(({ typed }) => typed)) return { read_by: 'form_field' };
  if (words.every(({ confidence }) => confidence === undefined)) return { read_by: 'text' };
  const unsure = words.some(({ confidence = 100 }) => confidence < MIN_CONFIDENCE);
  return { read_by: 'ocr', ...(unsure && { unsure }) };
}

/** The words of a line that a pattern matches. */
export function wordsMatching(line: Pick<FormLine, 'words' | 'text'>, pattern: RegExp): FormWord[] {
  const match = pattern.exec(line.text);
  if (!match) return [];
  let start = 0;
  return line.words.filter(({ text }) => {
    const overlaps = start < match.index + match[0].length && start + text.length > match.index;
    start += text.length + 1;
    return overlaps;
  });
}

export function middleOf({ box }: { box: Box }): number {
  return (box[1] + box[3]) / 2;
}

function typedWord({ text: value, box, isTicked }: Annotation): FormWord[] {
  const text = isTicked === undefined ? value : isTicked ? '☒' : '☐';
  const size = Math.min(10, box[3] - box[1]);
  const middle = box[3] - box[1] > 24 ? box[1] + size : middleOf({ box });
  const line: Box = [box[0] + 1, middle - size / 2, box[2] - 1, middle + size / 2];
  return text ? [{ text: text.replace(/\s+/g, ' '), box: line, size, typed: true }] : [];
}

/** Flattening a form may print a field's value and keep the field. */
function isPrintedAlready(typed: FormWord, printed: Word[]): boolean {
  const inside = printed.filter(
    (word) =>
      Math.abs(middleOf(word) - middleOf(typed)) < typed.size &&
      word.box[0] >= typed.box[0] - 3 &&
      word.box[2] <= typed.box[2] + 3,
  );
  return inside.some((word) => word.text === typed.text) || textOf(inside) === typed.text;
}

function withoutLeaders(word: Word): Word[] {
  if (!LEADER.test(word.text)) return /^[._…·]+$/.test(word.text) ? [] : [word];
  const step = (word.box[2] - word.box[0]) / word.text.length;
  let from = 0;
  return word.text.split(LEADER).flatMap((text): Word[] => {
    const start = word.text.indexOf(text, from);
    from = start + text.length;
    const box: Box = [word.box[0] + start * step, word.box[1], word.box[0] + from * step, word.box[3]];
    return text ? [{ ...word, text, box }] : [];
  });
}
