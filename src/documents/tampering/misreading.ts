import { linesOf } from '../sources/lines.ts';
import type { PageText } from '../sources/page-text.ts';
import type { StatementFacts } from '../statement-facts.ts';
import { holdsAmount, liesAcross } from './evidence.ts';

const DATE = /(?<![\d.,])\d\d?[/-]\d\d?(?![\d.,])|\b\p{L}{3,9}\.? \d\d?\b(?![.,]\d)|\b\d\d?[ -]\p{L}{3}\b/u;

/**
 * Whether the page itself accounts for the gap: dated amounts that became no row add up to it, a run of rows would
 * close it if turned round, or it is a row that totals others. A forger's gap is unlikely to be any of these.
 */
export function isGapOfOurMaking({ discrepancy, rows }: StatementFacts, pages: PageText[]): boolean {
  const gap = Math.abs(discrepancy ?? 0);
  // Round sums meet by chance, and are what a forger adds.
  if (gap % 100 === 0) return false;
  const unread = pages.flatMap((page) => {
    const boxes = rows.flatMap(({ place }) => (place.page === page.number && place.box ? [place.box] : []));
    return linesOf(page)
      .filter(({ text }) => DATE.test(text))
      .flatMap(({ words }) => words)
      .filter(({ text, box }) => holdsAmount(text) && !boxes.some((row) => liesAcross(box, row)))
      .map(({ text }) => Number(text.replace(/\D/g, '')));
  });
  const sizes = rows.map(({ amount }) => Math.abs(amount));
  const sides = [1, -1].map((sign) =>
    rows.map(({ amount }) => sign * amount).filter((size) => size > 0 && size !== gap),
  );
  const isTotalReadAsRow = sizes.includes(gap) && sides.some((side) => hasRunOf(gap, side));
  return hasRunOf(gap, unread) || hasRunOf(gap / 2, sizes) || isTotalReadAsRow;
}

function hasRunOf(sum: number, amounts: number[]): boolean {
  const totals = new Set([0]);
  let total = 0;
  for (const amount of amounts) {
    total += amount;
    if (totals.has(total - sum)) return true;
    totals.add(total);
  }
  return false;
}
