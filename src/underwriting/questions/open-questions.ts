import { best, compareText } from '../../common/collections.ts';
import { type Cents, cents } from '../../ledger/money.ts';
import { sayCount } from '../../ledger/phrasing.ts';
import type { Scope } from '../analytics/scope.ts';
import { type Screened, screen } from '../analytics/screening.ts';
import type { Parsed } from '../book-data.ts';
import type { BuyBoxRule, Policy } from '../policy.ts';
import type { Question, Ranges } from '../schema/questions.ts';
import type { RedFlag, Screening } from '../schema/screening.ts';
import { type Doubt, doubtsIn, type Side } from './doubts.ts';
import { changeIn, flagsAfter, type Shift, shifted, shiftFinder } from './what-if.ts';
import { type Worded, wordDoubt } from './wording.ts';

type Result = Screening['result'];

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

/** The flags that an answer can raise or clear. */
const FLAGS_FROM_TAGS: readonly string[] = [
  'recent_funding',
  'stacking',
  'stopped_payments',
  'returned_debt_payments',
  'lowered_payment',
  'possible_debt',
  'debt_settlement',
  'missing_account',
  'falling_revenue',
  'large_deposit',
] satisfies RedFlag['code'][];

/** The screening's result on the figures as they would be after some answers. */
export type Screener = (figures: Screened, shifts: readonly Shift[]) => Result;

export function screenerFor(rules: readonly BuyBoxRule[], parsed: Parsed, policy: Policy): Screener {
  const readsFlags = rules.some(({ values }) => values?.some((value) => FLAGS_FROM_TAGS.includes(value)));
  return (figures, shifts) => {
    const red_flags = readsFlags && shifts.length > 0 ? flagsAfter(parsed, figures, policy, shifts) : figures.red_flags;
    return screen(rules, { ...figures, red_flags }, parsed).result;
  };
}

/** Puts a price on each doubt, and finds those that the screening rests on. */
export function openQuestions(parsed: Parsed, analytics: Screened, scope: Scope, resultOf: Screener): OpenQuestions {
  const doubts = priceDoubts(parsed, analytics, scope);
  const after = (shifts: readonly Shift[]): Screened =>
    shifts.length > 0 ? shifted(analytics, scope, shifts) : analytics;
  const result = resultOf(analytics, []);
  const decisive = decisiveAmong(doubts, result, (shifts) => resultOf(after(shifts), shifts));
  return {
    ranges: rangesOf(doubts, after),
    questions: doubts.map((doubt) => questionOf(doubt, decisive.includes(doubt))),
    settled: decisive.length === 0,
    condition: decisive.length === 0 ? null : conditionOf(result, decisive),
  };
}

function rangesOf(doubts: readonly PricedDoubt[], after: (shifts: Shift[]) => Screened): Ranges {
  const extreme = (figure: 'revenue' | 'debt', sign: 1 | -1): Screened =>
    after(
      doubts.map(
        ({ shifts }) => best([shifts.worse, shifts.better], (shift) => sign * changeIn(figure, shift)) as Shift,
      ),
    );
  const [poorest, richest] = [extreme('revenue', -1), extreme('revenue', 1)];
  return {
    true_revenue: { low: poorest.true_revenue, high: richest.true_revenue },
    debt_payments: { low: extreme('debt', -1).debt_payments, high: extreme('debt', 1).debt_payments },
    monthly_revenue: { low: poorest.monthly_average.true_revenue, high: richest.monthly_average.true_revenue },
  };
}

/** Largest effect first. A doubt that moves no figure is not worth a question. */
function priceDoubts(parsed: Parsed, { basis }: Screened, scope: Scope): PricedDoubt[] {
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
function decisiveAmong(
  doubts: readonly PricedDoubt[],
  now: Result,
  resultOf: (shifts: Shift[]) => Result,
): PricedDoubt[] {
  if (doubts.length === 0) return [];
  const bitOf = (index: number): number => 1 << Math.min(index, TRIED_APART);
  const results = Array.from({ length: 2 * bitOf(doubts.length - 1) }, (_, mix) =>
    resultOf(doubts.map(({ shifts }, index) => (mix & bitOf(index) ? shifts.better : shifts.worse))),
  );
  const decisive = doubts.filter((_, index) => results.some((result, mix) => result !== results[mix ^ bitOf(index)]));
  // A rule may fail a Book for having a doubt at all, which either answer ends.
  return decisive.length === 0 && results[0] !== now ? [...doubts] : decisive;
}

function conditionOf(result: Result, decisive: readonly PricedDoubt[]): string {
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
