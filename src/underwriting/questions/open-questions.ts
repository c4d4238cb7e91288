import { compareText } from '../../ledger/collections.ts';
import { type Cents, cents } from '../../ledger/money.ts';
import type { Scope } from '../analytics/scope.ts';
import type { Measured } from '../analytics/screening.ts';
import type { Parsed } from '../book-data.ts';
import { sayCount } from '../phrasing.ts';
import type { Question, Range, Ranges } from '../schema/questions.ts';
import type { Screening } from '../schema/screening.ts';
import { type Doubt, doubtsIn, type Side } from './doubts.ts';
import { changeIn, type Shift, shifted, shiftFinder } from './what-if.ts';
import { type Worded, wordDoubt } from './wording.ts';

interface PricedDoubt extends Doubt, Worded {
  shifts: Record<Side, Shift>;
  effect: Cents;
}

export interface OpenQuestions {
  ranges: Ranges;
  questions: Question[];
  settled: boolean;
  condition: string | null;
}

/** Every mix of answers to this many of the largest questions is screened. The rest go one way or the other together. */
const TRIED_APART = 6;
const CLAUSES_IN_A_CONDITION = 2;

/** Puts a price on each doubt, and finds those that the screening rests on. */
export function openQuestions<Book extends Measured>(
  parsed: Parsed,
  analytics: Book,
  scope: Scope,
  screen: (analytics: Book) => Screening['result'],
): OpenQuestions {
  const doubts = priceDoubts(parsed, analytics, scope);
  const after = (shifts: readonly Shift[]): Book => (shifts.length > 0 ? shifted(analytics, scope, shifts) : analytics);
  const decisive = decisiveAmong(doubts, (shifts) => screen(after(shifts)));

  const extreme = (figure: 'revenue' | 'debt', sign: 1 | -1): Book =>
    after(
      doubts.map(({ shifts: { worse, better } }) =>
        sign * changeIn(figure, worse) > sign * changeIn(figure, better) ? worse : better,
      ),
    );
  const [revenue, debt] = (['revenue', 'debt'] as const).map((figure) => {
    const [low, high] = [extreme(figure, -1), extreme(figure, 1)];
    return (read: (book: Book) => Cents | null): Range => ({ low: read(low), high: read(high) });
  }) as [RangeOf<Book>, RangeOf<Book>];
  return {
    ranges: {
      true_revenue: revenue((book) => book.true_revenue),
      debt_payments: debt((book) => book.debt_payments),
      monthly_revenue: revenue((book) => book.monthly_average.true_revenue),
    },
    questions: doubts.map((doubt) => questionOf(doubt, decisive.includes(doubt))),
    settled: decisive.length === 0,
    condition: decisive.length === 0 ? null : conditionOf(screen(analytics), decisive),
  };
}

type RangeOf<Book> = (read: (book: Book) => Cents | null) => Range;

/** Largest effect first. A doubt that moves no figure is not worth a question. */
function priceDoubts(parsed: Parsed, { basis }: Measured, scope: Scope): PricedDoubt[] {
  const doubts = doubtsIn(parsed, scope);
  if (doubts.length === 0) return [];
  const shiftOf = shiftFinder(parsed, basis.revenue);
  const priced = doubts.map((doubt) => {
    const [worse, better] = [shiftOf(doubt, 'worse'), shiftOf(doubt, 'better')];
    const swing = (figure: 'revenue' | 'debt'): number => Math.abs(changeIn(figure, worse) - changeIn(figure, better));
    const effect = cents(swing('revenue') + swing('debt'));
    return { ...doubt, ...wordDoubt(doubt, scope.currency), shifts: { worse, better }, effect };
  });
  return priced.filter(({ effect }) => effect > 0).sort((a, b) => b.effect - a.effect || compareText(a.id, b.id));
}

/** A doubt is decisive if, for some answers to the others, its own answer changes the result. */
function decisiveAmong(doubts: readonly PricedDoubt[], resultOf: (shifts: Shift[]) => string): PricedDoubt[] {
  if (doubts.length === 0) return [];
  const bitOf = (index: number): number => 1 << Math.min(index, TRIED_APART);
  const results = Array.from({ length: 2 * bitOf(doubts.length - 1) }, (_, mix) =>
    resultOf(doubts.map(({ shifts }, index) => (mix & bitOf(index) ? shifts.better : shifts.worse))),
  );
  return doubts.filter((_, index) => results.some((result, mix) => result !== results[mix ^ bitOf(index)]));
}

function conditionOf(result: Screening['result'], decisive: readonly PricedDoubt[]): string {
  const telling = decisive.filter(({ assumed }) => (assumed === 'better') === (result === 'pass'));
  if (result === 'not_available' || telling.length === 0 || telling.length > CLAUSES_IN_A_CONDITION)
    return `depending on ${sayCount(decisive.length, 'open question')}`;
  const clauses = telling.map(({ clauses }) => clauses.better);
  return result === 'pass' ? `if ${clauses.join(' and ')}` : `unless ${clauses.join(', or ')}`;
}

function questionOf(doubt: PricedDoubt, decisive: boolean): Question {
  const { id, text, reason, rows, effect, yes, labels, assumed, corrections } = doubt;
  const sides: Side[] = yes === 'better' ? ['better', 'worse'] : ['worse', 'better'];
  return {
    id,
    text,
    reason,
    counterparty: rows[0]?.counterparty ?? null,
    transaction_ids: rows.map((row) => row.id),
    effect,
    decisive,
    answers: sides.map((side) => ({ label: labels[side], assumed: side === assumed, corrections: corrections[side] })),
  };
}
