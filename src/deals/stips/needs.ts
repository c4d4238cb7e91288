import { z } from 'zod';
import { searchWords } from '../../books/listing/search-terms.ts';
import { calendarDateSchema } from '../../ledger/dates.ts';
import type { BookData, BookDocument } from '../../underwriting/book-data.ts';
import { coveredDays, daysOf } from '../../underwriting/periods.ts';

const id = z.string().max(100);

export const needSchema = z
  .discriminatedUnion('type', [
    z.object({ type: z.literal('period'), account_id: id, start: calendarDateSchema, end: calendarDateSchema }),
    z.object({ type: z.literal('full_months'), count: z.int().min(1).max(120) }),
    z.object({ type: z.literal('later_months'), after: calendarDateSchema }),
    z.object({ type: z.literal('account'), last4: z.string().max(4) }),
    z.object({ type: z.literal('document'), kind: z.enum(['application', 'credit_report', 'tax_return']) }),
    z.object({ type: z.literal('replacement'), document_id: id }),
    z.object({ type: z.literal('payoff_letter'), lender: z.string().max(200) }),
    z.object({ type: z.literal('answer'), question_id: id }),
  ])
  .describe('What the Book must show for the stip to be ticked off by itself');
export type Need = z.infer<typeof needSchema>;

const PAYOFF_WORDS = /\b(pay ?off|zero balance|balance letter|zbl)\b/;

/** Whether the Book now shows what was needed. `added` are the documents that came after the stip was made. */
export function hasArrived(need: Need, data: BookData, added: BookDocument[]): boolean {
  const { parsed, analytics } = data;
  const counted = parsed.documents.filter(isCounted);
  switch (need.type) {
    case 'period':
      return isCovered(need, data);
    case 'full_months':
      return analytics.monthly_average.months >= need.count;
    case 'later_months':
      return (
        (analytics.basis.period_end ?? '') > need.after &&
        !analytics.red_flags.some(({ code }) => code === 'out_of_date')
      );
    case 'account':
      return parsed.accounts.some(({ last4, excluded }) => last4 === need.last4 && !excluded);
    case 'document':
      return counted.some(({ kind }) => kind === need.kind);
    case 'replacement': {
      const isSound = (document: BookDocument): boolean => document.status === 'read' && !troubleWith(document, data);
      const original = parsed.documents.find(({ id, excluded }) => id === need.document_id && !excluded);
      return original ? isSound(original) : added.filter(isCounted).some(isSound);
    }
    case 'payoff_letter': {
      const [lender = ''] = searchWords(need.lender);
      const names = added.filter(isCounted).map(({ name }) => searchWords(name));
      return names.some((words) => words.includes(lender) && PAYOFF_WORDS.test(words.join(' ')));
    }
    case 'answer':
      return analytics.true_revenue !== null && !analytics.questions.some(({ id }) => id === need.question_id);
  }
}

/** Why the file is of no use as it is. */
export function troubleWith(document: BookDocument, { parsed }: BookData): 'locked' | 'unreadable' | 'at_risk' | null {
  if (document.needs === 'password') return 'locked';
  if (document.status === 'failed' && !document.needs) return 'unreadable';
  const risk = parsed.tampering.find(({ document_id }) => document_id === document.id)?.risk;
  return risk === 'high' || risk === 'medium' ? 'at_risk' : null;
}

function isCounted({ excluded, status }: BookDocument): boolean {
  return !excluded && status !== 'failed';
}

/** A download shows no trace of the quiet days at its ends, so a statement that prints no period may fall short. */
const QUIET_DAYS = 7;

function isCovered({ account_id, start, end }: Extract<Need, { type: 'period' }>, { parsed }: BookData): boolean {
  const statements = parsed.accounts
    .find(({ id }) => id === account_id)
    ?.statements.filter(({ excluded }) => !excluded);
  const covered = coveredDays(statements ?? []);
  const days = daysOf({ period_start: start, period_end: end });
  const uncovered = days.filter((day) => !covered.has(day)).length;
  const isStillMissing = parsed.warnings.some(
    ({ account_id: other, missing }) => other === account_id && missing && missing.start <= end && missing.end >= start,
  );
  return !isStillMissing && uncovered < days.length && uncovered <= QUIET_DAYS;
}
