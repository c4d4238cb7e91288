import { best } from '../../common/collections.ts';
import type { Severity } from '../../documents/facts/signals.ts';
import type { RowFacts, StatementFacts } from '../../documents/facts/statement-facts.ts';
import { isDepositAccount } from '../../ledger/accounts.ts';
import { addDays, type CalendarDate } from '../../ledger/dates.ts';
import { formatMoney } from '../../ledger/money.ts';
import { sayDate } from '../../ledger/phrasing.ts';
import { MAX_DRIFT_DAYS, matchRows } from '../assembly/match-rows.ts';
import type { ReadDocument } from '../assembly/readings.ts';
import type { DocumentSignal } from './statement-comparisons.ts';

interface Filed {
  document: ReadDocument;
  statement: StatementFacts;
}

interface Comparison {
  feed: Filed;
  matched: number;
  onlyPrinted: RowFacts[];
  onlyInFeed: RowFacts[];
}

/** Without an account number on both, this share of the rows must match for the two to be one account. */
const SAME_ACCOUNT_SHARE = 0.6;

/** Matches each printed statement with a bank feed of the same days, and points at the rows that only one has. */
export function compareWithFeeds(documents: readonly ReadDocument[]): DocumentSignal[] {
  const all = documents.flatMap((document) => document.facts.statements.map((statement) => ({ document, statement })));
  const feeds = all.filter(({ document }) => document.facts.format === 'plaid');
  return all
    .filter(({ statement }) => statement.pages.length > 0)
    .flatMap((printed) => {
      const comparisons = feeds.flatMap((feed) => compare(printed.statement, feed) ?? []);
      // Two of a merchant's accounts may end in the same digits.
      const closest = best(comparisons, ({ matched }) => matched);
      return closest ? signalsOf(printed, closest) : [];
    });
}

function compare(printed: StatementFacts, feed: Filed): Comparison | null {
  const { account, rows, pending, period_start: feedStart, period_end: feedEnd, doubts } = feed.statement;
  const start = printed.period_start ?? printed.rows[0]?.date;
  const end = printed.period_end ?? printed.rows.at(-1)?.date;
  if (!start || !end || !feedStart || !feedEnd || start > feedEnd || feedStart > end) return null;
  const isNumbered = account.last4 !== null && printed.account.last4 !== null;
  if (isNumbered && account.last4 !== printed.account.last4) return null;
  if (isDepositAccount(account.type) !== isDepositAccount(printed.account.type)) return null;

  const within = (from: CalendarDate, to: CalendarDate, margin: number) => (row: RowFacts) =>
    row.amount !== 0 && addDays(from, margin) <= row.date && row.date <= addDays(to, -margin);
  const near = rows.filter(within(start, end, -MAX_DRIFT_DAYS));
  const { onlyOurs, onlyTheirs, drift } = matchRows(printed.rows, near, MAX_DRIFT_DAYS);
  const matched = printed.rows.length - onlyOurs.length;
  const shared = printed.rows.filter(within(feedStart, feedEnd, 0)).length;
  if (!isNumbered && (matched === 0 || matched < SAME_ACCOUNT_SHARE * shared)) return null;

  // A feed may hold only part of its first and last day, and one with pages missing proves nothing by what it lacks.
  const unposted = doubts.length > 0 ? [] : onlyOurs.filter(within(feedStart, feedEnd, drift + 1));
  return {
    feed,
    matched,
    onlyPrinted: matchRows(unposted, pending, MAX_DRIFT_DAYS).onlyOurs,
    onlyInFeed: onlyTheirs.filter(within(start, end, drift)),
  };
}

function signalsOf({ document, statement }: Filed, { feed, onlyPrinted, onlyInFeed }: Comparison): DocumentSignal[] {
  // Where the statement does not prove its own rows, the difference may be our misreading.
  const severity: Severity = statement.reconciled ? 'high' : 'low';
  const describe = ({ date, description, amount }: RowFacts): string =>
    `${sayDate(date)}, ${description}, ${formatMoney(amount, feed.statement.account.currency ?? undefined)}`;
  const added = onlyPrinted.map((row) => ({
    code: 'row_not_in_feed' as const,
    message: `The statement prints a row that the bank feed (${feed.document.name}) does not have.`,
    page: row.place.page ?? null,
    box: row.place.box ?? null,
    evidence: `${describe(row)}.`,
  }));
  const removed = onlyInFeed.map((row) => {
    const { page, box } = (statement.rows.findLast(({ date }) => date <= row.date) ?? statement.rows[0])?.place ?? {};
    return {
      code: 'row_only_in_feed' as const,
      message: `The bank feed (${feed.document.name}) has a row that the statement does not print.`,
      page: page ?? statement.pages[0] ?? null,
      box: box ?? null,
      evidence: `${describe(row)}.${box ? ' It belongs beside the marked row.' : ''}`,
    };
  });
  return [...added, ...removed].map((signal) => ({ document_id: document.id, signal: { ...signal, severity } }));
}
