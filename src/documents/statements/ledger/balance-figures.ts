import { groupBy } from '../../../common/collections.ts';
import { asOverdrawn, type Figure } from '../../tables/figures.ts';
import { kindOfLabel } from '../../values/lexicon/labels.ts';
import { directionOfSection } from '../../values/lexicon/sections.ts';
import { overlap } from '../../values/tokenize.ts';
import type { Row } from './rows.ts';

/** A figure that may be the opening or the closing balance. The lower its cost, the more plainly it says so. */
export interface BalanceCandidate {
  figure: Figure;
  cost: number;
}

export interface BalanceCandidates {
  openings: BalanceCandidate[];
  closings: BalanceCandidate[];
}

/** From this cost on, a figure counts only where the rows bear it out. */
export const UNLABELLED = 2;
const MAX_CANDIDATES = 6;

/** `listed` are the figures of overviews that list several accounts. */
export function balanceCandidates(
  figures: Figure[],
  listed: Figure[],
  rows: Row[],
  isDebt: boolean,
): BalanceCandidates {
  const lineIndexes = rows.filter((row) => !row.aside).map((row) => row.entry.line.index);
  const firstRow = lineIndexes.reduce((a, b) => Math.min(a, b), Infinity);
  const lastRow = lineIndexes.reduce((a, b) => Math.max(a, b), -1);
  const isNewestFirst = (rows[0]?.date ?? '') > (rows.findLast((row) => row.table === rows[0]?.table)?.date ?? '');
  const own = figures
    .filter((figure) => !figure.listed)
    .flatMap((figure) => (!isDebt && standsAmongDebits(figure, rows) ? [figure, asOverdrawn(figure)] : figure));
  const outside = own.filter(({ line }) => line.index < firstRow || line.index > lastRow);
  const forward = (before: boolean): Figure[] =>
    outside.filter(({ kind, line }) => kind === 'forward' && line.index < firstRow === before);
  // A card's last total is often what is owed.
  const vague = own.filter(
    ({ kind, line }) =>
      kind === 'balance' || kind === 'current' || (isDebt && kind === 'total' && line.index > lastRow),
  );
  const ofKind = (from: Figure[], kind: Figure['kind']): Figure[] => from.filter((figure) => figure.kind === kind);
  // One label may stand before several amounts: two currencies, or the totals of columns and then the balance.
  const beside = (kind: Figure['kind']): Figure[] => vague.filter(({ label }) => kindOfLabel(label) === kind);
  const isLabelled = ofKind(own, 'opening').length > 0 && ofKind(own, 'closing').length > 0;
  const unknown = isLabelled ? [] : unknownFigures(outside, rows);
  return {
    openings: ranked([
      ofKind(own, 'opening'),
      [...forward(!isNewestFirst), ...beside('opening')],
      ofKind(vague, 'balance'),
      ofKind(listed, 'opening'),
      unknown,
    ]),
    closings: ranked([
      ofKind(own, 'closing'),
      [...forward(isNewestFirst).reverse(), ...beside('closing')],
      vague.toReversed(),
      ofKind(listed, 'closing'),
      unknown,
    ]),
  };
}

/**
 * Where a label is not understood, a figure that the rows lead to exactly is the balance. Money in and money out
 * differ by the same, so no sum of rows may serve. Like those of an overview, they never justify a change of signs.
 */
function unknownFigures(figures: Figure[], rows: Row[]): Figure[] {
  if (rows.length < 2 || rows.some((row) => row.balance)) return [];
  const sumsBy = (keyOf: (row: Row) => unknown): number[] =>
    [...groupBy(rows, keyOf).values()].map((own) => own.reduce((sum, row) => sum + row.magnitude, 0));
  const sums = [
    ...sumsBy(() => 0),
    ...sumsBy(({ entry }) => `${entry.column} ${entry.amount?.money.mark}`),
    ...sumsBy((row) => row.table),
  ];
  return figures
    .filter(({ kind, label }) => (kind === 'other' || kind === 'total') && directionOfSection(label) === null)
    .filter(({ token }) => !sums.includes(token.money.magnitude))
    .map((figure) => ({ ...figure, listed: true }));
}

/** Vaguer figures are no way out when the plainly labelled ones fail to add up. */
function ranked(tiers: Figure[][]): BalanceCandidate[] {
  const usable = tiers[0]?.length ? tiers.slice(0, UNLABELLED) : tiers;
  const seen = new Set<string>();
  const candidates = usable.flatMap((figures, cost) =>
    figures.flatMap((figure) => {
      const key = `${figure.token.money.magnitude} ${figure.token.money.mark}`;
      if (seen.has(key)) return [];
      seen.add(key);
      return [{ figure, cost }];
    }),
  );
  return candidates.length > 2 * MAX_CANDIDATES
    ? [...candidates.slice(0, MAX_CANDIDATES), ...candidates.slice(-MAX_CANDIDATES)]
    : candidates;
}

/** Without a column for balances, an overdrawn one is printed in the column for money out. */
function standsAmongDebits({ kind, token }: Figure, rows: Row[]): boolean {
  if (kind === 'other' || kind === 'total' || token.money.mark !== 'none' || rows.some((row) => row.balance))
    return false;
  return rows.some(({ entry }) => entry.column === 'out' && entry.amount && overlap(entry.amount, token) > 0);
}
