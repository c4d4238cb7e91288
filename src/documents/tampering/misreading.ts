import { sumOf } from '../../ledger/money.ts';
import type { RowFacts, StatementFacts } from '../facts/statement-facts.ts';
import { linesOf } from '../sources/lines.ts';
import type { PageText } from '../sources/page-text.ts';
import { DATE_ORDER_DOUBT } from '../statements/audit/doubts.ts';
import { proofOf } from '../statements/scorer.ts';
import { centsIn, holdsAmount, liesAcross } from './evidence.ts';

const DATE = /(?<![\d.,])\d\d?[/-]\d\d?(?![\d.,])|\b\p{L}{3,9}\.? \d\d?\b(?![.,]\d)|\b\d\d?[ -]\p{L}{3}\b/u;

/** A gap smaller than this, in cents, is a lost digit. Nobody forges a statement for it. */
const LEAST_FORGERY = 100;
const FEW_BREAKS = 3;

/**
 * Whether a statement's gaps may be of our making. They are a sign of tampering only where the reader has no doubt,
 * most printed balances hold, and nothing on the pages accounts for the difference.
 */
export function mayBeMisread(statement: StatementFacts, pages: PageText[], others: StatementFacts[]): boolean {
  const { rows, doubts, discrepancy, opening_balance, closing_balance } = statement;
  const { checks, breaks } = proofOf(statement);
  const gap = Math.abs(discrepancy ?? 0);
  const isUnsound = doubts.some((doubt) => doubt !== DATE_ORDER_DOUBT) || (breaks > FEW_BREAKS && breaks > checks / 2);
  if (rows.length === 0 || isUnsound || (gap > 0 && gap < LEAST_FORGERY)) return true;
  const isSignOfBalance = [opening_balance, closing_balance].some((balance) => gap === 2 * Math.abs(balance ?? 0));
  const isCutOff = others.some(
    (other) => other !== statement && gap === Math.abs(sumOf(other.rows, ({ amount }) => amount)),
  );
  return gap > 0 && (isSignOfBalance || isCutOff || isExplainedByPages(gap, rows, pages));
}

/** Dated amounts that became no row add up to it, a run of rows would close it if turned round, or it totals others. */
function isExplainedByPages(gap: number, rows: RowFacts[], pages: PageText[]): boolean {
  // Round sums meet by chance, and are what a forger adds.
  if (gap % 100 === 0) return false;
  const unread = pages.flatMap((page) => {
    const boxes = rows.flatMap(({ place }) => (place.page === page.number && place.box ? [place.box] : []));
    return linesOf(page)
      .filter(({ text }) => DATE.test(text))
      .flatMap(({ words }) => words)
      .filter(({ text, box }) => holdsAmount(text) && !boxes.some((row) => liesAcross(box, row)))
      .map(({ text }) => centsIn(text));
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
