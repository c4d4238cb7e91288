/**
 * The layout is worked out in one pass, by decisions that no arithmetic takes back. Another layout sets some of them aside,
 * for a statement that does not add up at first sight.
 */
export const ASSUMPTIONS = {
  heights: 'that the cells of a row are level',
  width: 'that the tables have no side bar',
  wording: 'that labels, notes and spacing mark which amounts are not transactions',
  openings: 'that each opening balance starts a statement',
  titles: 'that the titles name the columns',
};

export type Assumption = keyof typeof ASSUMPTIONS;

/** The assumptions that are set aside. */
export type Relaxed = ReadonlySet<Assumption>;

export const NONE_RELAXED: Relaxed = new Set();

/** Every way to set aside two or more of these, the fewest first. */
export function combinations(assumptions: Assumption[]): Relaxed[] {
  const all = Array.from(
    { length: 2 ** assumptions.length },
    (_, bits) => new Set(assumptions.filter((_, index) => bits & (1 << index))),
  );
  return all.filter(({ size }) => size > 1).sort((a, b) => a.size - b.size);
}
