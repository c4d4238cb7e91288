import type { Gap, PrintedCheck } from '../../facts/statement-facts.ts';
import type { Figure } from '../../tables/figures.ts';
import { placeOf } from '../../tables/token-lines.ts';
import { type Direction, describesRepayment, describesReversal, opposite } from '../../values/lexicon/directions.ts';
import { directionOfSection } from '../../values/lexicon/sections.ts';
import { overlap } from '../../values/tokenize.ts';
import type { CandidateLedger } from '../ledger/choose-ledger.ts';
import { amountOf, isIncluded, type Posting, signedBalance } from '../ledger/postings.ts';
import { sideOf } from '../ledger/rows.ts';
import { sideCheck } from './total-checks.ts';
import type { MoneyFormat } from './wording.ts';

const MAX_SUMMARY_LINES = 24;

/** The figures that stand between an opening and a closing balance, in their column or on their line. */
export function summaryOf({ opening, closing }: CandidateLedger, figures: Figure[]): Figure[] {
  const like = (chosen: Figure | null, from: number): Figure | undefined =>
    figures.find(
      ({ kind, token, line }) =>
        line.index >= from && kind === chosen?.kind && token.money.magnitude === chosen.token.money.magnitude,
    );
  const first = like(opening, 0);
  const last = first && like(closing, first.line.index);
  if (!first || !last || last.line.index - first.line.index > MAX_SUMMARY_LINES) return [];
  const between = figures.slice(figures.indexOf(first) + 1, figures.indexOf(last));
  return between.filter(({ token }) => first.line === last.line || overlap(token, first.token) > -first.line.size);
}

export function directionOfFigure({ label }: Figure, isDebt: boolean): Direction | null {
  const direction = directionOfSection(label);
  if (direction === 'payments') return isDebt ? 1 : -1;
  if (direction || !label.includes('interest')) return direction;
  return isDebt ? -1 : 1;
}

/** What a total of these rows might be: their net, or one direction's, by sign or by the side they are printed on. */
export function sumsOf(postings: Posting[], isDebt: boolean): number[] {
  const bySign = { 1: 0, '-1': 0 };
  const bySide = { 1: 0, '-1': 0 };
  for (const posting of postings) {
    bySign[posting.direction] += amountOf(posting);
    bySide[sideOf(posting.row, isDebt) ?? posting.direction] += amountOf(posting);
  }
  return [bySign[1] + bySign[-1], ...Object.values(bySign), ...Object.values(bySide)].map(Math.abs);
}

function sum(amounts: number[]): number {
  return amounts.reduce((a, b) => a + b, 0);
}

function amountsOfSide(summary: Figure[], side: Direction | null, isDebt: boolean): number[] {
  const amounts = summary
    .filter((figure) => directionOfFigure(figure, isDebt) === side)
    .map(({ token }) => token.money.magnitude);
  return amounts.filter(
    (amount, index) =>
      ![amounts.slice(index + 1), amounts.slice(0, index).reverse()].some((run) => sumsUpStart(amount, run)),
  );
}

/** Whether a line is the subtotal of two or more next to it. */
function sumsUpStart(amount: number, run: number[]): boolean {
  const filled = run.filter((other) => other !== 0);
  return filled.some((_, index) => index > 0 && sum(filled.slice(0, index + 1)) === amount);
}

/** One line of a summary may be the total of the others, and a summary may net reversals against what they reverse. */
export function sideAgrees(summary: Figure[], included: Posting[], isDebt: boolean, side: Direction | null): boolean {
  const lines = amountsOfSide(summary, side, isDebt);
  const sums = sumsOf(included, isDebt);
  if (sums.includes(sum(lines)) || sums.some((total) => total !== 0 && lines.includes(total))) return true;
  const reversals = included
    .filter(({ row: { entry }, direction }) =>
      isDebt ? direction === 1 && !describesRepayment(entry.description) : describesReversal(entry.description),
    )
    .map(({ row }) => row.magnitude);
  return [...reversals, sum(reversals)].some((netted) => sums.includes(sum(lines) + netted));
}

/** The money in and the money out of a summary, where it is clear that the summary was understood. */
export function summaryGaps(summary: Figure[], included: Posting[], isDebt: boolean, money: MoneyFormat): Gap[] {
  if (amountsOfSide(summary, null, isDebt).some((amount) => amount !== 0)) return [];
  const excess = (side: Direction): number => sum(amountsOfSide(summary, side, isDebt)) - movedTo(included, side);
  return ([1, -1] as const).flatMap((side): Gap[] => {
    const first = summary.find((figure) => directionOfFigure(figure, isDebt) === side);
    if (!first || sideAgrees(summary, included, isDebt, side)) return [];
    // Rows that cancel each other out leave the closing balance as it is, and both sides off by the same.
    if (excess(1) !== excess(-1) && !sideAgrees(summary, included, isDebt, opposite(side))) return [];
    const failed = sideCheck(first, side, sum(amountsOfSide(summary, side, isDebt)), movedTo(included, side));
    const message = `The summary on page ${first.line.page.number} gives ${money(failed.printed)} of money ${side === 1 ? 'in' : 'out'}, but the rows add up to ${money(failed.read)}.`;
    return [{ check: 'total', message, place: placeOf(first.line), failed }];
  });
}

/** The sides of a summary that the rows agree with, if it accounts for the whole change in the balance. */
export function passedSides(reading: CandidateLedger, summary: Figure[], isDebt: boolean): PrintedCheck[] {
  const { opening, closing, convention, ledger } = reading;
  if (!opening || !closing) return [];
  const printed = (side: Direction): number => sum(amountsOfSide(summary, side, isDebt));
  const change = signedBalance(closing.token, convention.owed) - signedBalance(opening.token, convention.owed);
  if (printed(1) - printed(-1) !== change) return [];
  return ([1, -1] as const).flatMap((side) => {
    const first = summary.find((figure) => directionOfFigure(figure, isDebt) === side);
    const read = movedTo(ledger.postings.filter(isIncluded), side);
    return first && read === printed(side) ? [sideCheck(first, side, read, read)] : [];
  });
}

function movedTo(postings: Posting[], side: Direction): number {
  return sum(postings.filter(({ direction }) => direction === side).map(({ row }) => row.magnitude));
}
