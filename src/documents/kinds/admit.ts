import { daysBetween } from '../../ledger/dates.ts';
import type { RowFacts, StatementFacts } from '../facts/statement-facts.ts';
import type { Evidence } from './evidence.ts';
import { isForm } from './evidence.ts';

/** What rows that were read must pass before they count. A date and an amount on a line do not make a statement. */
export type Admission = 'statement' | 'unsure' | 'other';

/** On the scale of `Evidence`. */
const WEIGHTS = { addsUp: 3, schedule: 4, undescribed: 4, oneSided: 1 };
/** Without a word of banking, no more than this may speak against a printed statement, or against an export. */
const TOLERATED = { printed: 1, export: 3 };
/** Two cues of an account, such as its number and a balance. */
const AN_ACCOUNT = 4;
const SCHEDULE_DAYS = 400;

/** Weighs a statement's words and arithmetic against the heaviest claim that its pages or sheet are another paper. */
export function admit({ rows, reconciled, pages }: StatementFacts, evidence: Evidence[]): Admission {
  const most = (of: (one: Evidence) => number | boolean): number => Math.max(0, ...evidence.map(of).map(Number));
  const [words, banking] = [most(({ statement }) => statement), most((one) => one.banking)];
  const support = words + (reconciled ? WEIGHTS.addsUp : 0);
  const isUndescribed = rows.length > 0 && !rows.some(({ description }) => /\p{L}/u.test(description));
  // On a later page, a title is that of a section.
  const claim = most(
    (one) =>
      one.claims.find(({ paper, isTitled }) => !isForm(paper) && (!isTitled || one === evidence[0]))?.weight ?? 0,
  );
  const against =
    claim +
    (claim > 1 && isSchedule(rows) ? WEIGHTS.schedule : 0) +
    (isUndescribed && (claim > 1 || (pages.length > 0 && !reconciled)) ? WEIGHTS.undescribed : 0) +
    (rows.length > 3 && new Set(rows.map(({ amount }) => amount > 0)).size === 1 ? WEIGHTS.oneSided : 0);
  // One word of banking may be a bill's "checking", and must then clearly outweigh the rest.
  if (banking > 0 && support > (banking > 1 ? 1 : 2) * against) return 'statement';
  // An export needs no words: banks write "Date, Description, Amount" and nothing else.
  if (pages.length === 0 && against <= TOLERATED.export && (banking > 0 || claim < TOLERATED.export))
    return 'statement';
  const isAccount = most(({ namesBank }) => namesBank)
    ? support >= AN_ACCOUNT
    : reconciled && (words >= AN_ACCOUNT || !most(({ isEnglish }) => isEnglish));
  if (isAccount && against <= TOLERATED.printed) return 'statement';
  return support === 0 && against > TOLERATED.export ? 'other' : 'unsure';
}

/** Under a row a month. A quiet account has as few, so this only seconds another paper's terms. */
function isSchedule(rows: RowFacts[]): boolean {
  const dates = rows.map(({ date }) => date).sort();
  const days = dates[0] ? daysBetween(dates[0], dates.at(-1) ?? dates[0]) : 0;
  return days > SCHEDULE_DAYS && rows.length > 2 && rows.length < days / 25;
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
