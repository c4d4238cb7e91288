import type { Printed } from '../fields/form-page.ts';
import { bureausIn } from './bureaus.ts';
import type { CreditRow } from './credit-labels.ts';

const NAMES_A_SCORE = /score|\bfico\b|beacon/i;
const SCALE = /\b\d{1,3} ?(?:-|–|to|and) ?\d{3}\b|(?:\/|out of|above|below|over) ?\d{3}/g;
const BARE_NUMBER = /(?<![\d$,./(-])\d{1,3}(?![\d%/)+-]|[.,]\d)/g;
/** "702", "702 Good", "702 / 850". */
const DIAL = /^\d{3}(?: ?\/ ?\d{3})?(?: \(?(?:very )?(?:poor|fair|good|excellent|exceptional)\)?)?$/i;
/** The marks along a gauge. */
const GAUGE_MARKS = /^(?:250|300|850|900)$/;

/** Consumer scores run from 250 to 900, and business scores to 100. A range is the scale, not the score. */
export function parseScore(text: string, isBusiness: boolean): number | null {
  const numbers = (text.replace(SCALE, '').match(BARE_NUMBER) ?? []).map(Number);
  const consumer = numbers.find((number) => number >= 250 && number <= 900);
  const [first = Infinity] = numbers;
  return consumer ?? (isBusiness && first <= 100 && /^\d/.test(text) ? first : null);
}

/** Scores without a label of their own: in a sentence, beside a bureau's name, or in a dial near the word. */
export function unlabelledScores(rows: CreditRow[]): Printed[] {
  return rows.flatMap((row, index) => {
    const isNear = rows.slice(Math.max(0, index - 4), index + 3).some(({ text }) => NAMES_A_SCORE.test(text));
    if (!isNear || /average|range|percent|%/i.test(row.text.replace(/\(.*\)/, ''))) return [];
    const dials = row.pieces.filter(({ text }) => DIAL.test(text) && !GAUGE_MARKS.test(text));
    const sentences = row.pieces.filter(
      ({ text }) => text.length < 90 && (NAMES_A_SCORE.test(text) || bureausIn(text).length > 0),
    );
    return [...(dials.length === 1 ? dials : []), ...sentences];
  });
}
