import { daysBetween } from '../../ledger/dates.ts';
import type { RowFacts, StatementFacts } from '../statement-facts.ts';
import type { Evidence } from './evidence.ts';
import { isForm } from './evidence.ts';

/** What rows that were read must pass before they count. A date and an amount on a line do not make a statement. */
export type Admission = 'statement' | 'unsure' | 'other';

/** On the scale of `Evidence`. */
const WEIGHTS = { addsUp: 3, schedule: 4, oneSided: 1 };
/** Less than this is too little to go on, even with nothing against it. */
const ENOUGH = 3;
/** Without a word of banking, this much against it leaves its kind open. */
const RIVAL = 2;
const SCHEDULE_DAYS = 400;

/** Weighs a statement's words and arithmetic against the heaviest claim that its pages or sheet are another paper. */
export function admit({ rows, reconciled, pages }: StatementFacts, evidence: Evidence[]): Admission {
  const most = (weightOf: (one: Evidence) => number): number => Math.max(0, ...evidence.map(weightOf));
  const support = most(({ statement }) => statement) + (reconciled ? WEIGHTS.addsUp : 0);
  const against =
    most((one) => (one.rows > 0 ? (one.claims.find(({ paper }) => !isForm(paper))?.weight ?? 0) : 0)) +
    (isSchedule(rows) ? WEIGHTS.schedule : 0) +
    (rows.length > 3 && new Set(rows.map(({ amount }) => amount > 0)).size === 1 ? WEIGHTS.oneSided : 0);
  if (most(({ banking }) => banking) > 0 && support > against) return 'statement';
  // An export needs no words: banks write "Date, Description, Amount" and nothing else.
  if (pages.length === 0 ? against <= RIVAL : support >= ENOUGH && against < RIVAL) return 'statement';
  return support === 0 && against > RIVAL ? 'other' : 'unsure';
}

/** An account in use has more than a row a month. */
function isSchedule(rows: RowFacts[]): boolean {
  const dates = rows.map(({ date }) => date).sort();
  const days = dates[0] ? daysBetween(dates[0], dates.at(-1) ?? dates[0]) : 0;
  return days > SCHEDULE_DAYS && rows.length > 3 && rows.length < days / 25;
}

/** The question for a person, about rows that were left out. */
export function kindQuestion(unsure: StatementFacts[]): string[] {
  const rows = unsure.reduce((count, statement) => count + statement.rows.length, 0);
  const page = unsure[0]?.pages[0] ?? 1;
  const subject = page > 1 ? `the paper that starts on page ${page}` : 'this';
  const left = rows === 1 ? 'its row is' : `its ${rows} rows are`;
  return rows === 0
    ? []
    : [`It is not clear that ${subject} is a bank or card statement, so ${left} left out. Choose its kind.`];
}
