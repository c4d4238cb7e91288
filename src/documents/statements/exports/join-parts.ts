import { groupsOf, neighbours } from '../../../common/collections.ts';
import { addDays, lastOfMonth } from '../../../ledger/dates.ts';
import { add, type Cents, formatMoney } from '../../../ledger/money.ts';
import { sayDate } from '../../../ledger/phrasing.ts';
import type { Gap, StatementFacts } from '../../facts/statement-facts.ts';
import { byDate, finishStatement, oldestFirst, totalOf } from './statement.ts';

export interface AccountPart {
  /** The same for all parts of one account. */
  key: string;
  statement: StatementFacts;
}

/**
 * Bank-to-bank formats hold a statement for each day or page, and none for quiet days. They are joined into one
 * statement an account. Each part must add up, and open at the balance where the one before closed.
 */
export function joinParts(parts: AccountPart[]): StatementFacts[] {
  const accounts = groupsOf(parts, (part) => part.key).map((group) => group.map((part) => part.statement));
  return accounts.map(withoutCopies).map(join).map(withEmptyMonthsInDoubt);
}

/** A download that was pasted into the file twice counts once. One day's equal rows may be real. */
function withoutCopies(parts: StatementFacts[]): StatementFacts[] {
  const keyOf = (part: StatementFacts): unknown =>
    new Set(part.rows.map(({ date }) => date)).size > 1 || part.opening_balance !== null
      ? JSON.stringify({ ...part, doubts: [], pending: [], rows: part.rows.map((row) => ({ ...row, place: null })) })
      : part;
  return parts.length > 1 ? groupsOf(parts, keyOf).map(([first]) => first as StatementFacts) : parts;
}

/** Balances vouch for a quiet month only between rows whose dates are in order: a mistyped year adds up too. */
function withEmptyMonthsInDoubt(statement: StatementFacts): StatementFacts {
  const { rows, reconciled } = statement;
  const sorted = rows.toSorted(byDate);
  if (reconciled && sorted.every((row, at) => row === rows[at])) return statement;
  const [before, after] =
    neighbours(sorted).find(([a, b]) => lastOfMonth(addDays(lastOfMonth(a.date), 1)) < b.date) ?? [];
  if (!before || !after) return statement;
  const doubt = `There are no rows between ${sayDate(before.date)} (line ${before.place.row}) and ${sayDate(after.date)} (line ${after.place.row}). A date may be mistyped, or months may be missing.`;
  return { ...statement, doubts: [...statement.doubts, doubt] };
}

function join(drafts: StatementFacts[]): StatementFacts {
  const inFileOrder = drafts.map(finishStatement);
  if (inFileOrder.length === 1) return inFileOrder[0] as StatementFacts;
  const isInformative = (part: StatementFacts): boolean =>
    part.rows.length > 0 || part.closing_balance !== null || part.opening_balance !== null;
  const informative = inFileOrder.filter(isInformative);
  const byPeriod = informative.toSorted((a, b) => (a.period_end ?? '').localeCompare(b.period_end ?? ''));
  const parts = linkGaps(byPeriod).length <= linkGaps(informative).length ? byPeriod : informative;

  const first = parts[0] ?? (inFileOrder[0] as StatementFacts);
  const rows = parts.flatMap((part) => part.rows);
  const dates = inFileOrder
    .flatMap((part) => [part.period_start, part.period_end])
    .filter((date) => date !== null)
    .sort();
  const joined = finishStatement({
    ...first,
    period_start: dates[0] ?? null,
    period_end: dates.at(-1) ?? null,
    closing_balance: parts.at(-1)?.closing_balance ?? null,
    rows: rows.some((row) => row.balance !== null) ? rows : oldestFirst(rows),
    pending: inFileOrder.flatMap((part) => part.pending),
    gaps: [...parts.flatMap((part) => part.gaps), ...linkGaps(parts)],
    doubts: inFileOrder.flatMap((part) => part.doubts),
  });
  // Balances that were worked out from the rows prove nothing about them.
  const wasChecked =
    parts.some((part) => part.reconciled !== null) || parts.filter((part) => part.closing_balance !== null).length > 1;
  return {
    ...joined,
    ...(joined.reconciled && !wasChecked && { reconciled: null, discrepancy: null }),
    gaps: [...new Map(joined.gaps.map((gap) => [gap.message, gap])).values()],
  };
}

function linkGaps(parts: StatementFacts[]): Gap[] {
  return parts.flatMap((part, at): Gap[] => {
    const closed = parts[at - 1] ? closingOf(parts[at - 1] as StatementFacts) : null;
    if (closed === null || part.opening_balance === null || closed === part.opening_balance) return [];
    const money = (amount: Cents): string => formatMoney(amount, part.account.currency ?? undefined);
    const name = part.period_end ? `The part of the file for ${sayDate(part.period_end)}` : 'A part of the file';
    const message = `${name} opens at ${money(part.opening_balance)}, but the one before closed at ${money(closed)}.`;
    return [{ check: 'missing_page', message, place: part.rows[0]?.place ?? null }];
  });
}

function closingOf({ opening_balance: opening, closing_balance: closing, rows }: StatementFacts): Cents | null {
  return closing ?? (opening === null || rows.length === 0 ? null : add(opening, totalOf(rows)));
}
