import type { LoadedBook } from '../../books/load-book.ts';
import type { OfferFigures } from '../../underwriting/pricing/offer.ts';
import { fitProgram } from '../../underwriting/programs.ts';
import { getProgram } from '../programs.ts';

/** What stands against approving the deal in this program, with this offer. */
export function exceptionsTo({ data, policy }: LoadedBook, program: string, offer: OfferFigures | null): string[] {
  const { rules, decisive_questions } = fitProgram(data, getProgram(policy, program));
  return [
    ...rules.filter(({ result }) => result !== 'pass').map(({ message }) => message),
    ...decisive_questions.map((text) => `A decisive question is open: ${text}`),
    ...(offer?.outside_program ?? []),
  ];
}
