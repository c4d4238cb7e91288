// A made-up row can close any gap, so sums alone do not prove a model. Each of its figures needs ink on the page.

import { dateParts } from '../../../ledger/dates.ts';
import type { Cents } from '../../../ledger/money.ts';
import { type Box, unionOfBoxes } from '../../facts/source.ts';
import type { RowFacts } from '../../facts/statement-facts.ts';
import { type Line, linesOf } from '../../sources/lines.ts';
import { digitsOf, isDate, isMostlyDigits } from '../../sources/ocr/figures.ts';
import { editDistance } from '../../sources/ocr/spelling.ts';
import type { PlainPage, PlainWord } from '../../sources/plain-pages.ts';

/** From this confidence up, OCR's word is taken over the model's. */
const FIRMLY_READ = 80;

export interface Witnesses {
  /** Finds the line that prints a row, and spends its amount, so that no other row can claim it. */
  claim(row: RowFacts, match: 'exact' | 'near'): Box | null;
  prints(amount: Cents): boolean;
  /** Whether this amount is in the text of the page, or OCR read it firmly. */
  printsFirmly(amount: Cents, page?: number): boolean;
}

export function witnessesOn(pages: PlainPage[]): Witnesses {
  const spent = new Set<PlainWord>();
  const linesOn = (page?: number): Line[][] =>
    pages.filter(({ number }) => page === undefined || number === page).map(linesOf);
  const wordsOn = (page?: number): PlainWord[] => linesOn(page).flatMap((lines) => lines.flatMap(({ words }) => words));

  return {
    claim(row, match) {
      const [lines = []] = linesOn(row.place.page);
      const agrees = match === 'exact' ? isExactly : mayBe;
      for (const [index, line] of lines.entries()) {
        const word = line.words.find((candidate) => !spent.has(candidate) && agrees(candidate, row.amount));
        if (!word || !describes(lines, index, row)) continue;
        spent.add(word);
        return unionOfBoxes(line.words.map((each: PlainWord) => each.displayed ?? each.box));
      }
      return null;
    },
    prints: (amount) => wordsOn().some((word) => isExactly(word, amount) || mayBe(word, amount)),
    printsFirmly: (amount, page) => wordsOn(page).some((word) => isFirm(word) && isExactly(word, amount)),
  };
}

function isFirm({ confidence = 100 }: PlainWord): boolean {
  return confidence >= FIRMLY_READ;
}

function isExactly({ text }: PlainWord, amount: Cents): boolean {
  if (!isMostlyDigits(text.replace(/[CD]R$/, '')) || isDate(text)) return false;
  const hasCents = /[.,]\d\d\D*$/.test(text);
  return Number(digitsOf(text)) * (hasCents ? 1 : 100) === Math.abs(amount);
}

/** A word that OCR was unsure of, and of which it got most digits the same. */
function mayBe(word: PlainWord, amount: Cents): boolean {
  if (isFirm(word) || isDate(word.text)) return false;
  const wanted = String(Math.abs(amount)).padStart(3, '0');
  return editDistance(digitsOf(word.text), wanted) <= (wanted.length >= 5 ? 2 : 1);
}

/** The amount must stand in this row, and not in a total or another row that happens to equal it. */
function describes(lines: Line[], index: number, row: RowFacts): boolean {
  const { words, text } = lines[index] as Line;
  const day = dateParts(row.date).day;
  const dates = words.filter((word) => isFirm(word) && isDate(word.text));
  const hasDay = (printed: string): boolean => (printed.match(/\d+/g) ?? []).map(Number).includes(day);
  if (dates.length > 0 && !dates.some((date) => hasDay(date.text))) return false;
  if (
    dates.length === 0 &&
    /^\W*((sub)?totals?|(beginning|opening|ending|closing|new|previous) balance)\b/i.test(text)
  ) {
    return false;
  }
  const nearby = termsOf(
    lines
      .slice(Math.max(0, index - 1), index + 2)
      .map((line) => line.text)
      .join(' '),
  );
  const terms = termsOf(row.description);
  const found = terms.filter((term) => nearby.some((printed) => editDistance(printed, term) <= term.length / 4));
  return terms.length === 0 ? dates.length > 0 : found.length >= Math.min(3, terms.length / 2);
}

function termsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\d]{3,40}/gu) ?? [];
}
