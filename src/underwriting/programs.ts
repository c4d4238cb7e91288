import { z } from 'zod';
import { scopeOf } from './analytics/scope.ts';
import { screen } from './analytics/screening.ts';
import type { BookData } from './book-data.ts';
import { type BuyBoxRule, DEFAULT_PROGRAM, type Policy, type Program } from './policy.ts';
import { openQuestions, screenerFor } from './questions/open-questions.ts';
import { settlementShape } from './schema/questions.ts';
import { screeningSchema } from './schema/screening.ts';

type Limited = Pick<Program, 'buy_box' | 'max_holdback'>;

export const programFitSchema = z.object({
  program: z.string().describe('Its name'),
  ...screeningSchema.pick({ result: true, rules: true }).shape,
  ...settlementShape,
  exceptions: z.array(z.string()).describe('What stands against approving: unmet rules, and decisive questions'),
});
export type ProgramFit = z.infer<typeof programFitSchema>;

/** The default program first: it is the policy's own buy box. */
export function programsOf({ buy_box, max_holdback, pricing, programs }: Policy): [Program, ...Program[]] {
  return [{ name: DEFAULT_PROGRAM, buy_box, max_holdback, pricing }, ...programs];
}

export function fitPrograms(book: BookData, policy: Policy): ProgramFit[] {
  return programsOf(policy).map((program) => fitProgram(book, policy, program));
}

/** A question may be decisive for one program and not for another. */
export function fitProgram({ parsed, analytics }: BookData, policy: Policy, { name, buy_box }: Program): ProgramFit {
  const scope = scopeOf(parsed, analytics.basis.revenue);
  const { questions, settled, condition } = openQuestions(
    parsed,
    analytics,
    scope,
    screenerFor(buy_box, parsed, policy),
  );
  const { result, rules } = screen(buy_box, analytics, parsed);
  const exceptions = [
    ...rules.filter((rule) => rule.result !== 'pass').map(({ message }) => message),
    ...questions.filter(({ decisive }) => decisive).map(({ text }) => `A decisive question is open: ${text}`),
  ];
  return { program: name, result, rules, settled, condition, exceptions };
}

/** A maximum of nothing says "no other debt", which is a rule of its own and could limit no offer. */
function isHoldbackLimit({ metric, comparison, threshold }: BuyBoxRule): boolean {
  return metric === 'holdback' && comparison === 'at_most' && threshold >= 0.01 && threshold <= 1;
}

/** A program can state its limit on holdback twice: as `max_holdback`, and as a rule. */
export function statedHoldbackLimits({ buy_box, max_holdback }: Limited): number[] {
  return [max_holdback, ...buy_box.filter(isHoldbackLimit).map(({ threshold }) => threshold)];
}

/** Gives screening and offers one limit: this one, or else the lowest that is stated. */
export function withHoldbackLimit<Stated extends Limited>(
  program: Stated,
  limit = Math.min(...statedHoldbackLimits(program)),
): Stated {
  const buy_box = program.buy_box.map((rule) => (isHoldbackLimit(rule) ? { ...rule, threshold: limit } : rule));
  return { ...program, max_holdback: limit, buy_box };
}
