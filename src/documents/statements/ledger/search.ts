/** One way in which a reading could differ, what that would add to its sum, and how unlikely it is. */
export interface Change {
  delta: number;
  cost: number;
  /** Changes to the same subject exclude each other. */
  subject: unknown;
}

export interface Fix<Kind extends Change> {
  changes: Kind[];
  cost: number;
  /** Other changes, hardly less likely, do the same. */
  rivalled: boolean;
}

/** At most so many combinations are tried. */
const BUDGET = 70_000;

/** The likeliest changes, at least one, whose deltas add up to `target`. */
export function findFix<Kind extends Change>(all: Kind[], target: number, maxChanges: number): Fix<Kind> | null {
  const options = all.filter(({ delta }) => delta !== 0);
  const depth = Math.min(maxChanges, affordableDepth(options.length));
  const chosen: Kind[] = [];
  const found: { changes: Kind[]; cost: number }[] = [];

  function extend(from: number, sum: number, cost: number): void {
    for (let index = from; index < options.length; index++) {
      const option = options[index];
      if (!option || chosen.some(({ subject }) => subject === option.subject)) continue;
      chosen.push(option);
      if (sum + option.delta === target) found.push({ changes: [...chosen], cost: cost + option.cost });
      else if (chosen.length < depth) extend(index + 1, sum + option.delta, cost + option.cost);
      chosen.pop();
    }
  }

  extend(0, 0, 0);
  const [best, second] = found.sort((a, b) => a.cost - b.cost);
  return best ? { ...best, rivalled: second !== undefined && second.cost - best.cost < 0.5 } : null;
}

function affordableDepth(count: number): number {
  let total = 0;
  let ofThisDepth = 1;
  for (let depth = 1; depth <= count; depth++) {
    ofThisDepth *= (count - depth + 1) / depth;
    total += ofThisDepth;
    if (total > BUDGET) return Math.max(1, depth - 1);
  }
  return count;
}
