import { groupBy } from '../../../common/collections.ts';
import type { CalendarDate } from '../../../ledger/dates.ts';
import { sayDate } from '../../../ledger/phrasing.ts';
import type { Gap, PrintedCheck } from '../../facts/statement-facts.ts';
import type { Figure } from '../../tables/figures.ts';
import { placeOf, roundedBox } from '../../tables/token-lines.ts';
import type { CandidateLedger } from '../ledger/choose-ledger.ts';
import { byDate } from '../ledger/posting-order.ts';
import { signedBalance, sumOfIncluded } from '../ledger/postings.ts';
import type { DailyBalance } from '../ledger/sort-rows.ts';
import { countOf, type MoneyFormat, nameOfRow } from './wording.ts';

/** The first running balance that does not follow from the one before. */
export function runningBalanceGaps({ ledger }: CandidateLedger, money: MoneyFormat): Gap[] {
  const broken = ledger.stretches.filter(({ postings, change }) => sumOfIncluded(postings) !== change);
  const [first] = broken;
  const posting = first?.postings.at(-1);
  if (!first || !posting) return [];
  const printed = ledger.balances.get(posting) ?? 0;
  const expected = printed - first.change + sumOfIncluded(first.postings);
  const others = broken.length > 1 ? ` It breaks at ${countOf(broken.length - 1, 'later row')} too.` : '';
  const { entry } = posting.row;
  return [
    {
      check: 'running_balance',
      message: `The balance after ${nameOfRow(posting.row)} is printed as ${money(printed)}, but the rows lead to ${money(expected)}.${others}`,
      place: { page: entry.line.page.number, box: roundedBox(entry.box) },
      date: posting.row.date,
    },
  ];
}

/** Each printed daily balance, beside the one that follows from the day before. */
export function dailyBalanceChecks(reading: CandidateLedger, daily: DailyBalance[]): PrintedCheck[] {
  if (daily.length === 0) return [];
  const { owed } = reading.convention;
  const postings = byDate(reading.ledger.postings);
  const opening = reading.opening && signedBalance(reading.opening.token, owed);
  let running = opening;
  let after: CalendarDate | null = null;
  let next = 0;
  const checks: PrintedCheck[] = [];
  for (const [index, { date, token, line }] of daily.entries()) {
    const printed = signedBalance(token, owed);
    // Such a table often starts with the opening balance, under the date of the first day.
    if (index === 0 && printed === opening) continue;
    const from = next;
    while (next < postings.length && (postings[next]?.row.date ?? date) <= date) next++;
    if (running !== null) {
      const read = running + sumOfIncluded(postings.slice(from, next));
      const name = `The daily balance for ${sayDate(date)} on page ${line.page.number}`;
      const place = { page: line.page.number, box: roundedBox([token.left, line.box[1], token.right, line.box[3]]) };
      checks.push({ of: 'day', name, place, printed, read, days: { after, until: date } });
    }
    running = printed;
    after = date;
  }
  return checks;
}

export function dailyBalanceGaps(reading: CandidateLedger, daily: DailyBalance[], money: MoneyFormat): Gap[] {
  return dailyBalanceChecks(reading, daily)
    .filter(({ printed, read }) => printed !== read)
    .map((failed) => {
      const message = `${failed.name} is printed as ${money(failed.printed)}, but the rows lead to ${money(failed.read)}.`;
      return { check: 'daily_balance', message, place: failed.place, date: failed.days?.until, failed };
    });
}

export function closingBalanceGaps(
  { opening, closing, ledger, convention }: CandidateLedger,
  money: MoneyFormat,
): Gap[] {
  if (!closing) return [];
  const last = ledger.postings.findLastIndex((posting) => ledger.balances.has(posting));
  const lastPosting = ledger.postings[last];
  const start = opening
    ? signedBalance(opening.token, convention.owed)
    : lastPosting && ledger.balances.get(lastPosting);
  if (start === undefined) return [];
  const expected = start + sumOfIncluded(ledger.postings.slice(opening ? 0 : last + 1));
  const printed = signedBalance(closing.token, convention.owed);
  if (expected === printed) return [];
  const message = `The closing balance on page ${closing.line.page.number} is printed as ${money(printed)}, but the rows lead to ${money(expected)}: a gap of ${money(Math.abs(printed - expected))}.`;
  return [{ check: 'closing_balance', message, place: placeOf(closing.line) }];
}

/** A statement that prints its opening or closing balance twice must print the same figure. */
export function conflictingBalanceGaps(
  { opening, closing }: CandidateLedger,
  figures: Figure[],
  money: MoneyFormat,
): Gap[] {
  if (!opening || !closing) return [];
  const own = groupBy(
    figures.filter(({ listed }) => !listed),
    ({ kind }) => kind,
  );
  const differing = [opening, closing].map((chosen) =>
    (own.get(chosen.kind) ?? []).filter((other) => other.token.money.magnitude !== chosen.token.money.magnitude),
  );
  // Where both differ, the other pair belongs to something else: all accounts together, or rewards.
  if (differing.every((others) => others.length > 0)) return [];
  return [opening, closing].flatMap((chosen, index): Gap[] => {
    const others = differing[index] ?? [];
    const other = others.find(
      ({ label, date }) => label === chosen.label && (date?.day ?? 0) === (chosen.date?.day ?? date?.day ?? 0),
    );
    if (!other || others.length > 1 || (chosen.kind !== 'opening' && chosen.kind !== 'closing')) return [];
    const message = `The ${chosen.kind} balance is printed as ${money(other.token.money.magnitude)} on page ${other.line.page.number}, but as ${money(chosen.token.money.magnitude)} on page ${chosen.line.page.number}.`;
    const [place, printed, read] = [placeOf(other.line), other.token.money.magnitude, chosen.token.money.magnitude];
    const failed = { of: chosen.kind, name: `The ${chosen.kind} balance on page ${place.page}`, place, printed, read };
    return [{ check: 'closing_balance', message, place, failed }];
  });
}
