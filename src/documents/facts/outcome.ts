import { formatMoney } from '../../ledger/money.ts';
import { sayDate } from '../../ledger/phrasing.ts';
import type { DocumentFacts, DocumentKind } from './facts.ts';
import type { Place } from './source.ts';
import type { StatementFacts } from './statement-facts.ts';

type Outcome = Pick<DocumentFacts, 'kind' | 'status' | 'message'>;
type Findings = Omit<DocumentFacts, keyof Outcome | 'inspection'>;

const MAX_PROBLEMS_SHOWN = 3;
const AMBIGUOUS_DATES = 'Its dates can be read day first or month first. Choose which.';
const NO_ROWS = 'No transactions were found, and no balances confirm that there were none.';

export const isStatementKind = (kind: DocumentKind): boolean => kind === 'bank_statement' || kind === 'card_statement';

/** The kind, status and message that follow from what was read. `doubts` concern the file as a whole. */
export function outcomeOf(
  findings: Findings,
  doubts: string[] = [],
  paperDoubts = papersOf(findings).flatMap((paper) => paper.doubts),
): Outcome {
  const { statements, needs } = findings;
  const problems = [
    ...statements.flatMap((statement) => problemsOf(statement, statements.length > 1)),
    ...unreadProblems(findings.pages),
    ...doubts,
    ...paperDoubts,
    ...(needs === 'date_order' && !statements.some(hasDoubts) ? [AMBIGUOUS_DATES] : []),
  ];
  const kind = kindOf(findings);
  if (problems.length > 0) return { kind, status: 'needs_review', message: summarise([...new Set(problems)]) };
  if (statements.length + papersOf(findings).length > 0) return { kind, status: 'read', message: null };
  return { kind, status: 'stored', message: storedMessage(kind) };
}

export function papersOf({
  tax_returns,
  credit_reports,
  applications,
  financial_reports = [],
}: Findings): { doubts: string[] }[] {
  return [...tax_returns, ...credit_reports, ...applications, ...financial_reports];
}

export function hasGaps(statement: StatementFacts): boolean {
  return statement.reconciled === false || statement.gaps.length > 0;
}

function hasDoubts(statement: StatementFacts): boolean {
  return statement.doubts.length > 0;
}

export function kindOfStatement(statement: StatementFacts): DocumentKind {
  return statement.account.type === 'credit_card' ? 'card_statement' : 'bank_statement';
}

function kindOf({
  statements,
  pages,
  tax_returns,
  credit_reports,
  applications,
  financial_reports,
}: Findings): DocumentKind {
  if (statements.length > 0) {
    return statements.map(kindOfStatement).includes('bank_statement') ? 'bank_statement' : 'card_statement';
  }
  if (tax_returns.length > 0) return 'tax_return';
  if (credit_reports.length > 0) return 'credit_report';
  if (applications.length > 0) return 'application';
  if (pages.length === 0 && financial_reports) return 'financial_report';
  return pages.find((page) => page.kind !== 'other')?.kind ?? 'other';
}

function problemsOf(statement: StatementFacts, oneOfSeveral: boolean): string[] {
  const problems = [...statement.doubts];
  if (hasGaps(statement)) problems.unshift(describeGap(statement));
  else if (lacksRows(statement)) problems.unshift(NO_ROWS);
  const label = oneOfSeveral ? labelOf(statement) : '';
  return label ? problems.map((problem) => `${label}: ${problem}`) : problems;
}

/** A quiet month proves itself by its balances, and an export may hold a balance and nothing else. */
function lacksRows({ rows, reconciled, pages, opening_balance, closing_balance }: StatementFacts): boolean {
  const balanceOnlyExport = pages.length === 0 && (opening_balance ?? closing_balance) !== null;
  return rows.length === 0 && !reconciled && !balanceOnlyExport;
}

function describeGap({ discrepancy, gaps, account }: StatementFacts): string {
  // A missing page explains the other gaps.
  const missingPage = gaps.find((gap) => gap.check === 'missing_page');
  const firstBreak = missingPage ?? gaps.find((gap) => gap.check !== 'closing_balance') ?? gaps[0];
  const currency = /^[A-Z]{3}$/.test(account.currency ?? '') ? (account.currency as string) : undefined;
  const lead = discrepancy
    ? `The rows differ from the printed balance by ${formatMoney(discrepancy, currency).replace('-', '')}.`
    : 'The rows contradict a printed figure.';
  if (!firstBreak) return lead;
  const place = describePlace(firstBreak.place);
  const namesPlace = !place || firstBreak.message.toLowerCase().includes(place);
  return `${lead} ${namesPlace ? '' : `First break, ${place}: `}${firstBreak.message}`;
}

function describePlace(place: Place | null): string {
  if (place?.page) return `page ${place.page}`;
  return place?.row ? `row ${place.row}` : '';
}

function unreadProblems(pages: DocumentFacts['pages']): string[] {
  const unread = (scanned: boolean): number[] =>
    pages.flatMap((page, index) => (page.unread && page.scanned === scanned ? [index + 1] : []));
  const problem = (numbers: number[], nextStep: string): string[] =>
    numbers.length > 0 ? [`No transactions could be read from ${describePages(numbers)}. ${nextStep}`] : [];
  return [
    ...problem(unread(false), 'Ask for a CSV export of the same period.'),
    ...problem(unread(true), 'Ask for the bank’s own PDF, or a sharper scan.'),
  ];
}

/** `page 3`, `pages 3, 4 and 9`, or the first few and how many more. */
function describePages(numbers: number[]): string {
  const shown = numbers.length > 6 ? [...numbers.slice(0, 5), `${numbers.length - 5} more`] : numbers;
  return shown.length === 1 ? `page ${shown[0]}` : `pages ${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

function labelOf({ account, period_end }: StatementFacts): string {
  const name = account.last4 ? `Account ending ${account.last4}` : (account.name ?? 'Statement');
  return period_end ? `${name}, to ${sayDate(period_end)}` : name;
}

function summarise(problems: string[]): string {
  const more = problems.length - MAX_PROBLEMS_SHOWN;
  const shown = problems.slice(0, MAX_PROBLEMS_SHOWN).join(' ');
  return more > 0 ? `${shown} There ${more === 1 ? 'is 1 more problem' : `are ${more} more problems`}.` : shown;
}

function storedMessage(kind: DocumentKind): string {
  const cause =
    kind === 'other'
      ? 'This does not look like a statement, tax return, credit report, application or financial report.'
      : `No figures were read from this ${kind.replace('_', ' ')}.`;
  return `${cause} It is kept with the Book, and the agent can open it. If its kind is wrong, change it.`;
}
