import { total } from '../../common/arithmetic.ts';
import { best, groupBy } from '../../common/collections.ts';
import type { Transaction } from '../schema/ledger.ts';
import { type Category, DEFAULT_CATEGORIES, type Tag } from '../schema/tags.ts';
import { type Clue, type Entry, type Lender, WEIGHTS } from './entry.ts';

export interface Verdict {
  tag: Tag;
  category: Category;
  reason: string;
  /** Undefined leaves it to the row's stream. */
  counterparty: string | null | undefined;
  lender: Lender | undefined;
  tagged_by: Transaction['tagged_by'];
  rival: { tag: Tag; reason: string } | null;
}

const SETTLING_LEAD = WEIGHTS.likely;
/** The tags that the revenue and debt figures count. */
const COUNTED: readonly Tag[] = ['revenue', 'loan_payment', 'returned_deposit'];

const verdicts = new WeakMap<readonly Clue[], Verdict>();

/** What the clues so far come to. Evidence may ask this of other rows; the last answer is the row's tag. */
export function verdictOn({ clues }: Pick<Entry, 'clues'>): Verdict {
  const verdict = verdicts.get(clues) ?? weigh(clues);
  verdicts.set(clues, verdict);
  return verdict;
}

function weigh(all: readonly Clue[]): Verdict {
  const byTag = groupBy(
    all.filter(({ source }) => source !== 'model'),
    ({ tag }) => tag,
  );
  const cases = [...byTag].map(([tag, clues]) => ({
    tag,
    clues,
    proven: scoreOf(clues.filter(({ isSuspicion }) => !isSuspicion)),
    possible: scoreOf(clues),
  }));
  type Case = (typeof cases)[number];
  // The presumption is the first clue, so it wins a tie.
  const leader = best(cases, ({ proven }) => proven) as Case;
  const close = cases.filter((each) => each !== leader && leader.proven - each.possible < SETTLING_LEAD);
  const rival = best(close, ({ tag, possible }) => possible + (COUNTED.includes(tag) ? WEIGHTS.saved : 0));

  // A model can tip an open question, but never close it.
  const view = all.find(({ source, tag }) => source === 'model' && tag === rival?.tag);
  if (rival && view && rival.proven + view.weight > leader.proven)
    return { ...verdictOf(rival.tag, [...rival.clues, view], leader), reason: view.reason, tagged_by: 'model' };
  return verdictOf(leader.tag, leader.clues, rival);
}

function scoreOf(clues: readonly Clue[]): number {
  const bySource = [...groupBy(clues, ({ source }) => source).values()];
  return total(bySource.map((own) => Math.max(...own.map(({ weight }) => weight))));
}

function mostTelling(clues: readonly Clue[]): Clue | undefined {
  return best(clues, ({ source, weight }) => (source === 'presumption' ? 0 : weight));
}

function verdictOf(tag: Tag, clues: readonly Clue[], rival?: { tag: Tag; clues: readonly Clue[] }): Verdict {
  const { reason, source } = mostTelling(clues) as Clue;
  const category = mostTelling(clues.filter((clue) => clue.category))?.category ?? DEFAULT_CATEGORIES[tag];
  // Later evidence knows more of the Book, so it has the last word on who the party is.
  const lender = clues.findLast((clue) => clue.lender)?.lender;
  return {
    tag,
    category: tag === 'expense' && rival?.tag === 'loan_payment' ? 'possible_debt' : category,
    reason,
    counterparty: lender?.name ?? mostTelling(clues.filter((clue) => clue.counterparty !== undefined))?.counterparty,
    lender,
    tagged_by: source === 'saved_rule' ? 'saved_rule' : 'built_in_rule',
    rival: rival ? { tag: rival.tag, reason: (mostTelling(rival.clues) as Clue).reason } : null,
  };
}

export function leansTo(entry: Entry, tag: Tag): boolean {
  return verdictOn(entry).tag === tag;
}
