import type { Figure } from '../layout/figures.ts';
import type { Row } from './postings.ts';

/** A figure that may be the opening or the closing balance. The lower its cost, the more plainly it says so. */
export interface Candidate {
  figure: Figure;
  cost: number;
}

export interface BalanceCandidates {
  openings: Candidate[];
  closings: Candidate[];
}

/** From this cost on, a figure counts only where the rows bear it out. */
export const UNLABELLED = 2;
const MAX_CANDIDATES = 6;

/** `listed` are the figures of overviews that list several accounts. */
export function balanceCandidates(figures: Figure[], listed: Figure[], rows: Row[]): BalanceCandidates {
  const lineIndexes = rows.filter((row) => !row.aside).map((row) => row.entry.line.index);
  const firstRow = lineIndexes.reduce((a, b) => Math.min(a, b), Infinity);
  const lastRow = lineIndexes.reduce((a, b) => Math.max(a, b), -1);
  const isNewestFirst = (rows[0]?.date ?? '') > (rows.findLast((row) => row.table === rows[0]?.table)?.date ?? '');
  const own = figures.filter((figure) => !figure.listed);
  const outside = own.filter(({ line }) => line.index < firstRow || line.index > lastRow);
  const forward = (before: boolean): Figure[] =>
    outside.filter(({ kind, line }) => kind === 'forward' && line.index < firstRow === before);
  const vague = own.filter(({ kind }) => kind === 'balance' || kind === 'current');
  const ofKind = (from: Figure[], kind: Figure['kind']): Figure[] => from.filter((figure) => figure.kind === kind);
  return {
    openings: ranked([
      ofKind(own, 'opening'),
      forward(!isNewestFirst),
      ofKind(vague, 'balance'),
      ofKind(listed, 'opening'),
    ]),
    closings: ranked([
      ofKind(own, 'closing'),
      forward(isNewestFirst).reverse(),
      vague.reverse(),
      ofKind(listed, 'closing'),
    ]),
  };
}

/** Vaguer figures are no way out when the plainly labelled ones fail to add up. */
function ranked(tiers: Figure[][]): Candidate[] {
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
