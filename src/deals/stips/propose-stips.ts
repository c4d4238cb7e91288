import { z } from 'zod';
import { daysBetween } from '../../ledger/dates.ts';
import { sayCount, sayDate, sayPeriod } from '../../ledger/phrasing.ts';
import type { BookData, ScreeningMetric } from '../../underwriting/book-data.ts';
import type { ListedOffer } from '../offers/offers.ts';
import { needSchema, troubleWith } from './needs.ts';

export const proposedStipSchema = z.object({
  text: z.string().describe('As the broker will read it'),
  reason: z.string().describe('For the underwriter. It is never sent'),
  need: needSchema,
});
export type ProposedStip = z.infer<typeof proposedStipSchema>;

const DAYS_A_MONTH = 30;
const DEBT_METRICS: ScreeningMetric[] = ['active_positions', 'active_advances', 'holdback'];

/** What to ask for: whatever is missing from the Book, or could turn its verdict. */
export function proposeStips(data: BookData, offers: ListedOffer[]): ProposedStip[] {
  const finders = [
    missingPeriods,
    laterMonths,
    moreMonths,
    otherAccounts,
    replacements,
    missingForms,
    answers,
    payoffLetters,
  ];
  return [...finders.flatMap((find) => find(data)), ...offers.flatMap(offerPayoffLetters)];
}

function missingPeriods({ parsed }: BookData): ProposedStip[] {
  return parsed.warnings.flatMap(({ missing, account_id }) => {
    const account = parsed.accounts.find(({ id, excluded }) => id === account_id && !excluded);
    if (!missing || !account) return [];
    return {
      text: `The statement of ${account.label} for ${sayPeriod(missing.start, missing.end)}`,
      reason: 'No statement covers these days.',
      need: { type: 'period', account_id: account.id, ...missing },
    };
  });
}

function laterMonths({ analytics }: BookData): ProposedStip[] {
  const after = analytics.basis.period_end;
  const flag = analytics.red_flags.find(({ code }) => code === 'out_of_date');
  if (!flag || !after) return [];
  return [
    {
      text: `Every bank statement after ${sayDate(after)}`,
      reason: flag.message,
      need: { type: 'later_months', after },
    },
  ];
}

function moreMonths({ parsed, analytics }: BookData): ProposedStip[] {
  const rule = analytics.screening.rules.find(
    ({ metric, comparison, result }) => metric === 'full_months' && comparison === 'at_least' && result !== 'pass',
  );
  const gapDays = parsed.warnings.flatMap(({ missing }) =>
    missing ? daysBetween(missing.start, missing.end) + 1 : [],
  );
  // The months that are asked for by name may be enough.
  const expected = analytics.monthly_average.months + Math.round(Math.max(0, ...gapDays) / DAYS_A_MONTH);
  const count = Math.ceil(rule?.threshold ?? 0);
  if (!rule || expected >= count) return [];
  const text = `Bank statements for the last ${sayCount(count, 'full month')}`;
  return [{ text, reason: rule.message, need: { type: 'full_months', count } }];
}

function otherAccounts({ analytics }: BookData): ProposedStip[] {
  const { period_start, period_end } = analytics.basis;
  const period = period_start && period_end ? ` for ${sayPeriod(period_start, period_end)}` : '';
  return analytics.red_flags.flatMap(({ code, title, message }) => {
    const last4 = code === 'missing_account' && /\d{3,4}$/.exec(title)?.[0];
    if (!last4) return [];
    return {
      text: `Statements of the account ending ${last4}${period}`,
      reason: message,
      need: { type: 'account', last4 },
    };
  });
}

// A request never says that a file is suspected: that would tell a forger what to mend.
const REPLACEMENTS = {
  locked: { ask: 'The password for, or an unlocked copy of,', reason: 'The file is locked.' },
  unreadable: { ask: 'A new copy of', reason: 'The file could not be read.' },
  at_risk: { ask: 'The original PDF, as it was issued, of', reason: 'The file shows signs of tampering.' },
};

function replacements(data: BookData): ProposedStip[] {
  return data.parsed.documents.flatMap((document) => {
    const trouble = !document.excluded && troubleWith(document, data);
    if (!trouble) return [];
    const { ask, reason } = REPLACEMENTS[trouble];
    return { text: `${ask} “${document.name}”`, reason, need: { type: 'replacement', document_id: document.id } };
  });
}

const FORMS = [
  { kind: 'application', text: 'A signed application', metrics: ['months_in_business', 'state', 'industry'] },
  { kind: 'credit_report', text: 'The owner’s credit report', metrics: ['credit_score'] },
] as const;

function missingForms({ parsed, analytics }: BookData): ProposedStip[] {
  const unknown = analytics.screening.rules.filter(({ result }) => result === 'not_available');
  return FORMS.flatMap(({ kind, text, metrics }) => {
    const rule = unknown.find(({ metric }) => metrics.some((each) => each === metric));
    const isHeld = parsed.documents.some((document) => document.kind === kind && !document.excluded);
    return rule && !isHeld ? { text, reason: rule.message, need: { type: 'document', kind } } : [];
  });
}

function answers({ analytics }: BookData): ProposedStip[] {
  return analytics.questions
    .filter(({ decisive }) => decisive)
    .map(({ id, text }) => ({
      text: `${text} Please send a document that confirms your answer.`,
      reason: 'The answer could change the verdict.',
      need: { type: 'answer', question_id: id },
    }));
}

function payoffLetters({ parsed, analytics }: BookData): ProposedStip[] {
  const failed = analytics.screening.rules.find(
    ({ metric, result }) => result === 'fail' && DEBT_METRICS.includes(metric),
  );
  return parsed.positions.flatMap(({ lender, type, status, excluded }) => {
    if (excluded || type !== 'mca') return [];
    if (status === 'stopped') return payoffLetter(lender, 'Its payments stopped with no sign of a payoff.');
    return status === 'active' && failed ? payoffLetter(lender, failed.message) : [];
  });
}

function offerPayoffLetters({ status, number, payoffs }: ListedOffer): ProposedStip[] {
  if (status !== 'saved' && status !== 'sent') return [];
  return payoffs.map(({ lender }) => payoffLetter(lender, `Offer ${number} pays it off.`));
}

function payoffLetter(lender: string, reason: string): ProposedStip {
  return { text: `A payoff or zero-balance letter from ${lender}`, reason, need: { type: 'payoff_letter', lender } };
}
