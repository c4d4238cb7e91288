import type { Figure } from '../messages.ts';
import { proseOf } from './markdown.ts';
import { kindOf, numbersIn, type WrittenNumber } from './numbers.ts';

/** Something that the model was shown, and did not write itself. */
export type Printed = Omit<NonNullable<Figure['source']>, 'line'> & { text: string };

interface Claim extends WrittenNumber {
  /** How far a printed number may lie from it. */
  tolerance: number;
}

const YEAR = /^(19|20)\d\d$/;
const HEADING_NUMBER = /(^|\n) *$/;
const HEDGE = /(\b(about|around|roughly|approx(imately|\.)?|nearly|almost|some|over|under|than)|[~≈])[ \\]*$/i;
const LINE_REACH = 120;
/** Allows for binary fractions. */
const EPSILON = 1e-9;

/** The figures that a Markdown text states, each traced to the first of `printed` that holds it. */
export async function traceFigures(
  markdown: string,
  printed: () => AsyncIterable<Printed>,
): Promise<Omit<Figure, 'part'>[]> {
  const claims = /\d/.test(markdown) ? claimsIn(proseOf(markdown)) : [];
  if (claims.length === 0) return [];
  const sources = new Map<Claim, Figure['source']>();
  for await (const { text, ...origin } of printed()) {
    for (const [claim, { offset }] of bestMatches(
      claims.filter((claim) => !sources.has(claim)),
      text,
    )) {
      sources.set(claim, { ...origin, line: lineAround(text, offset) });
    }
    if (sources.size === claims.length) break;
  }
  return claims.map((claim) => {
    const source = sources.get(claim) ?? null;
    return { text: claim.text, traced: source !== null, kind: kindOf(claim), offset: claim.offset, source };
  });
}

function claimsIn(prose: string): Claim[] {
  return [...numbersIn(prose)].flatMap((number) => {
    const before = prose.slice(Math.max(0, number.offset - 20), number.offset);
    const after = prose.slice(number.offset + number.text.length);
    const numbersAHeading = /^\d\d?$/.test(number.text) && HEADING_NUMBER.test(before) && /^[.)] /.test(after);
    if (YEAR.test(number.text) || numbersAHeading) return [];
    return [{ ...number, tolerance: toleranceOf(number, HEDGE.test(before)) }];
  });
}

/**
 * Half of the last digit shown. Zeros at the end of a whole amount count as rounding too, as far as its third digit,
 * or its second after a word such as “about”. A count is exact unless it has such a word.
 */
function toleranceOf(number: WrittenNumber, hedged: boolean): number {
  const { value, step, scaled } = number;
  const digitWorth = (place: number): number => 10 ** (Math.floor(Math.log10(value)) + 1 - place);
  if (value === 0) return step < 1 ? step / 2 : 0;
  if (scaled) return Math.min(step, digitWorth(2)) / 2;
  if (step < 1) return step / 2;
  if (kindOf(number) === 'number' && !hedged) return 0;
  const zeros = 10 ** (/0*$/.exec(String(value))?.[0].length ?? 0);
  return Math.max(1, Math.min(zeros, digitWorth(hedged ? 2 : 3))) / 2;
}

/** For each claim that the text bears out, the number in it that comes closest. */
function bestMatches(claims: Claim[], text: string): Map<Claim, { offset: number; distance: number }> {
  const best = new Map<Claim, { offset: number; distance: number }>();
  for (const number of numbersIn(text)) {
    for (const claim of claims) {
      const distance = distanceOf(claim, number);
      const within = best.get(claim)?.distance ?? claim.tolerance + EPSILON;
      if (distance < within) best.set(claim, { offset: number.offset, distance });
    }
  }
  return best;
}

function distanceOf(claim: Claim, printed: WrittenNumber): number {
  const direct = Math.abs(claim.value - printed.value);
  const kind = kindOf(claim);
  if (printed.unit === 'percent') return kind === 'percentage' ? direct : Infinity;
  if (printed.unit === 'money')
    return kind === 'amount' || (kind === 'number' && claim.value >= 100) ? direct : Infinity;
  // Ratios are printed as 0.125, and a whole number above 1 is no ratio.
  const mayBeRatio = printed.step < 1 || printed.value <= 1;
  if (kind === 'percentage' && mayBeRatio) return Math.min(direct, Math.abs(claim.value - printed.value * 100));
  // Exact sums are printed in cents.
  const mayBeCents = kind === 'amount' && printed.step === 1 && !Number.isInteger(claim.value) && claim.step === 0.01;
  return mayBeCents ? Math.min(direct, Math.abs(claim.value - printed.value / 100)) : direct;
}

function lineAround(text: string, offset: number): string {
  const before = text
    .slice(Math.max(0, offset - LINE_REACH), offset)
    .split('\n')
    .at(-1);
  const after = text.slice(offset, offset + LINE_REACH).split('\n')[0];
  return `${before}${after}`.replace(/^\p{Surrogate}|\p{Surrogate}$/gu, '').trim();
}
